//! Heuristics, which estimate the value of an unfinished position.

mod custom;
mod file;
mod lines;
pub mod network;
mod pattern;
mod rooted;
mod siblings;
mod term;
mod terms;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use custom::{Heuristic, register_heuristic};
pub(crate) use file::Loaded;
pub(crate) use lines::ByteLines;
pub use network::Network;
pub(crate) use rooted::RootedEvaluator;
pub(crate) use siblings::Children;
pub use terms::Terms;
pub(crate) use terms::Weight;

use crate::game::{Cell, Position, Score, Stones};
use crate::simd::{Cpu, Node, Portable};

/// What a search needs from a heuristic. Values are for the side to move.
pub(crate) trait Evaluate: Copy {
    /// Whether it costs so little that the loops around it are worth unrolling, at the price of
    /// more code.
    const IS_CHEAP: bool = false;

    fn evaluate(self, cpu: impl Cpu, node: &Node) -> Score;

    /// Says that children of this node may be evaluated next.
    #[inline(always)]
    fn expect(self, _parent: &Node, _children: Children) {}

    /// Calls `visit` with the mover's score after one more stone on each empty cell. No such stone
    /// may end the game. The score may overlook that the other side then wins at once.
    #[inline(always)]
    fn rate_placements(self, cpu: impl Cpu, node: &Node, visit: impl FnMut(Cell, Score)) {
        rate_one_by_one(self, cpu, node, visit);
    }

    /// Whether [`Self::best_placement`] and [`Self::placements_above`] are both fast. They require
    /// that no stone of the mover's makes five.
    #[inline(always)]
    fn has_fast_placements(self) -> bool {
        false
    }

    /// The mover's best score after one more stone on one of `cells`, and the cell for it.
    #[inline(always)]
    fn best_placement(self, _cpu: impl Cpu, _node: &Node, _cells: Stones) -> Option<(Score, Cell)> {
        None
    }

    /// A superset of the empty cells on which one more stone gives the mover more than `score`.
    #[inline(always)]
    fn placements_above(self, _cpu: impl Cpu, node: &Node, _score: Score) -> Stones {
        node.board.empty()
    }
}

#[inline(always)]
fn rate_one_by_one(
    heuristic: impl Evaluate,
    cpu: impl Cpu,
    node: &Node,
    mut visit: impl FnMut(Cell, Score),
) {
    heuristic.expect(node, Children::Placements);
    for cell in node.board.empty().cells() {
        visit(cell, -heuristic.evaluate(cpu, &node.placed(cpu, cell).passed()));
    }
}

/// Any heuristic, loaded and ready.
#[derive(Clone)]
pub enum Evaluator {
    /// Small line weights and nothing else. The searches are compiled separately for this case.
    Lines(ByteLines),
    Terms(Arc<Terms>),
    Network(Arc<Network>),
    Custom(Arc<dyn Heuristic>),
}

/// What one part of a heuristic adds to a value.
pub struct Contribution {
    pub name: String,
    /// The mover's count less the opponent's, and its weight, for a term that counts something.
    pub count_and_weight: Option<(i32, i32)>,
    pub points: i32,
}

impl Evaluator {
    pub fn from_terms(terms: Terms) -> Evaluator {
        terms.as_lines().map_or_else(|| Evaluator::Terms(Arc::new(terms)), Evaluator::Lines)
    }

    pub fn rooted_at(&self, root: &Position) -> RootedEvaluator<'_> {
        RootedEvaluator::new(self, root)
    }

    /// The value of an unfinished position.
    pub fn value(&self, position: &Position) -> i32 {
        self.rooted_at(position).evaluate(Portable, &Node::new(Portable, position.board())).points()
    }

    /// Whether the eight images of a position always have the same value.
    pub fn is_symmetric(&self) -> bool {
        match self {
            Evaluator::Lines(_) | Evaluator::Network(_) => true,
            Evaluator::Terms(terms) => terms.is_symmetric(),
            Evaluator::Custom(heuristic) => heuristic.is_symmetric(),
        }
    }

    /// The weights, for a heuristic that is a weighted sum.
    pub fn terms(&self) -> Option<Terms> {
        match self {
            Evaluator::Lines(lines) => Some(Terms::of_lines(lines.weights())),
            Evaluator::Terms(terms) => Some(Terms::clone(terms)),
            Evaluator::Network(_) | Evaluator::Custom(_) => None,
        }
    }

    /// The parts that add up to [`Evaluator::value`].
    pub fn explain(&self, position: &Position) -> Vec<Contribution> {
        let node = Node::new(Portable, position.board());
        match (self, self.terms()) {
            (Evaluator::Network(network), _) => network.explain(&node),
            (_, Some(terms)) => terms.explain(&node),
            (_, None) => {
                vec![Contribution {
                    name: "custom".into(),
                    count_and_weight: None,
                    points: self.value(position),
                }]
            }
        }
    }
}
