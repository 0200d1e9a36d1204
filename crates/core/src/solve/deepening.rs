//! Solves a position by iterative deepening of the forward search.

use super::{Goal, Prover, Solution, Undecided};
use crate::game::{Position, Verdict};
use crate::limits::Budget;

impl Prover {
    /// Looks for wins and losses at increasing depths. A move that is neither at the end of the
    /// game is a tie.
    pub(super) fn deepen(
        &mut self,
        position: &Position,
        all_moves: bool,
        budget: &Budget,
        solution: &mut Solution,
    ) -> Result<(), Undecided> {
        let to_the_end = position.board().empty().count();
        for plies in (1..=to_the_end).filter(|&plies| plies % 2 == 1 || plies == to_the_end) {
            let (open, win) = (solution.open_moves(), Goal::WinWithin(plies));
            let wins = match all_moves {
                true => self.filter(position, &open, win, budget)?,
                false => Vec::from_iter(self.find(position, &open, win, budget)?),
            };
            solution.settle(Verdict::Win, |mv| wins.contains(mv));
            if solution.verdict.is_none() && !wins.is_empty() {
                (solution.verdict, solution.best_move) = (Some(Verdict::Win), Some(wins[0]));
                if !all_moves {
                    return Ok(());
                }
            }
            let (open, survive) = (solution.open_moves(), Goal::Survive(plies + 1));
            let safe = match all_moves {
                true => self.filter(position, &open, survive, budget)?,
                false => Vec::from_iter(self.find(position, &open, survive, budget)?),
            };
            if all_moves || safe.is_empty() {
                solution.settle(Verdict::Loss, |mv| !safe.contains(mv));
            }
            let Some(&safe_move) = safe.first() else { return Ok(()) };
            if solution.verdict.is_none() && solution.bound().is_none() {
                solution.best_move = Some(safe_move);
            }
            if plies == to_the_end {
                solution.settle(Verdict::Tie, |mv| safe.contains(mv));
                solution.verdict.get_or_insert(Verdict::Tie);
            }
        }
        Ok(())
    }
}
