use std::io::stdout;

use anyhow::Result;
use clap::{Args, value_parser};
use pentago_core::limits::Stop;

use super::positions::GivenPositions;
use super::values;
use crate::commands::analyze::{AnalyzeOptions, analyze};

/// Search positions with an engine
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago analyze --position \".w..../.w.b../.w..../.b..../bwb.../...... w\"
  pentago analyze --positions middle --engine alphabeta:depth=3 --json
  pentago analyze --positions late --engine pvs:heuristic=twists --explain")]
pub(super) struct Analyze {
    #[command(flatten)]
    source: GivenPositions,
    /// The engine
    #[arg(long, value_name = "E", default_value = "best")]
    engine: String,
    /// Rank this many moves, with their expected lines [default: 3 for --position without --json]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=288))]
    top: Option<u16>,
    /// Show what each term of the heuristic adds
    #[arg(long)]
    explain: bool,
    /// The seed of an engine that uses chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

impl Analyze {
    pub fn run(self, stop: &Stop) -> Result<()> {
        let Analyze { source, engine, top, explain, seed, json } = self;
        let engine = values::engine(&engine)?;
        let ranks_unasked = source.position.is_some() && !json && engine.ranks_moves();
        let top = top.map(usize::from).or(ranks_unasked.then_some(3));
        analyze(
            &source.read()?,
            &AnalyzeOptions { engine, top, explain, seed, json },
            &mut stdout(),
            stop,
        )
    }
}
