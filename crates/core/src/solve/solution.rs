//! What the solver knows of a position.

use super::value_bounds::ValueBounds;
use crate::game::{Move, Position, Verdict};

const AT_LEAST_A_TIE: &str = "at least a tie";

/// What was proved about a position and each of its legal moves.
pub struct Solution {
    pub verdict: Option<Verdict>,
    /// In the natural order.
    pub moves: Vec<(Move, Option<Verdict>)>,
    /// A move that keeps the verdict: the quickest win or the slowest loss, as far as that is
    /// known. Without a verdict, one that is proved not to lose.
    pub best_move: Option<Move>,
    /// The lower and upper bounds on the verdict.
    range: (Verdict, Verdict),
}

impl Solution {
    pub(super) fn unsolved(position: &Position) -> Solution {
        let moves = position.legal_moves().into_iter().map(|mv| (mv, None)).collect();
        Solution { verdict: None, moves, best_move: None, range: (Verdict::Loss, Verdict::Win) }
    }

    /// Records the bounds that were proved for the position itself.
    pub(super) fn set_bounds(&mut self, bounds: &ValueBounds) {
        self.range = (bounds.lower, bounds.upper);
        self.best_move = bounds.lower_move.or(self.best_move);
        if let Some(verdict) = bounds.verdict() {
            self.settle(verdict, |&mv| verdict == Verdict::Loss || Some(mv) == bounds.lower_move);
            self.verdict = Some(verdict);
        }
    }

    /// Derives the verdict from the moves, and keeps a best move only if it is known to be one.
    pub(super) fn conclude(&mut self) {
        let best = self.moves.iter().filter_map(|&(_, verdict)| verdict).max();
        if best >= Some(self.range.1) || self.open_moves().is_empty() {
            self.verdict = self.verdict.or(best);
        }
        let (optimal, is_safe) = (self.optimal_moves(), self.bound() == Some(AT_LEAST_A_TIE));
        self.best_move = self
            .best_move
            .filter(|mv| is_safe || optimal.contains(mv))
            .or(optimal.first().copied());
    }

    /// The lower and upper bounds that were proved for the position itself.
    pub fn range(&self) -> (Verdict, Verdict) {
        self.range
    }

    /// The proved bound in words, if the verdict is unknown.
    pub fn bound(&self) -> Option<&'static str> {
        match (self.verdict, self.range) {
            (None, (Verdict::Tie, _)) => Some(AT_LEAST_A_TIE),
            (None, (_, Verdict::Tie)) => Some("at most a tie"),
            _ => None,
        }
    }

    /// The moves that are known to keep the verdict.
    pub fn optimal_moves(&self) -> Vec<Move> {
        let keeps = |&(mv, verdict): &(Move, Option<Verdict>)| {
            (verdict.is_some() && verdict == self.verdict).then_some(mv)
        };
        self.moves.iter().filter_map(keeps).collect()
    }

    pub(super) fn open_moves(&self) -> Vec<Move> {
        self.moves.iter().filter(|(_, verdict)| verdict.is_none()).map(|&(mv, _)| mv).collect()
    }

    pub(super) fn settle(&mut self, verdict: Verdict, applies: impl Fn(&Move) -> bool) {
        self.moves
            .iter_mut()
            .filter(|(mv, known)| known.is_none() && applies(mv))
            .for_each(|entry| entry.1 = Some(verdict));
    }
}
