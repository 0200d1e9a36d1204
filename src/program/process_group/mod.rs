//! Ties a program, and all that it starts, to this process. They end when the [`ProcessGroup`] is dropped,
//! and also if this process is killed. Ctrl-C at the terminal does not reach them, as that would be
//! taken for a crash.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use unix::ProcessGroup;
#[cfg(windows)]
pub(super) use windows::JobObject as ProcessGroup;
