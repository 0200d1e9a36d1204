//! A node of the forward search, with each side's progress on every way to make five.

use crate::game::{Board, Cell};
use crate::simd::Cpu;
use crate::solve::ways::{Rotations, UNROTATED, Ways};

/// One side's progress: entry `n` holds the ways on which it has more than `n` stones.
#[derive(Clone, Copy)]
pub(crate) struct Progress<C>(pub(super) [Ways<C>; 5]);

impl<C: Cpu> Progress<C> {
    /// The ways with more than `stones` stones, once one is added on all of `through`.
    #[inline(always)]
    pub(super) fn beyond(&self, stones: usize, through: Ways<C>) -> Ways<C> {
        self.0[stones] | if stones == 0 { through } else { self.0[stones - 1] & through }
    }

    #[inline(always)]
    pub(super) fn with(&self, through: Ways<C>) -> Progress<C> {
        Progress([
            self.beyond(0, through),
            self.beyond(1, through),
            self.beyond(2, through),
            self.beyond(3, through),
            self.beyond(4, through),
        ])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ProofNode<'a, C> {
    pub board: Board,
    pub(super) mover: &'a Progress<C>,
    pub(super) opponent: &'a Progress<C>,
    /// The rotations in which the opponent has five.
    pub opponent_fives: Rotations<C>,
    pub(super) plies: u8,
    /// Whether an odd number of twists has been made since the root.
    pub(super) is_odd: bool,
}

impl<'a, C: Cpu> ProofNode<'a, C> {
    /// Whether a defender to move, in the unrotated board, can win or tie with this very move.
    #[inline(always)]
    pub fn defends_at_once(&self) -> bool {
        let threats = (self.mover.0[3] - self.opponent.0[0]).rotations();
        succeeds_at_once(false, threats, self.opponent_fives).wide.0[0] & UNROTATED.0[0] != 0
    }

    /// The node after a stone on `cell`. `mover` is the result of
    /// [`super::ProofSearch::progress_with`] for that cell.
    #[inline(always)]
    pub fn child(&self, cell: Cell, mover: &'a Progress<C>) -> ProofNode<'a, C> {
        ProofNode {
            board: self.board.placed(cell).passed(),
            mover: self.opponent,
            opponent: mover,
            opponent_fives: mover.0[4].rotations(),
            plies: self.plies - 1,
            is_odd: !self.is_odd,
        }
    }
}

/// The rotations in which a side with these threats (ways that lack a stone at most) succeeds at
/// once.
#[inline(always)]
pub(super) fn succeeds_at_once<C: Cpu>(
    attacks: bool,
    threats: Rotations<C>,
    opponent_fives: Rotations<C>,
) -> Rotations<C> {
    // A double five is a tie, which is enough for the defender alone.
    threats | if attacks { threats - opponent_fives } else { threats }.neighbours()
}
