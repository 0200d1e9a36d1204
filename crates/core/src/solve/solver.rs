//! Chooses among the methods of proof, and divides the time between them.

use std::time::Duration;

use anyhow::Result;

use super::value_bounds::{EarlyProvers, ValueBounds};
use super::{Prover, Solution, SweepCost, Sweeper, Undecided};
use crate::game::{Move, Position, Verdict};
use crate::limits::{Budget, Limits, Stop};
use crate::memory::{self, MIB};
use crate::simd::CodePath;

/// Before a sweep, the forward search may try one placement for every this many positions of the
/// sweep, which adds about a twentieth to the time.
const POSITIONS_PER_TRY: u64 = 128;
/// A sweep of this many positions takes seconds, so the early provers are tried first, with eight
/// times the forward search's budget.
const LONG_SWEEP: u64 = 150_000_000;
/// Without a sweep, the forward search runs first for a few hundredths of a second, because it
/// finds the shortest wins.
const FIRST_LOOK_NODES: u64 = 1_000_000;
/// The least memory that the early provers need. One thread fills about this much in a second.
const EARLY_BYTES: usize = 16 * MIB;
const PROOF_TABLE_BYTES: usize = 32 * MIB;
/// The time limit for a search that may never finish, when the user sets none.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
pub struct SolverConfig {
    pub threads: usize,
    pub memory_bytes: usize,
    /// The time limit for each position.
    pub time: Option<Duration>,
}

impl SolverConfig {
    pub const DEFAULT_MEMORY_MIB: usize = 2000;

    pub fn on_threads(threads: usize) -> SolverConfig {
        SolverConfig { threads, memory_bytes: SolverConfig::DEFAULT_MEMORY_MIB * MIB, time: None }
    }
}

pub struct Solver {
    config: SolverConfig,
    prover: Prover,
    sweeper: Sweeper,
    /// These are created on first use, in the memory that a sweep would take.
    early: Option<EarlyProvers>,
    sweep_bytes: usize,
}

impl Solver {
    pub fn new(config: SolverConfig) -> Result<Solver> {
        let (path, table_bytes) =
            (CodePath::chosen(), PROOF_TABLE_BYTES.min(config.memory_bytes / 8));
        let prover = Prover::new(path, config.threads, table_bytes)?;
        Ok(Solver {
            config,
            prover,
            sweeper: Sweeper::new(path),
            early: None,
            sweep_bytes: config.memory_bytes - table_bytes,
        })
    }

    /// The sweep for a position, if it fits the memory and the time.
    pub fn affordable_sweep(&self, position: &Position) -> Option<SweepCost> {
        let in_time = |cost: &SweepCost| {
            self.config.time.is_none_or(|time| self.sweeper.expected_time(*cost) <= time)
        };
        SweepCost::of(position.stone_count(), self.config.threads, self.sweep_bytes).filter(in_time)
    }

    /// Solves an unfinished position, and with `all_moves` each move too, as far as the limits
    /// allow. A sweep calls `progress` with the size of each batch of positions that it finishes.
    pub fn solve(
        &mut self,
        position: &Position,
        all_moves: bool,
        stop: &Stop,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Solution> {
        let sweep = self.affordable_sweep(position);
        let time = self.config.time.or(sweep.is_none().then_some(DEFAULT_TIME));
        let budget = Budget::new(&Limits { time, ..Limits::default() }, stop);
        let mut solution = Solution::unsolved(position);
        let first_look =
            sweep.map_or(FIRST_LOOK_NODES, |cost| 1000 + cost.positions / POSITIONS_PER_TRY);
        self.prover.clear();
        if self
            .prover
            .deepen(position, all_moves, &budget.capped(first_look), &mut solution)
            .is_err()
        {
            match sweep {
                Some(cost) => {
                    if !all_moves && cost.positions >= LONG_SWEEP {
                        self.narrow_bounds(
                            position,
                            &budget.capped(8 * first_look),
                            &mut solution,
                        )?;
                    }
                    if all_moves || solution.verdict.is_none() {
                        self.sweep(position, cost, &budget, progress, &mut solution)?;
                    }
                }
                None => self.solve_without_sweep(position, all_moves, &budget, &mut solution)?,
            }
        }
        stop.check()?;
        solution.conclude();
        Ok(solution)
    }

    /// Runs only the guided prover and the tie prover. On one thread the answer is deterministic,
    /// given the same earlier calls.
    pub fn prove_within(
        &mut self,
        position: &Position,
        nodes: u64,
        stop: &Stop,
    ) -> Result<Solution> {
        let mut solution = Solution::unsolved(position);
        let budget = Budget::new(&Limits { nodes: Some(nodes), ..Limits::default() }, stop);
        self.narrow_bounds(position, &budget, &mut solution)?;
        stop.check()?;
        Ok(solution)
    }

    fn sweep(
        &mut self,
        position: &Position,
        cost: SweepCost,
        budget: &Budget,
        progress: &(dyn Fn(u64) + Sync),
        solution: &mut Solution,
    ) -> Result<()> {
        self.early = None;
        if let Some(values) = self.sweeper.sweep(position, cost, budget, progress)? {
            solution.verdict = values.iter().map(|&(_, verdict)| verdict).max();
            solution.moves = values.into_iter().map(|(mv, verdict)| (mv, Some(verdict))).collect();
        }
        Ok(())
    }

    /// Solves a position that has too few stones for a sweep. A method that gives up leaves its
    /// time to the next.
    fn solve_without_sweep(
        &mut self,
        position: &Position,
        all_moves: bool,
        budget: &Budget,
        solution: &mut Solution,
    ) -> Result<()> {
        let part = |fraction| budget.share(fraction, 0).0;
        if all_moves {
            self.prover.deepen(position, true, &part(0.1), solution).ok();
        }
        if solution.verdict.is_none() {
            self.narrow_bounds(position, &part(if all_moves { 0.5 } else { 1.0 }), solution)?;
        }
        if all_moves {
            self.narrow_move_bounds(position, budget, solution)?;
        }
        if solution.verdict.is_none() || (all_moves && !solution.open_moves().is_empty()) {
            self.prover.deepen(position, all_moves, budget, solution).ok();
        }
        Ok(())
    }

    fn narrow_bounds(
        &mut self,
        position: &Position,
        budget: &Budget,
        solution: &mut Solution,
    ) -> Result<()> {
        if let Some((provers, forward)) = self.early_provers()? {
            let mut bounds = ValueBounds::new(*position);
            bounds.narrow(provers, forward, budget);
            solution.set_bounds(&bounds);
        }
        Ok(())
    }

    /// Gives each unsolved move one round at a time, so that the easy ones are solved first.
    fn narrow_move_bounds(
        &mut self,
        position: &Position,
        budget: &Budget,
        solution: &mut Solution,
    ) -> Result<()> {
        let Some((provers, forward)) = self.early_provers()? else { return Ok(()) };
        let mut moves = solution.open_moves();
        moves.retain(|&mv| position.after(mv).outcome().is_none());
        let alike = position.group_equivalent_moves(&moves).into_iter();
        let mut open =
            Vec::from_iter(alike.map(|moves| (ValueBounds::new(position.after(moves[0])), moves)));
        while !open.is_empty() && !budget.is_out_of_time() {
            for (bounds, moves) in &mut open {
                bounds.run_round(provers, forward, budget);
                let verdict = match (bounds.verdict(), bounds.upper, solution.verdict) {
                    // No move does better than its position.
                    (None, Verdict::Tie, Some(Verdict::Tie)) => Some(Verdict::Tie),
                    (verdict, ..) => verdict,
                };
                verdict.inspect(|&verdict| solution.settle(-verdict, |mv| moves.contains(mv)));
            }
            let unsettled = solution.open_moves();
            open.retain(|(bounds, moves)| bounds.is_open() && unsettled.contains(&moves[0]));
        }
        solution.conclude();
        Ok(())
    }

    /// Returns `None` if there is too little memory for the network and the smallest tables.
    fn early_provers(&mut self) -> Result<Option<(&EarlyProvers, &mut Prover)>> {
        if self.early.is_none() && self.sweep_bytes >= 2 * EARLY_BYTES {
            let seconds = self.config.time.unwrap_or(DEFAULT_TIME).as_secs() as usize;
            let wanted = EARLY_BYTES.saturating_mul(1 + seconds * self.config.threads);
            // These tables only save time, so they leave room for whatever else the process holds.
            let wanted = memory::limit().map_or(wanted, |all| wanted.min(EARLY_BYTES.max(all / 4)));
            self.sweeper = Sweeper::new(CodePath::chosen());
            self.early = Some(EarlyProvers::new(wanted.min(self.sweep_bytes - EARLY_BYTES))?);
        }
        Ok(self.early.as_ref().map(|provers| (provers, &mut self.prover)))
    }

    /// The length and first move of the shortest forced win within `plies`.
    pub fn shortest_win(
        &mut self,
        position: &Position,
        plies: u8,
        stop: &Stop,
    ) -> Result<Option<(u8, Move)>, Undecided> {
        let time = self.config.time.or(Some(DEFAULT_TIME));
        let budget = Budget::new(&Limits { time, ..Limits::default() }, stop);
        self.prover.clear();
        self.prover.shortest_win(position, &position.legal_moves(), plies, &budget)
    }
}
