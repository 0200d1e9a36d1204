//! The size of a tree that is not pruned, with the right moves or with the usual wrong ones.

use std::collections::HashSet;

use pentago_core::game::{Cell, Move, Position};
use pentago_core::search::Unit;

use super::problem::empty_cells;

/// A tree that no formula gives is walked, up to this many nodes.
const MAX_WALKED: u64 = 1_000_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TreeSize {
    pub expanded: u64,
    pub leaves: u64,
}

/// A list of moves that has the same length throughout each level of the tree.
#[derive(Clone, Copy)]
pub struct Branching {
    /// What is wrong with it.
    pub fault: &'static str,
    twists: u64,
    uses_taken_cells: bool,
    /// The placement is taken back, or never made, before the next level.
    keeps_cells: bool,
}

const fn twists(twists: u64, fault: &'static str) -> Branching {
    Branching { fault, twists, uses_taken_cells: false, keeps_cells: false }
}

/// It is right as long as no game ends.
pub const EVERY_MOVE: Branching = twists(8, "goes on after five in a row");

pub const WRONG_MOVES: [Branching; 7] = [
    Branching { uses_taken_cells: true, ..twists(8, "also places stones on cells that are taken") },
    Branching { keeps_cells: true, ..twists(8, "lists the root's moves at every level") },
    twists(4, "turns each block only one way"),
    twists(2, "turns only one block, such as the one that was played in"),
    twists(1, "leaves out the twists"),
    twists(9, "also allows a move without a twist"),
    twists(12, "also turns a block half way round"),
];

impl Branching {
    /// `None` if it is too large to count.
    pub fn size(self, position: &Position, depth: u8, unit: Unit) -> Option<TreeSize> {
        let empty = u64::from(empty_cells(position));
        let cells = |ply: u64| match (self.uses_taken_cells, self.keeps_cells) {
            (true, _) => Cell::COUNT as u64,
            (_, true) => empty,
            _ => empty.saturating_sub(ply),
        };
        let width = |level: u64| match unit {
            Unit::Ply => cells(level) * self.twists,
            Unit::Step if level.is_multiple_of(2) => cells(level / 2),
            Unit::Step => self.twists,
        };
        let mut size = TreeSize { expanded: 0, leaves: 1 };
        for width in (0..depth.into()).map(width).take_while(|&width| width > 0) {
            size = TreeSize {
                expanded: size.expanded + size.leaves,
                leaves: size.leaves.checked_mul(width)?,
            };
            size.expanded.checked_add(size.leaves)?;
        }
        Some(size)
    }
}

type ChildLister = fn(&Position) -> Vec<Position>;

/// Lists of moves that are as good as ours.
pub static OTHER_MOVES: [(&str, ChildLister); 2] = [
    ("lists a winning placement with each of the eight twists", |position| {
        let copies = |mv: Move| if mv.twist.is_none() { 8 } else { 1 };
        let moves = position.legal_moves().into_iter();
        moves.flat_map(|mv| std::iter::repeat_n(position.after(mv), copies(mv))).collect()
    }),
    ("keeps one of the moves that give the same board", |position| {
        let boards = position.legal_moves().into_iter().map(|mv| position.after(mv));
        HashSet::<Position>::from_iter(boards).into_iter().collect()
    }),
];

/// `None` if it is too large to walk.
pub fn walk(position: &Position, plies: u8, children: ChildLister) -> Option<TreeSize> {
    let (mut size, mut pending) = (TreeSize::default(), vec![(*position, plies)]);
    while let Some((position, plies)) = pending.pop() {
        if plies == 0 || position.outcome().is_some() {
            size.leaves += 1;
        } else {
            size.expanded += 1;
            pending.extend(children(&position).into_iter().map(|child| (child, plies - 1)));
        }
        if size.expanded + size.leaves > MAX_WALKED {
            return None;
        }
    }
    Some(size)
}
