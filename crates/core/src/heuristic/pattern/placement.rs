//! A pattern laid on particular cells.

use std::collections::HashMap;

use crate::game::{Board, Stones, Twist};

/// It matches a board that has just these `stones` on these `cells`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Placement {
    pub cells: Stones,
    pub stones: Board,
}

impl Placement {
    /// The same with the sides exchanged.
    pub fn passed(self) -> Placement {
        Placement { stones: self.stones.passed(), ..self }
    }

    /// The placement that matches now exactly when this one will match after the twist.
    pub fn before(self, twist: Twist) -> Placement {
        let undo = twist.inverse();
        Placement { cells: self.cells.twisted(undo), stones: self.stones.twisted(undo) }
    }

    #[inline(always)]
    fn matches(self, board: Board) -> bool {
        (board.mover & self.cells == self.stones.mover)
            & (board.opponent & self.cells == self.stones.opponent)
    }
}

/// Different placements, each worth some points other than zero where it matches.
#[derive(Clone, Default)]
pub(crate) struct Placements(pub(super) Vec<(Placement, i32)>);

impl Placements {
    /// The total points of the placements that match, found by trying each one.
    #[inline(always)]
    pub fn points(&self, board: Board) -> i32 {
        let mut total = 0_i32;
        for &(placement, points) in &self.0 {
            total = total.wrapping_add(if placement.matches(board) { points } else { 0 });
        }
        total
    }
}

impl FromIterator<(Placement, i32)> for Placements {
    fn from_iter<I: IntoIterator<Item = (Placement, i32)>>(all: I) -> Placements {
        let (mut merged, mut places) = (Vec::new(), HashMap::new());
        for (placement, points) in all {
            let place = *places.entry(placement).or_insert_with(|| {
                merged.push((placement, 0));
                merged.len() - 1
            });
            merged[place].1 += points;
        }
        merged.retain(|&(_, points)| points != 0);
        Placements(merged)
    }
}
