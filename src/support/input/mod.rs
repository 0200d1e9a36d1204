//! The one way in for files: text and tables as people, Windows and spreadsheets save them.

mod bundled;
mod cell;
mod experiment;
mod read;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod toml_file;

pub(crate) use bundled::{locate, resolve, shipped};
pub(crate) use cell::guard_cell;
pub(crate) use experiment::read_experiment;
pub(crate) use read::{Disk, read_bytes, read_lines, stream_lines};
pub(crate) use table::{Row, Sheet};
pub(crate) use text::{Files, LINE_LIMIT, Lines, NoFiles, canonical, name_key, printable};
pub(crate) use toml_file::{TomlText, check_version};
