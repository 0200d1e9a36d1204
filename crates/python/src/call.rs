//! Runs work for Python: Ctrl-C stops it, and whatever goes wrong becomes an exception.
//!
//! Python handles a signal only when its main thread asks, so the work's [`Stop`] asks now and then.

use std::cell::RefCell;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use pentago_core::engine::{Fault, script};
use pentago_core::limits::Stop;
use pentago_core::memory::{MIB, OutOfMemory};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// Each look takes the GIL, for which a busy Python thread makes us wait some milliseconds.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// The flags that the commands' messages advise, as Python spells them.
const KEYWORDS: [(&str, &str); 6] = [
    (" --out", " out="),
    (" --force", " force=True"),
    (" --skip-broken", " skip_broken=True"),
    (" --max-nodes", " max_nodes="),
    (" --game N", " game=N"),
    (" --top", " top="),
];

/// Where work runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// On the caller's thread, with the GIL. That is for work that calls Python all the time, and
    /// the interpreter lets other threads run during those calls.
    WithGil,
    /// On the caller's thread, without the GIL.
    Here,
    /// On a new thread, for work that waits for threads of its own and would not look for signals.
    Aside,
}

/// The call that this thread is making.
struct Call {
    last_look: Instant,
    /// What a signal's handler or a callback has raised.
    raised: Option<PyErr>,
}

thread_local! {
    static CALL: RefCell<Option<Call>> = const { RefCell::new(None) };
}

pub fn interruptible<T: Send>(
    py: Python<'_>,
    place: Place,
    work: impl FnOnce(&Stop) -> Result<T> + Send,
) -> PyResult<T> {
    let outer = CALL.replace(Some(Call { last_look: Instant::now(), raised: None }));
    let stop = &Stop::polling(has_raised);
    let work =
        || catch_unwind(AssertUnwindSafe(|| script::catch(|| work(stop)))).unwrap_or_else(bug);
    let result = match place {
        Place::WithGil => work(),
        Place::Here => py.detach(work),
        Place::Aside => py.detach(|| aside(stop, work)),
    };
    match CALL.replace(outer).and_then(|call| call.raised) {
        Some(raised) => Err(raised),
        None => result.map_err(exception),
    }
}

fn aside<T: Send>(stop: &Stop, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        // Otherwise Python would set the thread up anew for each callback.
        let work = move || sender.send(Python::attach(|py| py.detach(work))).is_ok();
        thread::Builder::new().stack_size(8 * MIB).spawn_scoped(scope, work)?;
        loop {
            match receiver.recv_timeout(BETWEEN_LOOKS) {
                Err(RecvTimeoutError::Timeout) => _ = stop.is_requested(),
                result => return result?,
            }
        }
    })
}

fn has_raised() -> bool {
    let is_due = CALL.with_borrow(|call| {
        call.as_ref().is_some_and(|call| call.last_look.elapsed() >= BETWEEN_LOOKS)
    });
    let look = |py: Python<'_>| {
        // A callback that is written in C gives other threads no turn.
        py.detach(|| ());
        py.check_signals().err()
    };
    // A handler may call us again, so nothing is borrowed while it runs.
    let signal = is_due.then(|| Python::attach(look));
    CALL.with_borrow_mut(|call| {
        let Some(call) = call else { return false };
        if let Some(raised) = signal {
            (call.last_look, call.raised) = (Instant::now(), call.raised.take().or(raised));
        }
        call.raised.is_some()
    })
}

/// Calls Python from within the work. An exception there ends all of it, and not just one search.
pub fn call_back<T>(callback: impl FnOnce(Python<'_>) -> PyResult<T>) -> PyResult<T> {
    Python::attach(|py| {
        callback(py).inspect_err(|error| {
            CALL.with_borrow_mut(|call| {
                call.as_mut().map(|call| _ = call.raised.get_or_insert(error.clone_ref(py)))
            });
        })
    })
}

fn bug<T>(panic: Box<dyn std::any::Any + Send>) -> Result<T> {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
    Err(PyRuntimeError::new_err(format!("this is a bug in pentago: {text}")).into())
}

pub fn exception(error: anyhow::Error) -> PyErr {
    let error = match error.downcast::<PyErr>() {
        Ok(raised) => return raised,
        Err(error) => error,
    };
    let respell = |text: String, (flag, keyword): (&str, &str)| text.replace(flag, keyword);
    let text = KEYWORDS.into_iter().fold(format!("{error:#}"), respell);
    if error.is::<OutOfMemory>() {
        PyMemoryError::new_err(text)
    } else if let Some(cause) = error.downcast_ref::<io::Error>() {
        io::Error::new(cause.kind(), text).into()
    } else if error.is::<Fault>() {
        PyRuntimeError::new_err(text)
    } else {
        PyValueError::new_err(text)
    }
}
