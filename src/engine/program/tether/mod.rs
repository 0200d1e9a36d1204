//! Ties a program, and all that it starts, to this process. They end when the [`Tether`] is dropped,
//! and also if this process is killed. Ctrl-C at the terminal does not reach them, as that would be
//! taken for a crash.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub(super) use system::Tether;
