//! The solver with a node limit, so that its answers in the middle game are the same on every machine.

use anyhow::Result;
use pentago_core::engine::Analysis;
use pentago_core::game::{Cell, Position, Value, Verdict};
use pentago_core::limits::Stop;
use pentago_core::solve::{Solution, Solver, SolverConfig, SweepCost};

/// With this many stones or more, a sweep solves any position in a few seconds.
pub const MIN_SWEEP_STONES: u8 = 17;
/// A proof of a win is worth a try where a side seems to lead by this much.
const PROVABLE_POINTS: i32 = 80;
/// With fewer stones, a proof is too rare to wait for.
const MIN_STONES: u8 = 6;
/// With this many stones or more, a tie can often be proved too.
const TIED_STONES: u8 = 14;
/// The limit for one proof. It takes about half a second.
const NODES: u64 = 10_000_000;

/// Says what a lack of memory costs, if it costs anything.
pub(crate) fn memory_note() -> Option<String> {
    let bytes = SolverConfig::on_threads(1).memory_bytes;
    let fits = |&stones: &u8| SweepCost::of(stones, 1, bytes).is_some();
    let stones = (MIN_SWEEP_STONES..Cell::COUNT as u8).find(fits)?;
    (stones > MIN_SWEEP_STONES).then(|| {
        format!(
            "Memory is short here, so less is proved: a proof is certain only from {stones} stones \
             on, instead of {MIN_SWEEP_STONES}."
        )
    })
}

pub struct BoundedSolver(Solver);

impl BoundedSolver {
    pub fn new() -> Result<BoundedSolver> {
        Ok(BoundedSolver(Solver::new(SolverConfig::on_threads(1))?))
    }

    /// Tries to prove the value of an unfinished position.
    pub fn prove(&mut self, position: &Position, stop: &Stop) -> Result<Solution> {
        self.prove_within(position, NODES, stop)
    }

    pub(crate) fn prove_within(
        &mut self,
        position: &Position,
        nodes: u64,
        stop: &Stop,
    ) -> Result<Solution> {
        self.0.prove_within(position, nodes, stop)
    }

    /// Solves an unfinished position, with no limit. It must be late in the game.
    pub(crate) fn solve(&mut self, position: &Position, stop: &Stop) -> Result<Solution> {
        self.0.solve(position, false, stop, &|_| ())
    }

    /// Replaces a search's estimate by the exact value and a move that keeps it, if it can.
    pub(crate) fn try_to_prove(
        &mut self,
        position: &Position,
        found: &mut Analysis,
        stop: &Stop,
    ) -> Result<()> {
        if let Value::Estimate(points) = found.value
            && position.stone_count() >= MIN_STONES
            && (points.abs() >= PROVABLE_POINTS || position.stone_count() >= TIED_STONES)
        {
            apply_solution(&self.prove(position, stop)?, found);
        }
        Ok(())
    }
}

/// Puts the solver's value and move into a search's result. In a lost position the search's move
/// stays, as it is the likeliest to hold out.
pub(crate) fn apply_solution(solution: &Solution, found: &mut Analysis) {
    let Some(verdict) = solution.verdict else { return };
    let mv = solution.best_move.filter(|_| verdict != Verdict::Loss).unwrap_or(found.best_move);
    (found.value, found.best_move, found.line) = (Value::Proved(verdict), mv, vec![mv]);
}
