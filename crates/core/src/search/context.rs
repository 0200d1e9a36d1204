//! What the techniques of one search may use.

use super::action::{Action, Window};
use super::counters::Meter;
use super::observer::{NodeEntry, NodeExit, Observer, Reason};
use super::rules::Rules;
use super::table::TranspositionTable;
use super::visit::Depth;
use crate::game::Score;
use crate::heuristic::Evaluate;
use crate::simd::{Cpu, Node};

pub(super) struct Context<'a, C, H> {
    pub rules: Rules<C, H>,
    pub meter: Meter,
    pub table: Option<&'a TranspositionTable>,
    /// A search that only looks for the rest of a line must leave no trace.
    pub may_store: bool,
    pub observer: Option<&'a mut dyn Observer>,
}

/// These take scores for the node's mover. After a placement that wins, that is still the winner,
/// while an observer has the other side to move.
impl<C: Cpu, H: Evaluate> Context<'_, C, H> {
    #[inline(always)]
    pub fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    #[cold]
    #[inline(never)]
    pub fn show_entry(&mut self, action: Action, node: Node, depth: Depth, window: Window) {
        let (node, window) =
            if has_just_won(&node) { (node.passed(), -window) } else { (node, window) };
        let Node { board, twist_pending, .. } = node;
        if let Some(observer) = &mut self.observer {
            observer.enter(NodeEntry { action, board, twist_pending, depth, window });
        }
    }

    #[cold]
    #[inline(never)]
    pub fn show_exit(&mut self, node: Node, score: Score, reason: Reason, skipped: &[Action]) {
        let score = if has_just_won(&node) { -score } else { score };
        if let Some(observer) = &mut self.observer {
            observer.leave(NodeExit { score, reason, skipped });
        }
    }

    #[cold]
    #[inline(never)]
    pub fn show_leaf(&mut self, node: Node, score: Score) {
        let is_over = node.final_score(self.rules.cpu).is_some();
        let reason = if is_over { Reason::GameOver } else { Reason::Horizon };
        self.show_exit(node, score, reason, &[]);
    }
}

fn has_just_won(node: &Node) -> bool {
    node.twist_pending && node.board.mover.has_five()
}
