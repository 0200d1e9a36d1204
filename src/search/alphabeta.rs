//! Alpha-beta: minimax that stops looking at a position once it cannot matter.
//!
//! `alpha` is the score that the mover can already get by another line, and `beta` is the most that
//! the opponent will allow, because it has another line too. When a move lifts alpha to beta, the
//! opponent will never let this position arise, and its other moves are skipped: a *cutoff*.
//!
//! The answer is minimax's. With the best move always tried first, the leaves fall from `bᵈ` to
//! about `b^(d/2)`, which doubles the depth in reach; with the worst order nothing is saved.

use std::ops::ControlFlow::{Break, Continue};

use super::action::{Best, Window};
use super::counters::Meter;
use super::tree::Tree;
use crate::simd::Node;

/// The score of `node` at this depth, and the first action that reaches it.
///
/// A score inside the window is exact. At or below alpha, the true score is no higher; at or above
/// beta, it is no lower.
#[inline(always)]
#[rustfmt::skip]
pub(super) fn alphabeta(
    tree: impl Tree,
    node: &Node,
    depth: u8,
    mut window: Window,
    meter: &mut Meter,
) -> Best {
    if let Some(score) = tree.leaf_score(node, depth) {
        return Best::leaf(score);
    }
    tree.expand(depth, #[inline(always)] move |depth| {
        let mut best = Best::NONE;
        if meter.runs_out() {
            return best;
        }
        let children = tree.for_each_child(node, #[inline(always)] |action, child| {
            let reply = alphabeta(tree, child, depth - 1, tree.hand_down(window, child), meter);
            meter.unless_stopped()?;
            best.consider(tree.back_up(action, child, reply));
            window.raise(best.score);
            if window.is_closed() { Break(()) } else { Continue(()) }
        });
        meter.expanded(depth, children);
        if window.is_closed() {
            meter.cut_off_after(children);
        }
        best
    })
}
