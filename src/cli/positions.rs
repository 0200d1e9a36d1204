//! The flags that give `analyze` and `solve` their positions.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pentago_core::game::Position;

use super::values;
use crate::run::Suite;

#[derive(Args)]
#[group(required = true, multiple = false)]
pub(super) struct GivenPositions {
    /// One position: rows from the top and the side to move, `start`, or a list of moves
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = values::position)]
    pub position: Option<Position>,
    /// A suite: CSV with a position column, one position a line, drawn boards, or the name of a shipped suite
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
}

impl GivenPositions {
    pub fn read(&self) -> Result<Suite> {
        match self.position {
            Some(position) => Ok(Suite::single(position)),
            None => Suite::read(self.positions.as_deref().unwrap_or("".as_ref()), None),
        }
    }
}
