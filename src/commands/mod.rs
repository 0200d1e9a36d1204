//! One module for each command, under the name that is typed. `batch`, `findings` and `flags` hold
//! what several commands share.

pub(crate) mod analyze;
mod batch;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod engine;
mod findings;
pub(crate) mod flags;
pub(crate) mod keys;
pub(crate) mod measure;
pub(crate) mod merge;
pub(crate) mod perft;
pub(crate) mod play;
pub(crate) mod puzzle;
pub(crate) mod replay;
pub(crate) mod report;
pub(crate) mod selfplay;
pub(crate) mod solve;
pub(crate) mod starter;
pub(crate) mod suite;
pub(crate) mod trace;
pub(crate) mod tune;
pub(crate) mod verify;

use std::io::Write;

use crate::run::Output;

/// Writes to standard output. Unlike `print!`, it returns an error if that is closed.
pub(crate) fn print(text: impl AsRef<[u8]>) -> anyhow::Result<()> {
    Ok(Output.write_all(text.as_ref())?)
}
