//! An edge of the search tree, and the best one found so far.

use std::fmt;
use std::ops::Neg;

use crate::game::{Cell, Move, Score, Symmetry, Twist};
use crate::simd::{Cpu, Node};

/// A placement, a twist, both or neither, in ten bits. A ply has both; a step has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action(u16);

const NO_CELL: u16 = 63 << 4;
const NO_TWIST: u16 = 15;

impl Action {
    pub const NONE: Action = Action(NO_CELL | NO_TWIST);
    pub const CODES: usize = 1 << 10;

    #[inline(always)]
    pub fn ply(cell: Cell, twist: Twist) -> Action {
        Action((cell.index() << 4 | twist.index()) as u16)
    }

    #[inline(always)]
    pub fn place(cell: Cell) -> Action {
        Action((cell.index() << 4) as u16 | NO_TWIST)
    }

    #[inline(always)]
    pub fn turn(twist: Twist) -> Action {
        Action(NO_CELL | twist.index() as u16)
    }

    #[inline(always)]
    pub fn cell(self) -> Option<Cell> {
        (self.0 < NO_CELL).then(|| Cell::from_index(usize::from(self.0 >> 4)))
    }

    #[inline(always)]
    pub fn twist(self) -> Option<Twist> {
        Twist::ALL.get(usize::from(self.0 & NO_TWIST)).copied()
    }

    /// This placement with the twist of `other`.
    #[inline(always)]
    fn with_twist_of(self, other: Action) -> Action {
        Action(self.0 & NO_CELL | other.0 & NO_TWIST)
    }

    /// The child that this action leads to.
    #[inline(always)]
    pub fn apply(self, cpu: impl Cpu, node: &Node) -> Node {
        let placed = match self.cell() {
            Some(cell) => node.placed(cpu, cell),
            None => *node,
        };
        match self.twist() {
            Some(twist) => placed.twisted(cpu, twist),
            None => placed,
        }
    }

    pub fn to_move(self) -> Option<Move> {
        self.cell().map(|cell| Move { cell, twist: self.twist() })
    }

    #[inline(always)]
    pub fn mirrored(self, symmetry: Symmetry) -> Action {
        let placement = self.cell().map_or(Action::NONE, |cell| Action::place(symmetry.cell(cell)));
        placement.with_twist_of(
            self.twist().map_or(Action::NONE, |twist| Action::turn(symmetry.twist(twist))),
        )
    }

    /// Ascending codes are the natural order.
    #[inline(always)]
    pub fn code(self) -> u16 {
        self.0 % Action::CODES as u16
    }

    #[inline(always)]
    pub fn from_code(code: u16) -> Action {
        Action(code % Action::CODES as u16)
    }
}

/// `3/8 1R`, `3/8` or `1R`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.to_move(), self.twist()) {
            (Some(mv), _) => mv.fmt(f),
            (None, Some(twist)) => twist.fmt(f),
            (None, None) => Ok(()),
        }
    }
}

impl From<Move> for Action {
    fn from(mv: Move) -> Action {
        mv.twist.map_or(Action::place(mv.cell), |twist| Action::ply(mv.cell, twist))
    }
}

/// A node's score for its mover, and the action that reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Best {
    pub score: Score,
    pub action: Action,
}

impl Best {
    /// Worse than any move.
    pub const NONE: Best = Best::leaf(Score::new(-Score::INFINITY.points()));

    pub const fn leaf(score: Score) -> Best {
        Best { score, action: Action::NONE }
    }

    /// Of equal candidates, the first stays.
    #[inline(always)]
    pub fn consider(&mut self, candidate: Best) {
        if candidate.score > self.score {
            *self = candidate;
        }
    }
}

/// The scores that still matter: above `alpha`, which the mover has elsewhere, and below `beta`,
/// which the opponent can hold it to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Window = Window { alpha: Best::NONE.score, beta: Score::INFINITY };

    /// Asks only whether the score is above `alpha`.
    #[inline(always)]
    pub fn null(alpha: Score) -> Window {
        Window { alpha, beta: alpha + 1 }
    }
}

/// As the other side sees it.
impl Neg for Window {
    type Output = Window;

    #[inline(always)]
    fn neg(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}
