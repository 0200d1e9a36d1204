//! What the Python bindings need of the program. None of it is promised to stay.

use std::path::Path;

use anyhow::Result;
use pentago_core::engine::EngineSpec;
use pentago_core::game::Game;

pub use crate::cli::{report_failure, run_captured, run_program};
pub use crate::commands::analyze::search_as_json;
use crate::engines;
pub use crate::run::{Captured, redirect_notes};
use crate::run::{GameRow, games_file, rows_of};

/// Reads a spec as the commands do.
pub fn parse_engine(text: &str) -> Result<EngineSpec> {
    engines::parse(text)
}

/// The games of a run's folder or its `games.csv`, each with its number.
pub fn games_of(path: &Path) -> Result<impl Iterator<Item = Result<(u64, Game)>>> {
    let rows = rows_of::<GameRow>(&games_file(path))?;
    Ok(rows.map(|row| row.map(|row| (row.number, row.game))))
}
