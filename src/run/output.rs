//! Where results and notes go: to standard output and error, or to the program that embeds this one.

use std::cell::RefCell;
use std::io::{self, Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use pentago_core::text::printable;

/// What a command gave in place of printing it.
#[derive(Default)]
pub struct Captured {
    /// What it would have printed on standard output.
    pub text: Vec<u8>,
    /// The folder of its run, if it made one.
    pub folder: Option<PathBuf>,
}

thread_local! {
    static CAPTURED: RefCell<Option<Captured>> = const { RefCell::new(None) };
}

static NOTE_TAKER: OnceLock<fn(&str)> = OnceLock::new();

/// Standard output, unless this thread's is being captured.
pub(crate) struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        CAPTURED.with_borrow_mut(|captured| match captured {
            Some(captured) => captured.text.write(bytes),
            None => stdout().write(bytes),
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        stdout().flush()
    }
}

/// Runs `work`, and keeps what it writes to [`Output`] on this thread.
pub(crate) fn capture<R>(work: impl FnOnce() -> R) -> (R, Captured) {
    let outer = CAPTURED.replace(Some(Captured::default()));
    let result = work();
    (result, CAPTURED.replace(outer).unwrap_or_default())
}

/// Hands a run's folder to whoever captures the output. Returns false if nobody does.
pub(crate) fn hand_over(folder: &Path) -> bool {
    CAPTURED.with_borrow_mut(|captured| {
        captured.as_mut().map(|captured| captured.folder = Some(folder.to_owned())).is_some()
    })
}

/// Sends every later note to `take`, and not to standard error.
pub fn redirect_notes(take: fn(&str)) {
    NOTE_TAKER.get_or_init(|| take);
}

/// Prints a line on standard error, apart from the results.
pub(crate) fn note(text: &str) {
    match NOTE_TAKER.get() {
        Some(take) => take(&printable(text)),
        // There is nowhere to report that standard error is closed.
        None => _ = writeln!(stderr(), "{}", printable(text)),
    }
}
