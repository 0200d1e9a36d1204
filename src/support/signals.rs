//! Ctrl-C, and on Unix also `kill` and a closed terminal, as a request to stop.
#![allow(unsafe_code)]

use super::limits::Stop;

/// The first signal requests `stop`, and a second ends the process with this status.
pub(crate) fn request_on_signal(stop: &Stop, status: i32) {
    let stop = stop.clone();
    // The handler takes over SIGHUP even where `nohup` has asked for it to be ignored.
    let outlives_terminal = ignore_hangup();
    // Without a handler a signal still ends the program, and every log survives that.
    let _ = ctrlc::set_handler(move || {
        if stop.is_requested() {
            std::process::exit(status);
        }
        stop.request();
    });
    if outlives_terminal {
        ignore_hangup();
    }
}

/// Returns whether SIGHUP was ignored already.
#[cfg(unix)]
fn ignore_hangup() -> bool {
    // SAFETY: ignoring a signal installs no code, and the old handler is only compared.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangup() -> bool {
    false
}
