//! The commands, as the installed program and as calls from Python.

use std::ffi::OsString;
use std::path::PathBuf;

use pentago::embed::{redirect_notes, report_failure, run_captured, run_program};
use pentago_core::engine::script;
use pyo3::prelude::*;

use crate::call::{Place, call_back, interruptible};

/// Runs the whole program on a command line, and returns its exit status.
#[pyfunction]
pub fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
    let Err(error) = py.detach(|| script::catch(|| run_program(words))) else { return 0 };
    if let Some(raised) = error.downcast_ref::<PyErr>().filter(|it| it.traceback(py).is_some()) {
        raised.display(py);
    }
    report_failure(&error)
}

/// Runs one command, and returns what it printed and the folder of its run, if it made one.
///
/// With `on_this_thread`, callbacks see the caller's thread and are interrupted as any Python is.
#[pyfunction]
pub fn run_command(
    py: Python<'_>,
    words: Vec<OsString>,
    on_this_thread: bool,
) -> PyResult<(String, Option<PathBuf>)> {
    redirect_notes(note);
    let (place, mut folder) = (if on_this_thread { Place::Here } else { Place::Aside }, None);
    let text = interruptible(py, place, |stop| {
        let (result, captured) = run_captured(&words, stop);
        folder = captured.folder;
        result.map(|()| String::from_utf8_lossy(&captured.text).into_owned())
    });
    if let (Err(_), Some(folder)) = (&text, &folder) {
        let folder = folder.display().to_string();
        note(&format!("the work so far is kept; out={folder:?} continues the run"));
    }
    Ok((text?, folder))
}

/// A notebook shows `sys.stderr` below its cell, and a caller can redirect it.
fn note(text: &str) {
    // Only a Ctrl-C that arrives during the write matters, and `call_back` keeps that.
    let _ = call_back(|py| {
        let write =
            || py.import("sys")?.getattr("stderr")?.call_method1("write", (format!("{text}\n"),));
        match write() {
            Err(error) if !error.is_instance_of::<pyo3::exceptions::PyException>(py) => Err(error),
            _ => Ok(()),
        }
    });
}
