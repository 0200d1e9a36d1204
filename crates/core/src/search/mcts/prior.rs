//! PUCT: a heuristic says which moves deserve games before any have been played.
//!
//! UCT tries all of a node's moves once before it tries any twice. Here they join the tree in the
//! heuristic's order, each only when its share of the prior outbids those already there. Shares go
//! by rank and not by points, so that one set of constants suits a heuristic of any scale.

use std::cmp::Reverse;

use super::tree::TreeNode;
use crate::game::{Move, Position};
use crate::heuristic::{Children, Evaluate, Evaluator};
use crate::search::lookahead::{MOST_MOVES, for_each_move, rating};
use crate::simd::{Cpu, Node};

#[derive(Clone)]
pub(crate) struct Prior {
    heuristic: Evaluator,
    /// By rank, from the best move. They add up to 1.
    shares: Vec<f32>,
    /// How much worse than its parent's mean an untried move is assumed to be.
    doubt: f32,
}

impl Prior {
    /// The share of the `n`th move falls as `n` to the power of `-decay`.
    pub fn new(heuristic: Evaluator, decay: f32, doubt: f32) -> Prior {
        let sizes = (1..=MOST_MOVES).map(|rank| libm::powf(rank as f32, -decay));
        let total: f32 = sizes.clone().sum();
        Prior { heuristic, shares: sizes.map(|size| size / total).collect(), doubt }
    }

    /// What is added to the mean of the move of this rank, per unit of `exploration`.
    #[inline(always)]
    pub(super) fn bonus(&self, parent: &TreeNode, rank: u16, games: u32) -> f32 {
        self.shares[usize::from(rank)] * (parent.results.games as f32).sqrt() / (1 + games) as f32
    }

    /// The mean that stands in for the results of a move that has none.
    #[inline(always)]
    pub(super) fn untried_mean(&self, parent: &TreeNode) -> f32 {
        1.0 - parent.results.mean() - self.doubt
    }

    /// The best move that the parent has not tried, and how many moves it has in all. Rating them
    /// anew each time costs one pass a round, and saves keeping a list in every node.
    #[inline(always)]
    pub(super) fn next_move(
        &self,
        cpu: impl Cpu,
        root: &Position,
        parent: &TreeNode,
        node: &Node,
    ) -> (Move, usize) {
        let heuristic = self.heuristic.rooted_at(root);
        heuristic.expect(node, Children::Plies);
        let mut ranked = Vec::with_capacity(MOST_MOVES);
        for_each_move(
            cpu,
            node,
            #[inline(always)]
            |mv, child| {
                let among_equals = (ranked.len() + usize::from(parent.first_move)) % MOST_MOVES;
                ranked.push(((Reverse(rating(cpu, heuristic, child)), among_equals as u16), mv));
            },
        );
        let rank = usize::from(parent.child_count);
        ranked.select_nth_unstable_by_key(rank, |&(order, _)| order);
        (ranked[rank].1, ranked.len())
    }
}
