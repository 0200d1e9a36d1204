//! Labels for positions that are too early for a sweep.
//!
//! A label names every move that keeps the value, so each move needs a proof. That is within reach
//! where a threat leaves few moves that do not lose soon.

use anyhow::Result;
use pentago_coach::bounded_solver::BoundedSolver;
use pentago_coach::tactics::TacticsSolver;
use pentago_core::game::{Position, Verdict};
use pentago_core::limits::{Interrupted, Stop};
use pentago_core::solve::{Goal, Undecided};

use crate::run::Label;

const SOON: u8 = 6;
/// The most boards that the other moves may lead to.
const MAX_DEFENCES: usize = 8;

pub(super) struct SharpLabeller<'a> {
    tactics: TacticsSolver,
    bounded_solver: BoundedSolver,
    stop: &'a Stop,
}

impl SharpLabeller<'_> {
    pub fn new(stop: &Stop) -> Result<SharpLabeller<'_>> {
        let (tactics, bounded_solver) = (TacticsSolver::new(None, stop)?, BoundedSolver::new()?);
        Ok(SharpLabeller { tactics, bounded_solver, stop })
    }

    /// The label of a quiet position in which some defences keep a win or a tie, and others do not.
    pub fn label(&mut self, position: &Position) -> Result<Option<Label>> {
        let safe = self.tactics.filter(position, &position.legal_moves(), Goal::Survive(SOON));
        let defences = position.group_equivalent_moves(&safe.map_err(|Undecided| Interrupted)?);
        if !(2..=MAX_DEFENCES).contains(&defences.len()) {
            return Ok(None);
        }
        let mut ranges = Vec::new();
        for moves in &defences {
            let after = position.after(moves[0]);
            let (least, most) = match after.outcome() {
                Some(_) => (Verdict::Tie, Verdict::Tie),
                None => self.bounded_solver.prove(&after, self.stop)?.range(),
            };
            if (least, most) == (Verdict::Loss, Verdict::Win) {
                return Ok(None);
            }
            ranges.push((-most, -least));
        }
        let verdict = ranges.iter().map(|&(least, _)| least).max().unwrap_or(Verdict::Loss);
        let count =
            |test: &dyn Fn(&&(Verdict, Verdict)) -> bool| ranges.iter().filter(test).count();
        let (good, bad) =
            (count(&|&&range| range == (verdict, verdict)), count(&|range| range.1 < verdict));
        let keeping = defences.iter().zip(&ranges).filter(|(_, range)| range.0 == verdict);
        let mut optimal_moves = Vec::from_iter(keeping.flat_map(|(moves, _)| moves).copied());
        optimal_moves.sort();
        Ok((bad > 0 && good + bad == ranges.len()).then_some(Label { verdict, optimal_moves }))
    }
}
