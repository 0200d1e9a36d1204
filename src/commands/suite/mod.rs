//! Makes position suites from a seed.
//!
//! After random moves one side can nearly always win at once, which tests nothing. So the moves
//! here are random among those that do not lose quickly.

mod sharp;

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use pentago_coach::bounded_solver::MIN_SWEEP_STONES;
use pentago_coach::tactics::TacticsSolver;
use pentago_core::engine::Engine;
use pentago_core::game::{Color, Position, Value, Verdict};
use pentago_core::limits::{Interrupted, Stop};
use pentago_core::random::Random;
use pentago_core::solve::{Goal, Solver, SolverConfig, Undecided};
use pentago_core::threads::all_cores;
use pentago_core::words::counted;

use crate::engines;
use crate::files::check_writable;
use crate::run::{Label, Progress, Suite, SuiteEntry, note, write_result};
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
const MAX_MISSES: u32 = 20_000;

pub(crate) struct SuiteOptions {
    pub stone_counts: Vec<u8>,
    pub count: usize,
    pub seed: u64,
    /// Solve the positions, and keep those in which few moves keep the value.
    pub hard: bool,
    /// Keep only the positions that favour neither side much.
    pub balanced: bool,
    /// The file to write, in place of the output.
    pub out: Option<PathBuf>,
}

pub(crate) fn suite(options: &SuiteOptions, output: &mut impl Write, stop: &Stop) -> Result<()> {
    options.out.as_deref().map_or(Ok(()), check_writable)?;
    let mut suite = Suite::default();
    let ending = generate(options, &mut suite, stop);
    if !suite.0.is_empty() {
        match &options.out {
            Some(path) => write_result(path, &suite.to_csv()?)?,
            None => output.write_all(&suite.to_csv()?)?,
        }
        if ending.is_err() {
            let place = options.out.as_deref().unwrap_or("the output".as_ref()).display();
            note(&format!(
                "{place} keeps the first {} of {} positions",
                suite.0.len(),
                options.count
            ));
        }
    }
    ending
}

/// Adds positions that differ under symmetry, spread evenly over the stone counts.
fn generate(options: &SuiteOptions, suite: &mut Suite, stop: &Stop) -> Result<()> {
    let &SuiteOptions { ref stone_counts, count, seed, hard, balanced, .. } = options;
    let mut generator = Generator {
        tactics: TacticsSolver::new(None, stop)?,
        solver: hard.then(|| Solver::new(SolverConfig::on_threads(all_cores()))).transpose()?,
        sharp: hard.then(|| SharpLabeller::new(stop)).transpose()?,
        judge: balanced
            .then(|| Engine::start(&engines::parse(BALANCE_JUDGE)?, stop))
            .transpose()?,
        random: Random::new(seed, 0),
        stop,
    };
    let (progress, mut seen) = (Progress::new(count as u64, "positions"), HashSet::new());
    for index in 0..count {
        let stones = stone_counts[index * stone_counts.len() / count];
        let wanted = [Verdict::Win, Verdict::Tie][index % 2];
        let mut misses = 0;
        let (position, label) = loop {
            if let Some(position) = generator
                .quiet_position(stones)
                .map_err(|Undecided| Interrupted)?
                .filter(|position| seen.insert(position.board().canonical_key().0))
                && generator.is_balanced(&position)?
            {
                let label = generator.hard_label(&position, wanted)?;
                if label.is_some() || !hard {
                    break (position, label);
                }
            }
            misses += 1;
            if misses == MAX_MISSES {
                bail!(
                    "found no more such positions with {}: ask for fewer, or for other stone counts",
                    counted(stones, "stone")
                );
            }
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
