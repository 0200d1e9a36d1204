use std::io::{Write, stdout};

use anyhow::Result;
use clap::{Args, value_parser};
use pentago_core::game::Position;
use pentago_core::limits::Stop;

use crate::commands::perft::{PerftOptions, count_leaves};

/// Count the leaves of the full tree, to check a program's moves and rules against
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago perft --depth 3
  pentago perft --position \"1/5 1L; 2/5 1L\" --depth 2 --divide")]
pub(super) struct Perft {
    /// The position
    #[arg(long, value_name = "P", default_value = "start", allow_hyphen_values = true, value_parser = super::values::position)]
    position: Position,
    /// The plies to look ahead; a game that ends sooner is one leaf
    #[arg(long, value_name = "D", value_parser = value_parser!(u8).range(0..=36))]
    depth: u8,
    /// Also give the leaves below each move
    #[arg(long)]
    divide: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Perft {
    pub fn run(self, stop: &Stop) -> Result<()> {
        let Perft { position, depth, divide, json } = self;
        let text = count_leaves(&PerftOptions { position, depth, divide, json }, stop)?;
        Ok(stdout().write_all(text.as_bytes())?)
    }
}
