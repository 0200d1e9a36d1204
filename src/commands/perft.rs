//! `perft`: the leaves of the full tree, to hold another program's rules against.

use anyhow::Result;
use clap::{Args, value_parser};
use pentago_core::game::Position;
use pentago_core::limits::Stop;
use pentago_core::search::{divide, perft};
use serde_json::json;

use super::{flags, print};

/// Count the leaves of the full tree, to check a program's moves and rules against
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago perft --depth 3
  pentago perft --position \"1/5 1L; 2/5 1L\" --depth 2 --divide")]
pub(crate) struct PerftArgs {
    /// The position
    #[arg(long, value_name = "P", default_value = "start", allow_hyphen_values = true, value_parser = flags::position)]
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

pub(crate) fn run(args: &PerftArgs, stop: &Stop) -> Result<()> {
    let PerftArgs { position, depth, .. } = *args;
    let moves = match args.divide && depth > 0 {
        true => divide(&position, depth, stop)?,
        false => Vec::new(),
    };
    let leaves = match moves.is_empty() {
        true => perft(&position, depth, stop)?,
        false => moves.iter().map(|&(_, leaves)| leaves).sum(),
    };
    if !args.json {
        let lines: String = moves.iter().map(|(mv, leaves)| format!("{mv}: {leaves}\n")).collect();
        return print(format!("{lines}Leaves at depth {depth}: {leaves}\n"));
    }
    let mut fields = json!({ "position": position.to_string(), "depth": depth, "leaves": leaves });
    if args.divide {
        fields["moves"] = moves.iter().map(|(mv, leaves)| (mv.to_string(), *leaves)).collect();
    }
    print(format!("{fields}\n"))
}
