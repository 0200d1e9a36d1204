//! The game tree that the exact searches walk, in plies or in steps.

use std::ops::ControlFlow;

use super::action::{Action, Best, Window};
use crate::game::{Score, Twist};
use crate::heuristic::Evaluate;
use crate::simd::{Cpu, Node};

/// A loop over the twists, written out eight times: with the block known, the innermost loop of
/// every search needs half the instructions.
macro_rules! for_each_twist {
    (|$twist:ident| $body:block) => {
        for_each_twist!(|$twist| $body, 0 1 2 3 4 5 6 7)
    };
    (|$twist:ident| $body:block, $($index:literal)*) => {
        $({
            let $twist = Twist::ALL[$index];
            $body
        })*
    };
}

/// What a search needs to know about the game.
pub(super) trait Tree: Copy {
    /// Whether the position between a placement and its twist is a node too.
    const IN_STEPS: bool;

    fn cpu(self) -> impl Cpu;

    fn heuristic(self) -> impl Evaluate;

    /// The mover's score, if the game is over or no depth is left.
    #[inline(always)]
    fn leaf_score(self, node: &Node, depth: u8) -> Option<Score> {
        match node.final_score(self.cpu()) {
            None if depth == 0 => Some(self.heuristic().evaluate(self.cpu(), node)),
            score => score,
        }
    }

    /// Visits the children in the natural order until `visit` breaks, and returns how many it saw.
    #[inline(always)]
    fn for_each_child(
        self,
        node: &Node,
        mut visit: impl FnMut(Action, &Node) -> ControlFlow<()>,
    ) -> usize {
        let cpu = self.cpu();
        let mut seen = 0;
        if Self::IN_STEPS && node.twist_pending {
            for twist in Twist::ALL {
                seen += 1;
                if visit(Action::turn(twist), &node.twisted(cpu, twist)).is_break() {
                    break;
                }
            }
            return seen;
        }
        for cell in node.board.empty().cells() {
            let placed = node.placed(cpu, cell);
            if Self::IN_STEPS || placed.mover_has_five(cpu) {
                seen += 1;
                if visit(Action::place(cell), &placed).is_break() {
                    return seen;
                }
                continue;
            }
            for_each_twist!(|twist| {
                seen += 1;
                if visit(Action::ply(cell, twist), &placed.twisted(cpu, twist)).is_break() {
                    return seen;
                }
            });
        }
        seen
    }

    /// A child's result as its parent sees it: what is good for the other side is bad for this one.
    #[inline(always)]
    fn back_up(self, action: Action, child: &Node, reply: Best) -> Best {
        if child.twist_pending {
            Best { score: reply.score, action: action.with_twist_of(reply.action) }
        } else {
            Best { score: -reply.score, action }
        }
    }

    /// [`Tree::back_up`] for a child that is scored without any search.
    #[inline(always)]
    fn back_up_leaf(self, action: Action, child: &Node) -> Best {
        self.back_up(action, child, Best::leaf(self.leaf_score(child, 0).unwrap_or(Score::TIE)))
    }

    /// The parent's window as a child sees it.
    #[inline(always)]
    fn hand_down(self, window: Window, child: &Node) -> Window {
        if child.twist_pending { window } else { window.negated() }
    }

    /// Runs the expansion of a node. Nearly all nodes are leaves, so the compiler is given a copy
    /// for depth 1 in which it can drop the recursion and keep everything in registers.
    #[inline(always)]
    fn expand(self, depth: u8, expansion: impl FnOnce(u8) -> Best) -> Best {
        if depth == 1 {
            self.cpu().enter(
                #[inline(always)]
                move || expansion(1),
            )
        } else {
            self.cpu().enter(
                #[inline(always)]
                move || expansion(depth),
            )
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct GameTree<C, H, const IN_STEPS: bool> {
    pub cpu: C,
    pub heuristic: H,
}

impl<C: Cpu, H: Evaluate, const IN_STEPS: bool> Tree for GameTree<C, H, IN_STEPS> {
    const IN_STEPS: bool = IN_STEPS;

    #[inline(always)]
    fn cpu(self) -> impl Cpu {
        self.cpu
    }

    #[inline(always)]
    fn heuristic(self) -> impl Evaluate {
        self.heuristic
    }
}
