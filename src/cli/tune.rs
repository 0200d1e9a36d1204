use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use pentago_core::error::UsageError;
use pentago_core::heuristic::Evaluator;
use pentago_core::limits::Stop;
use pentago_core::threads::all_cores;

use super::values;
use crate::commands::tune;
use crate::files::Disk;

/// Fit a heuristic's weights to the results of games and to exact values
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago tune --heuristic mine.toml --games results/match --labels hard --out tuned.toml
  pentago tune --heuristic lines --practice 20000 --out tuned-lines.toml
  pentago tune --heuristic learned --practice 100000 --out mine.net")]
pub(super) struct Tune {
    /// The heuristic whose terms are fitted, by name or file; for `learned`, a new network is trained
    #[arg(long, value_name = "H", default_value = "twists")]
    heuristic: String,
    /// A selfplay folder or its games.csv; may be repeated
    #[arg(long, value_name = "PATH")]
    games: Vec<PathBuf>,
    /// A suite with exact values; may be repeated
    #[arg(long, value_name = "FILE")]
    labels: Vec<PathBuf>,
    /// Also learn from this many games that a network plays against itself
    #[arg(long, value_name = "GAMES", default_value_t = 0, value_parser = value_parser!(u64).range(..=1_000_000_000))]
    practice: u64,
    /// How far the network looks ahead in those games; each ply takes about twice as long
    #[arg(long, value_name = "PLIES", default_value_t = 2, value_parser = value_parser!(u8).range(2..=10))]
    lookahead: u8,
    /// Train the network that --heuristic names further, and not a new one
    #[arg(long)]
    resume: bool,
    /// The same seed and inputs give the same weights, with any --jobs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Practice games to play at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads())]
    jobs: Option<usize>,
    /// The weights file to write; a different one there is kept under another name
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Tune {
    pub fn run(self, stop: &Stop) -> Result<()> {
        let Tune { heuristic, games, labels, practice, lookahead, resume, seed, jobs, out } = self;
        let like =
            Evaluator::load(&heuristic, &Disk(None)).map_err(UsageError::from_error)?.evaluator;
        let options = tune::TuneOptions {
            like,
            games,
            labels,
            practice,
            plies: lookahead,
            resume,
            seed,
            jobs: jobs.unwrap_or_else(all_cores),
            out,
        };
        Ok(writeln!(stdout(), "{}", tune::tune(&options, stop)?)?)
    }
}
