//! Feeds a heuristic that wants many positions at a time.
//!
//! A search names each node that it expands. When it first asks for the value of one of that node's
//! children, all of them are evaluated in one call, and the others are then looked up. So the search
//! itself is unchanged, and so are its values and counts.

use std::cell::RefCell;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

use super::custom::{self, Heuristic};
use crate::game::{Board, Color, Position, Score, Twist};
use crate::memory::bucket_of;
use crate::simd::{Node, Portable};

/// Over three times the most children, so that a look-up seldom needs a second slot.
const SLOTS: usize = 1024;

/// What leads from a node to its children.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Children {
    /// A placement and its twist.
    Plies,
    /// A placement, or else the twist that is pending.
    Steps,
    /// A placement, after which the other side is to move.
    Placements,
}

/// Tells one search's values from those that another has left on the same thread.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SearchId(NonZeroU32);

/// The children of the node that was expanded last at one level.
#[derive(Default)]
struct Siblings {
    search: Option<SearchId>,
    /// Set until its children have been evaluated.
    parent: Option<(Node, Children)>,
    positions: Vec<Position>,
    values: Vec<i32>,
    /// A hash table of places in `positions`.
    slots: Vec<Option<u16>>,
}

thread_local! {
    /// By the steps that have been made on the board.
    static LEVELS: RefCell<Vec<Siblings>> = const { RefCell::new(Vec::new()) };
}

fn steps(node: &Node) -> usize {
    2 * usize::from(node.stones) - usize::from(node.twist_pending)
}

fn at_level<R>(level: usize, work: impl FnOnce(&mut Siblings) -> R) -> R {
    LEVELS.with_borrow_mut(|levels| {
        if levels.len() <= level {
            levels.resize_with(level + 1, Siblings::default);
        }
        work(&mut levels[level])
    })
}

impl SearchId {
    pub fn new() -> SearchId {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        SearchId(NonZeroU32::MIN.saturating_add(NEXT.fetch_add(1, Ordering::Relaxed)))
    }

    #[inline(never)]
    pub fn expect(self, parent: Node, children: Children) {
        let level = steps(&parent) + if children == Children::Steps { 1 } else { 2 };
        at_level(level, |siblings| {
            (siblings.search, siblings.parent) = (Some(self), Some((parent, children)));
        });
    }

    /// The value of `node`, in which `side` is to move.
    #[inline(never)]
    pub fn evaluate(self, heuristic: &dyn Heuristic, node: &Node, side: Color) -> Score {
        let level = steps(node);
        let is_due =
            |siblings: &Siblings| siblings.search == Some(self) && siblings.parent.is_some();
        // The heuristic may run a search of its own, so nothing stays borrowed while it is called.
        let due = at_level(level, |siblings| is_due(siblings).then(|| std::mem::take(siblings)));
        if let Some(mut siblings) = due {
            siblings.evaluate(heuristic, side);
            at_level(level, |place| *place = siblings);
        }
        let known = at_level(level, |siblings| {
            let is_ours = siblings.search == Some(self);
            let place = is_ours.then(|| siblings.slots[siblings.slot_of(node.board)])??;
            siblings.values.get(usize::from(place)).copied()
        });
        custom::score(known.unwrap_or_else(|| heuristic.evaluate(&Position::new(node.board, side))))
    }
}

impl Siblings {
    fn evaluate(&mut self, heuristic: &dyn Heuristic, side: Color) {
        let Some((parent, children)) = self.parent.take() else { return };
        self.positions.clear();
        self.slots.clear();
        self.slots.resize(SLOTS, None);
        if parent.twist_pending {
            self.add_twists(&parent, side);
        } else {
            for cell in parent.board.empty().cells() {
                let placed = parent.placed(Portable, cell);
                match children {
                    Children::Plies if placed.mover_has_five(Portable) => {}
                    Children::Plies => self.add_twists(&placed, side),
                    Children::Steps => self.add(&placed, side),
                    Children::Placements => self.add(&placed.passed(), side),
                }
            }
        }
        if !self.positions.is_empty() {
            self.values = heuristic.evaluate_batch(&self.positions);
        }
    }

    fn add_twists(&mut self, placed: &Node, side: Color) {
        for twist in Twist::ALL {
            self.add(&placed.twisted(Portable, twist), side);
        }
    }

    /// Leaves out a finished game, and a board that another move has led to.
    #[inline(always)]
    fn add(&mut self, child: &Node, side: Color) {
        let slot = self.slot_of(child.board);
        if self.slots[slot].is_none() && child.final_score(Portable).is_none() {
            self.slots[slot] = Some(self.positions.len() as u16);
            self.positions.push(Position::new(child.board, side));
        }
    }

    /// The slot that has the board, or else the free one for it.
    #[inline(always)]
    fn slot_of(&self, board: Board) -> usize {
        let mut slot = bucket_of(board.opponent.packed_with_turned(board.mover), SLOTS);
        while self.slots[slot].is_some_and(|at| self.positions[usize::from(at)].board() != board) {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }
}
