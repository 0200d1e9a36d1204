//! Minimax: look at every line of play to a fixed depth, and assume that both sides pick their best.
//!
//! Scores are always for the side to move, so both sides maximise, and a child's score changes
//! sign on its way up (the *negamax* form). With `b` moves in a position and depth `d`, the search
//! reaches about `bᵈ` leaves, and holds only the `d` nodes of the current line.

use std::ops::ControlFlow::Continue;

use super::action::Best;
use super::counters::Meter;
use super::tree::Tree;
use crate::simd::Node;

/// The exact score of `node` at this depth, and the first action that reaches it.
#[inline(always)]
#[rustfmt::skip]
pub(super) fn minimax(tree: impl Tree, node: &Node, depth: u8, meter: &mut Meter) -> Best {
    if let Some(score) = tree.leaf_score(node, depth) {
        return Best::leaf(score);
    }
    tree.expand(depth, #[inline(always)] move |depth| {
        let mut best = Best::NONE;
        if meter.runs_out() {
            return best;
        }
        let children = tree.for_each_child(node, #[inline(always)] |action, child| {
            let reply = minimax(tree, child, depth - 1, meter);
            meter.unless_stopped()?;
            best.consider(tree.back_up(action, child, reply));
            Continue(())
        });
        meter.expanded(depth, children);
        best
    })
}
