//! The game as the tree searches walk it, in plies or in steps.

use std::fmt;
use std::ops::ControlFlow;

use super::action::Action;
use super::visit::Depth;
use crate::game::{Score, Twist};
use crate::heuristic::{Children, Evaluate};
use crate::simd::{Cpu, Node};

/// What one level of depth is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Ply,
    Step,
}

impl Unit {
    /// The depth that reaches this many plies.
    pub fn depth_of(self, plies: u8) -> Depth {
        if self == Unit::Step { 2 * plies } else { plies }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["ply", "step"][*self as usize])
    }
}

/// A loop over the twists, which may be written out eight times: with the block known, the
/// innermost loop of every search needs half the instructions.
macro_rules! for_each_twist {
    (unrolled if $unrolls:expr, |$twist:ident| $body:block) => {
        if const { $unrolls } {
            for_each_twist!(|$twist| $body, 0 1 2 3 4 5 6 7);
        } else {
            for $twist in Twist::ALL $body
        }
    };
    (|$twist:ident| $body:block, $($index:literal)*) => {
        $({
            let $twist = Twist::ALL[$index];
            $body
        })*
    };
}

#[derive(Clone, Copy)]
pub(super) struct Rules<C, H> {
    pub cpu: C,
    pub heuristic: H,
    pub unit: Unit,
}

impl<C: Cpu, H: Evaluate> Rules<C, H> {
    /// The mover's score, if the game is over or no depth is left.
    #[inline(always)]
    pub fn leaf_score(self, node: &Node, depth: Depth) -> Option<Score> {
        match node.final_score(self.cpu) {
            None if depth == 0 => Some(self.heuristic.evaluate(self.cpu, node)),
            score => score,
        }
    }

    /// Comes before a node is expanded, so that a heuristic can evaluate its children in one batch.
    #[inline(always)]
    pub fn expect_children(self, node: &Node) {
        let children = if self.unit == Unit::Step { Children::Steps } else { Children::Plies };
        self.heuristic.expect(node, children);
    }

    /// What a child is worth to its parent, without any search.
    #[inline(always)]
    pub fn score_of_child(self, child: &Node) -> Score {
        let score = self.leaf_score(child, 0).unwrap_or(Score::TIE);
        if child.twist_pending { score } else { -score }
    }

    /// Whether an action from some other node is one of this node's.
    #[inline(always)]
    pub fn allows(self, node: &Node, action: Action) -> bool {
        let Some(cell) = action.cell() else { return node.twist_pending && action != Action::NONE };
        node.board.empty().contains(cell)
            && !node.twist_pending
            && action.twist().is_none() == self.stops_at(&node.placed(self.cpu, cell))
    }

    /// Whether the position after a placement is a node of the tree.
    #[inline(always)]
    fn stops_at(self, placed: &Node) -> bool {
        self.unit == Unit::Step || placed.mover_has_five(self.cpu)
    }

    /// Visits the children in the order of `sequence`, if there is one.
    #[inline(always)]
    pub fn for_each_child_in(
        self,
        sequence: Option<&[Action]>,
        node: &Node,
        mut visit: impl FnMut(Action, &Node) -> ControlFlow<()>,
    ) {
        let Some(sequence) = sequence else { return self.for_each_child::<false>(node, visit) };
        for &action in sequence {
            if self.allows(node, action) && visit(action, &action.apply(self.cpu, node)).is_break()
            {
                return;
            }
        }
    }

    /// Visits the children in the natural order, until `visit` breaks. `IS_PLAIN` says that this
    /// loop is all that the search does, and so is worth unrolling on any processor.
    #[inline(always)]
    pub fn for_each_child<const IS_PLAIN: bool>(
        self,
        node: &Node,
        mut visit: impl FnMut(Action, &Node) -> ControlFlow<()>,
    ) {
        let cpu = self.cpu;
        if node.twist_pending {
            for twist in Twist::ALL {
                if visit(Action::turn(twist), &node.twisted(cpu, twist)).is_break() {
                    return;
                }
            }
            return;
        }
        for cell in node.board.empty().cells() {
            let placed = node.placed(cpu, cell);
            if self.stops_at(&placed) {
                if visit(Action::place(cell), &placed).is_break() {
                    return;
                }
                continue;
            }
            for_each_twist!(unrolled if H::IS_CHEAP && (IS_PLAIN || C::HAS_VECTORS), |twist| {
                if visit(Action::ply(cell, twist), &placed.twisted(cpu, twist)).is_break() {
                    return;
                }
            });
        }
    }
}
