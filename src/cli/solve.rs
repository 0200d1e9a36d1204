use std::io::stdout;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use pentago_core::limits::{Stop, parse_time};
use pentago_core::memory::MIB;
use pentago_core::solve::SolverConfig;
use pentago_core::threads::all_cores;

use super::positions::GivenPositions;
use super::values;
use crate::commands::solve::{SolveOptions, solve};
use crate::run::Shard;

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
