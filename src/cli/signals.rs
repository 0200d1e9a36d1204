//! Ctrl-C, and on Unix also `kill` and a closed terminal, as a request to stop.
#![allow(unsafe_code)]

use std::time::{Duration, Instant};

use pentago_core::limits::Stop;

/// Signals this close together are one request. `timeout` sends two, and so does a closed terminal.
const SAME_REQUEST: Duration = Duration::from_millis(500);

/// The first signal requests `stop`, and a later one ends the process with this status.
pub(crate) fn request_on_signal(stop: &Stop, status: i32) {
    let (stop, mut first_signal) = (stop.clone(), None);
    // The handler takes over SIGHUP even where `nohup` has asked for it to be ignored.
    #[cfg(unix)]
    let before = set_hangup(libc::SIG_IGN);
    // Without a handler a signal still ends the program, and every log survives that.
    let _handler = ctrlc::set_handler(move || {
        if first_signal.get_or_insert_with(Instant::now).elapsed() > SAME_REQUEST {
            std::process::exit(status);
        }
        stop.request();
    });
    #[cfg(unix)]
    if before == libc::SIG_IGN || _handler.is_err() {
        set_hangup(before);
    }
}

/// Returns what SIGHUP did before.
#[cfg(unix)]
fn set_hangup(action: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: the action is to ignore the signal, or is what an earlier call returned.
    unsafe { libc::signal(libc::SIGHUP, action) }
}
