//! The one way in for files: text and tables as people, Windows and spreadsheets save them.

mod bundled;
mod cell;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod toml_file;

pub(crate) use bundled::{locate, resolve, shipped};
pub(crate) use cell::guard_cell;
pub(crate) use table::{Row, Sheet};
pub(crate) use text::{Lines, canonical, name_key, printable, read_bytes};
pub(crate) use toml_file::{check_version, parse_toml, read_experiment, read_toml};
