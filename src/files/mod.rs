//! Reading files as people, Windows and spreadsheets save them, and writing them so that nothing is lost.

mod bundled;
mod experiment;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use bundled::{locate, resolve, shipped};
pub(crate) use experiment::read_experiment;
pub(crate) use pentago_coach::table::{Row, TableReader, guard_cell};
pub(crate) use read::{Disk, read_bytes, read_lines, stream_lines};
pub(crate) use write::{
    cannot_write, check_writable, free_name, give_access_of, replace, write_atomically,
    write_keeping_earlier,
};
