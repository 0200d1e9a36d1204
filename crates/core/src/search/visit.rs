//! A node while it is being searched.

use super::action::{Action, Best, Window};
use crate::game::{Score, Symmetry};
use crate::simd::Node;

/// How far a search has yet to look, in plies or in steps.
pub(crate) type Depth = u8;
/// A node's distance from the root, in the same unit.
pub(crate) type Ply = u8;

/// Scores here are for the node's mover.
#[derive(Clone, Copy)]
pub(super) struct Visit<'a> {
    pub node: &'a Node,
    pub ply: Ply,
    /// The move that led here, and how many of its siblings came before it.
    pub action: Action,
    pub move_index: u16,
    /// A technique may change the depth and the window before the loop begins.
    pub depth: Depth,
    pub window: Window,
    /// The children that have been searched, and the best of them.
    pub children: usize,
    pub best: Best,
    /// What the moves that were left out may be worth. The node's score is no lower.
    pub floor: Score,
    pub has_own_picker: bool,
    /// Moves to try before any list is made. They need not be legal or differ.
    pub favourites: Favourites,
    /// How many of them the picker has been through, and one more once it has made its list.
    pub stage: usize,
    /// The key to store the result under, and the way to the image of the board that it stands for.
    pub image: Option<(u64, Symmetry)>,
    /// The best move of an earlier search of this position.
    pub remembered: Action,
    /// The best move is worth trying early in other nodes too.
    pub has_good_move: bool,
}

impl Visit<'_> {
    #[inline(always)]
    pub fn new(node: &Node, ply: Ply, depth: Depth, window: Window) -> Visit<'_> {
        Visit {
            node,
            ply,
            action: Action::NONE,
            move_index: 0,
            floor: Best::NONE.score,
            has_own_picker: false,
            depth,
            window,
            children: 0,
            best: Best::NONE,
            favourites: Favourites([Action::NONE; 4]),
            stage: 0,
            image: None,
            remembered: Action::NONE,
            has_good_move: false,
        }
    }

    #[inline(always)]
    pub fn is_root(&self) -> bool {
        self.ply == 0
    }

    #[inline(always)]
    pub fn is_cut_off(&self) -> bool {
        self.best.score >= self.window.beta
    }
}

/// In the order that they are tried. Empty places hold [`Action::NONE`].
#[derive(Clone, Copy)]
pub(super) struct Favourites(pub [Action; 4]);

impl Favourites {
    #[inline(always)]
    pub fn put_first(&mut self, action: Action) {
        let [first, second, third, _] = self.0;
        self.0 = [action, first, second, third];
    }

    #[inline(always)]
    pub fn contains(self, action: Action) -> bool {
        let [a, b, c, d] = self.0;
        (a == action) | (b == action) | (c == action) | (d == action)
    }
}
