use std::io::stdout;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use pentago_core::error::require;
use pentago_core::limits::Stop;

use super::values::{self, Numbers};
use crate::commands::suite::{SuiteOptions, suite};
use crate::run::MAX_POSITIONS;

/// With fewer, too few positions can have every move proved.
const MIN_HARD_STONES: u8 = 10;

/// Make a suite of positions from a seed, none with a forced win within six plies
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago suite --stones 10-14 --count 100 --out mine.csv
  pentago suite --stones 24-28 --count 50 --hard --out mine-hard.csv")]
pub(super) struct Suite {
    /// The stone counts, as 12, 10-14 or 10,12,14
    #[arg(long, value_name = "RANGE", value_parser = values::stone_counts)]
    stones: Numbers,
    /// The number of positions in all
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=MAX_POSITIONS as i64))]
    count: u32,
    /// The same seed gives the same suite
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Solve them, and keep wins and ties in which few moves keep the value (10 stones or more)
    #[arg(long)]
    hard: bool,
    /// Keep those in which the learned heuristic favours neither side much, as openings for selfplay
    #[arg(long, conflicts_with = "hard")]
    balanced: bool,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Suite {
    pub fn run(self, stop: &Stop) -> Result<()> {
        require!(
            !self.hard || self.stones.0[0] >= MIN_HARD_STONES,
            "--hard needs exact values, so {MIN_HARD_STONES} stones or more"
        );
        let Suite { stones, count, seed, hard, balanced, out } = self;
        let options = SuiteOptions {
            stone_counts: stones.0,
            count: count as usize,
            seed,
            hard,
            balanced,
            out,
        };
        suite(&options, &mut stdout(), stop)
    }
}
