//! `solve`: exact values, forced wins, and labels for suites.

mod answer;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use pentago_core::error::require;
use pentago_core::game::{Position, Verdict};
use pentago_core::limits::{Stop, parse_time};
use pentago_core::memory::MIB;
use pentago_core::solve::{Solver, SolverConfig};
use pentago_core::threads::all_cores;
use pentago_core::words::counted;

use super::findings::{finished_game, heading, json_line};
use super::flags::{self, GivenPositions};
use super::print;
use crate::files::check_writable;
use crate::proof_file;
use crate::run::{Label, LabelFile, Progress, Shard, Suite, SuitePart, note, write_result};
use answer::{Answer, no_moves, to_json, to_text};

/// Find the exact value of positions: always from 16 stones on, and earlier where a proof is in reach
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago solve --position \"wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b\" --all-moves
  pentago solve --position \".w...w/.w..wb/....../....../bbb.../...... b\" --within 9
  pentago solve --positions late --label late-solved.csv")]
pub(crate) struct SolveArgs {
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
    #[arg(long, value_name = "N", value_parser = flags::threads())]
    threads: Option<usize>,
    /// The memory to stay within, in MiB or as 4G
    #[arg(long, value_name = "SIZE", value_parser = flags::mebibytes, default_value_t = SolverConfig::DEFAULT_MEMORY_MIB)]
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

pub(crate) fn run(args: &SolveArgs, stop: &Stop) -> Result<()> {
    let suite = args.source.read()?;
    if let Some(path) = &args.proof {
        require!(suite.len() == 1, "--proof takes one position");
        let is_open = suite[0].position.outcome().is_none();
        require!(is_open, "the game is over: there is nothing to prove");
        check_writable(path)?;
    }
    let Some(path) = &args.label else {
        return solve_each(&suite.without_labels(), args, stop, |_, _| Ok(()));
    };
    check_writable(path)?;
    let part = args.shard.map(|shard| SuitePart::new(shard, &suite)).transpose()?;
    let mut suite = if args.skip_labelled { suite } else { suite.without_labels() };
    if let Some(part) = &part {
        suite = share_of(suite, part, path)?;
    }
    let mut file = LabelFile::open(path, suite, part.as_ref())?;
    let suite = file.suite().clone();
    let ending = solve_each(&suite, args, stop, |index, label| file.add(index, label));
    file.close(ending.is_ok()).and(ending)
}

/// A shard's positions, with the labels that an earlier attempt left in its file.
fn share_of(whole: Suite, part: &SuitePart, path: &Path) -> Result<Suite> {
    let Shard { number, count } = part.shard;
    let positions = counted(whole.len(), "position");
    require!(count <= whole.len() as u64, "there are more shards than the {positions}");
    if path.is_file() && SuitePart::read(path).ok().flatten().as_ref() == Some(part) {
        note(&format!("continuing {}", path.display()));
        return Suite::read(path, None);
    }
    Ok(Suite(whole.0.into_iter().skip(number as usize - 1).step_by(count as usize).collect()))
}

/// Reports on each position that lacks its best moves, and calls `keep` with its index and label.
fn solve_each(
    suite: &Suite,
    args: &SolveArgs,
    stop: &Stop,
    mut keep: impl FnMut(usize, Label) -> Result<()>,
) -> Result<()> {
    let threads = args.threads.unwrap_or_else(all_cores);
    let memory_bytes = args.memory.saturating_mul(MIB);
    let mut solver = Solver::new(SolverConfig { threads, memory_bytes, time: args.time })?;
    let all_moves = args.all_moves || args.label.is_some();
    let is_alone = suite.len() == 1;
    // A lone sweep shows its own progress.
    let sweep = solver.affordable_sweep(&suite[0].position);
    let lone_sweep = sweep.filter(|_| is_alone && args.within.is_none());
    let total = lone_sweep.map_or(suite.len() as u64, |cost| cost.positions);
    let progress = Progress::new(total, "positions");
    let swept = |positions: u64| progress.advance(lone_sweep.map_or(0, |_| positions));
    for (index, entry) in suite.iter().enumerate() {
        let (position, started) = (&entry.position, Instant::now());
        if let Some(text) = finished_game(entry, args.json.then_some(no_moves)) {
            progress.suspend(|| print(text))?;
        } else if !entry.has_best_moves() {
            let forced_win = args.within.map(|plies| solver.shortest_win(position, plies, stop));
            stop.check()?;
            let solution = (all_moves || forced_win.is_none())
                .then(|| solver.solve(position, all_moves, stop, &swept))
                .transpose()?;
            let answer = Answer { solution, forced_win, seconds: started.elapsed().as_secs_f64() };
            let text = match args.json {
                true => json_line(entry, to_json(&answer, args.all_moves)),
                false => heading(entry, is_alone) + &to_text(&answer, position, args, threads),
            };
            if let Some(label) = answer.label() {
                keep(index, label)?;
            }
            progress.suspend(|| print(text))?;
            if let Some(path) = &args.proof {
                progress
                    .suspend(|| write_proof(&mut solver, position, answer.verdict(), path, stop))?;
            }
        }
        progress.advance(u64::from(lone_sweep.is_none()));
    }
    Ok(())
}

fn write_proof(
    solver: &mut Solver,
    position: &Position,
    verdict: Option<Verdict>,
    path: &Path,
    stop: &Stop,
) -> Result<()> {
    let winner = match verdict {
        Some(Verdict::Win) => position.side_to_move(),
        Some(Verdict::Loss) => !position.side_to_move(),
        _ => bail!("no win was proved, so {} is not written", path.display()),
    };
    let proof = solver.proof(position, winner, stop)?;
    write_result(path, proof_file::to_text(&proof).as_bytes())?;
    note(&format!("wrote {} to {}", counted(proof.moves.len(), "move"), path.display()));
    Ok(())
}
