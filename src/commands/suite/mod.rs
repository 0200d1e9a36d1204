//! Makes position suites from a seed.
//!
//! After random moves one side can nearly always win at once, which tests nothing. So the moves
//! here are random among those that do not lose quickly.

mod sharp;

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use pentago_coach::bounded_solver::MIN_SWEEP_STONES;
use pentago_coach::tactics::TacticsSolver;
use pentago_core::engine::Engine;
use pentago_core::error::require;
use pentago_core::game::{Color, Position, Value, Verdict};
use pentago_core::limits::{Interrupted, Stop};
use pentago_core::random::Random;
use pentago_core::solve::{Goal, Solver, SolverConfig, Undecided};
use pentago_core::threads::all_cores;
use pentago_core::words::counted;

use super::flags::{self, Numbers};
use super::print;
use crate::engines;
use crate::files::check_writable;
use crate::run::{Label, MAX_POSITIONS, Progress, Suite, SuiteEntry, note, write_result};
use sharp::SharpLabeller;

/// No move on the way to a position loses this soon.
const SAFE_PLIES: u8 = 4;
/// In no position of a suite can either side force a win within this many plies.
const QUIET_PLIES: u8 = 6;
/// In a hard position, at most one move in this many keeps the value.
const MOVES_PER_GOOD_MOVE: usize = 8;
/// An exact search, so that a seed gives the same openings in every release.
const BALANCE_JUDGE: &str = "pvs:depth=2,heuristic=learned,hash=0";
/// In a balanced position the judge expects neither side to score over 65%.
const MAX_BALANCED_POINTS: u32 = 60;
/// With fewer stones, too few positions can have every move proved.
const MIN_HARD_STONES: u8 = 10;
const MAX_MISSES: u32 = 20_000;

/// Make a suite of positions from a seed, none with a forced win within six plies
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago suite --stones 10-14 --count 100 --out mine.csv
  pentago suite --stones 24-28 --count 50 --hard --out mine-hard.csv")]
pub(crate) struct SuiteArgs {
    /// The stone counts, as 12, 10-14 or 10,12,14
    #[arg(long, value_name = "RANGE", value_parser = flags::stone_counts)]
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

pub(crate) fn run(args: &SuiteArgs, stop: &Stop) -> Result<()> {
    require!(
        !args.hard || args.stones.0[0] >= MIN_HARD_STONES,
        "--hard needs exact values, so {MIN_HARD_STONES} stones or more"
    );
    args.out.as_deref().map_or(Ok(()), check_writable)?;
    let mut suite = Suite::default();
    let ending = generate(args, &mut suite, stop);
    if !suite.is_empty() {
        match &args.out {
            Some(path) => write_result(path, &suite.to_csv()?)?,
            None => print(suite.to_csv()?)?,
        }
        if ending.is_err() {
            let place = args.out.as_deref().unwrap_or("the output".as_ref()).display();
            note(&format!("{place} keeps the first {} of {} positions", suite.len(), args.count));
        }
    }
    ending
}

/// Adds positions that differ under symmetry, spread evenly over the stone counts.
fn generate(args: &SuiteArgs, suite: &mut Suite, stop: &Stop) -> Result<()> {
    let (stone_counts, count) = (&args.stones.0, args.count as usize);
    let SuiteArgs { seed, hard, balanced, .. } = *args;
    let start_judge = || Engine::start(&engines::parse(BALANCE_JUDGE)?, stop);
    let mut generator = Generator {
        tactics: TacticsSolver::new(None, stop)?,
        solver: hard.then(|| Solver::new(SolverConfig::on_threads(all_cores()))).transpose()?,
        sharp: hard.then(|| SharpLabeller::new(stop)).transpose()?,
        judge: balanced.then(start_judge).transpose()?,
        random: Random::new(seed, 0),
        stop,
    };
    let (progress, mut seen) = (Progress::new(count as u64, "positions"), HashSet::new());
    for index in 0..count {
        let stones = stone_counts[index * stone_counts.len() / count];
        let wanted = [Verdict::Win, Verdict::Tie][index % 2];
        let mut misses = 0;
        let (position, label) = loop {
            if let Some(position) = generator.quiet_position(stones).map_err(|_| Interrupted)?
                && seen.insert(position.board().canonical_key().0)
                && generator.is_balanced(&position)?
            {
                let label = generator.hard_label(&position, wanted)?;
                if label.is_some() || !hard {
                    break (position, label);
                }
            }
            misses += 1;
            ensure!(
                misses < MAX_MISSES,
                "found no more such positions with {}: ask for fewer, or for other stone counts",
                counted(stones, "stone")
            );
        };
        suite.0.push(SuiteEntry::new(format!("s{stones}-{}", index + 1), position, label));
        progress.advance(1);
    }
    Ok(())
}

struct Generator<'a> {
    tactics: TacticsSolver,
    solver: Option<Solver>,
    sharp: Option<SharpLabeller<'a>>,
    judge: Option<Engine>,
    random: Random,
    stop: &'a Stop,
}

impl Generator<'_> {
    fn can(&mut self, position: &Position, goal: Goal) -> Result<bool, Undecided> {
        Ok(self.tactics.find(position, &position.legal_moves(), goal)?.is_some())
    }

    fn quiet_position(&mut self, stones: u8) -> Result<Option<Position>, Undecided> {
        let mut position = Position::start(Color::White);
        while position.stone_count() < stones {
            let next = self.tactics.safe_successor(&position, SAFE_PLIES, &mut self.random)?;
            let Some(next) = next else { return Ok(None) };
            position = next;
        }
        let is_quiet = !self.can(&position, Goal::WinWithin(QUIET_PLIES))?
            && self.can(&position, Goal::Survive(QUIET_PLIES))?;
        Ok(is_quiet.then_some(position))
    }

    /// Without a judge, every position counts as balanced.
    fn is_balanced(&mut self, position: &Position) -> Result<bool> {
        let Some(judge) = &mut self.judge else { return Ok(true) };
        judge.new_game(0);
        let value = judge.think(position, self.stop)?.value;
        Ok(matches!(value, Value::Estimate(points) if points.unsigned_abs() <= MAX_BALANCED_POINTS))
    }

    /// The label, if the position is hard. One that is late enough for a sweep must also have the
    /// `wanted` value.
    fn hard_label(&mut self, position: &Position, wanted: Verdict) -> Result<Option<Label>> {
        let (Some(solver), Some(sharp)) = (&mut self.solver, &mut self.sharp) else {
            return Ok(None);
        };
        let label = if position.stone_count() < MIN_SWEEP_STONES {
            sharp.label(position)?
        } else {
            let solution = solver.solve(position, true, self.stop, &|_| ())?;
            let label = Label { verdict: wanted, optimal_moves: solution.optimal_moves() };
            (solution.verdict == Some(wanted)).then_some(label)
        };
        let moves = position.legal_moves().len();
        Ok(label.filter(|label| label.optimal_moves.len() * MOVES_PER_GOOD_MOVE <= moves))
    }
}
