//! The commands about positions.

use std::io::stdout;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};

use super::values::{self, Numbers};
use crate::commands::analyze::{AnalyzeOptions, analyze};
use crate::commands::solve::{SolveOptions, solve};
use crate::commands::suite::{SuiteOptions, suite};
use crate::game::{ParsePositionError, Position};
use crate::lab::run::{Shard, Suite, note};
use crate::solve::SolverConfig;
use crate::support::error::require;
use crate::support::limits::{Stop, all_cores, parse_time};
use crate::support::memory::MIB;

/// The fewest stones from which any position is solved in the default memory.
const LEAST_SOLVED_STONES: u8 = 10;

/// Reads the value of a flag, and says so if it is taken to be in another program's notation.
pub(super) fn position(text: &str) -> Result<Position, ParsePositionError> {
    let (position, notation) = Position::read(text)?;
    notation.inspect(|notation| note(&format!("note: {}", notation.assumption())));
    Ok(position)
}

#[derive(Args)]
#[group(required = true, multiple = false)]
struct GivenPositions {
    /// One position: rows from the top and the side to move, `start`, or a list of moves
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = position)]
    position: Option<Position>,
    /// A suite: CSV with a position column, one position a line, drawn boards, or the name of a shipped suite
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
}

impl GivenPositions {
    fn read(&self) -> Result<Suite> {
        match self.position {
            Some(position) => Ok(Suite::single(position)),
            None => Suite::read(self.positions.as_deref().unwrap_or("".as_ref()), None),
        }
    }
}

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

/// Find the exact value of positions: always from 16 stones on, and earlier where a proof is in reach
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago solve --position \"wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b\" --all-moves
  pentago solve --position \".w...w/.w..wb/....../....../bbb.../...... b\" --within 9
  pentago solve --positions late --label late-solved.csv")]
pub(super) struct Solve {
    #[command(flatten)]
    source: GivenPositions,
    /// Give the value of every move
    #[arg(long)]
    all_moves: bool,
    /// Look only for the shortest forced win within this many plies
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u8).range(1..=36))]
    within: Option<u8>,
    /// The time for each position [default: 10s, but none for a sweep that fits the memory]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads())]
    threads: Option<usize>,
    /// The memory to stay within, in MiB or as 4G
    #[arg(long, value_name = "SIZE", value_parser = values::mebibytes, default_value_t = SolverConfig::DEFAULT_MEMORY_MIB)]
    memory: usize,
    /// Write the proof of a win, by either side, to this file, for verify to check
    #[arg(long, value_name = "FILE", conflicts_with = "label")]
    proof: Option<PathBuf>,
    /// Write the suite with its exact values and best moves to this file
    #[arg(long, value_name = "FILE")]
    label: Option<PathBuf>,
    /// Pass over the positions that already have a value and best moves, to go on with a --label
    #[arg(long, requires = "label")]
    skip_labelled: bool,
    /// Label only the I-th of N parts, to be joined with merge; the same command goes on with it
    #[arg(long, value_name = "I/N", requires = "label")]
    shard: Option<Shard>,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self, stop: &Stop) -> Result<()> {
        let Solve {
            source,
            all_moves,
            within,
            time,
            threads,
            memory,
            proof,
            label,
            skip_labelled,
            shard,
            json,
        } = self;
        let config = SolverConfig {
            threads: threads.unwrap_or_else(all_cores),
            memory_bytes: memory.saturating_mul(MIB),
            time,
        };
        solve(
            &source.read()?,
            &SolveOptions { config, all_moves, within, proof, label, skip_labelled, shard, json },
            &mut stdout(),
            stop,
        )
    }
}

/// Make a suite of positions from a seed, none with a forced win within six plies
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago suite --stones 10-14 --count 100 --out mine.csv
  pentago suite --stones 24-28 --count 50 --hard --out mine-hard.csv")]
pub(super) struct Generate {
    /// The stone counts, as 12, 10-14 or 10,12,14
    #[arg(long, value_name = "RANGE", value_parser = values::stone_counts)]
    stones: Numbers,
    /// The number of positions in all
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=1_000_000))]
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

impl Generate {
    pub fn run(self, stop: &Stop) -> Result<()> {
        require!(
            !self.hard || self.stones.0[0] >= LEAST_SOLVED_STONES,
            "--hard needs exact values, so {LEAST_SOLVED_STONES} stones or more"
        );
        let Generate { stones, count, seed, hard, balanced, out } = self;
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
