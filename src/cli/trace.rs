//! The arguments of `trace`.

use std::io::stdout;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use pentago_coach::trace::View;
use pentago_coach::trace::exercise::TreeSize;
use pentago_core::error::require;
use pentago_core::game::Position;
use pentago_core::limits::Stop;

use crate::commands::flags;
use crate::commands::trace::{TraceOptions, trace};

const DEFAULT_SIZE: TreeSize = TreeSize { depth: 3, width: 3 };

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    /// The first player's, as textbooks do: MAX raises them and MIN lowers them
    Max,
    /// Each node's side to move, as the code does (negamax)
    Mover,
}

/// Show a search node by node: as text, a picture, a page to step through, or an exercise
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago trace
  pentago trace --out search.html
  pentago trace --position \"1/5 1L; 2/5 1L\" --engine pvs:depth=3,width=3 --out tree.svg
  pentago trace --engine minimax:depth=2 --engine alphabeta:depth=2 --out both.html
  pentago trace --exercise --seed 7 --out homework.svg")]
pub(super) struct TraceArgs {
    /// The position [default: the empty board; with no engine either, a small example]
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = flags::position)]
    position: Option<Position>,
    /// A tree search; width=3,merge=on makes it small enough to draw. Give a second to compare them
    #[arg(long = "engine", value_name = "E")]
    engines: Vec<String>,
    /// Whose side values are shown from; JSON always has the side to move's [default: max]
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    values: Option<Side>,
    /// Write to a file that ends in .txt, .json, .dot, .svg or .html
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print a line of JSON for each engine
    #[arg(long)]
    json: bool,
    /// Make a tree to work through by hand, with its answers
    #[arg(long, conflicts_with_all = ["engines", "json", "values", "max_nodes"])]
    exercise: bool,
    /// The plies of an exercise, or of the search that is shown without --engine [default: 3]
    #[arg(long, value_name = "D")]
    depth: Option<u8>,
    /// The moves at each node of that tree [default: 3]
    #[arg(long, value_name = "N")]
    width: Option<u8>,
    /// Picks the exercise or the example, and seeds an engine that uses chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Refuse a search of more nodes than this
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=2_000_000))]
    max_nodes: u32,
}

pub(super) fn run(args: TraceArgs, stop: &Stop) -> Result<()> {
    for (key, size) in [("depth", args.depth), ("width", args.width)] {
        require!(
            size.is_none() || args.engines.is_empty(),
            "--{key} does not apply to an engine: give it the key, as in --engine pvs:{key}=3"
        );
    }
    let options = TraceOptions {
        position: args.position,
        engines: args.engines.iter().map(|text| flags::engine(text)).collect::<Result<_>>()?,
        view: args.values.map(|side| match side {
            Side::Max => View::Max,
            Side::Mover => View::Mover,
        }),
        seed: args.seed,
        max_nodes: args.max_nodes as usize,
        is_exercise: args.exercise,
        size: TreeSize {
            depth: args.depth.unwrap_or(DEFAULT_SIZE.depth),
            width: args.width.unwrap_or(DEFAULT_SIZE.width),
        },
        out: args.out,
        json: args.json,
    };
    trace(&options, &mut stdout(), stop)
}
