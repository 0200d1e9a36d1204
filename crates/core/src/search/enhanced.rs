//! The tree with the techniques, which an observer can watch.
//!
//! It knows none of them by name. With all of them off it is the plain tree, only slower.

use std::ops::ControlFlow;

use super::action::{Action, Best, Window};
use super::algorithm::alphabeta;
use super::context::Context;
use super::counters::Meter;
use super::observer::Reason;
use super::picker::Picker;
use super::pv::PvTable;
use super::technique::{Probe, Searcher, Technique, Techniques};
use super::tree::{Child, Tree, as_algorithms_see};
use super::visit::{Depth, Ply, Visit};
use crate::game::Score;
use crate::heuristic::Evaluate;
use crate::simd::{Cpu, Node};

pub(super) struct EnhancedTree<'a, C, H> {
    pub context: Context<'a, C, H>,
    pub pv_table: PvTable,
    /// Of the node that is entered next.
    pub ply: Ply,
    techniques: Techniques,
    picker: Picker<'a>,
    /// The action that leads to that node, and how many of its siblings came before.
    arrival: (Action, u16),
    /// Its parent will count it. That is not so for a root, or a second search of a child.
    is_counted: bool,
}

impl<'a, C: Cpu, H: Evaluate> EnhancedTree<'a, C, H> {
    pub fn new(context: Context<'a, C, H>, techniques: Techniques, picker: Picker<'a>) -> Self {
        let (pv_table, arrival) = (PvTable::new(), (Action::NONE, 0));
        EnhancedTree { context, pv_table, ply: 0, techniques, picker, arrival, is_counted: false }
    }

    /// Lets the techniques see a node before its loop, and tells whether they have answered it.
    #[inline(always)]
    fn is_answered(&mut self, visit: &mut Visit) -> bool {
        let reason = if let Some(reason) = self.techniques.bound(visit) {
            self.context.meter.scored(1);
            reason
        } else if self.context.meter.runs_out() {
            self.context.meter.scored(1);
            Reason::Stopped
        } else if let Some(reason) = self.techniques.open(visit, &mut self.context) {
            reason
        } else {
            return false;
        };
        self.pv_table.set(visit.ply, visit.best.action);
        if !self.is_stopped() {
            self.techniques.learn(visit, &mut self.context);
        }
        // A technique that searches the children itself also says how that ended.
        if self.context.is_observed() && visit.children == 0 {
            self.context.show_exit(*visit.node, visit.best.score, reason, &[]);
        }
        true
    }

    /// All that comes before a node's loop, as one function that every algorithm shares.
    #[inline(always)]
    fn needs_loop(&mut self, visit: &mut Visit, techniques_have_seen_it: bool) -> bool {
        self.context.rules.cpu.enter_with(
            self,
            #[inline(always)]
            |tree| {
                if !techniques_have_seen_it && tree.is_answered(visit) {
                    return false;
                }
                let mut probes = Vec::new();
                tree.techniques.probe(visit, &mut tree.context, &mut probes);
                if !probes.is_empty() && tree.is_answered_by_probes(visit, &probes) {
                    return false;
                }
                tree.picker.check_favourites(visit, tree.context.rules);
                if !tree.picker.scan_leaves(visit, &mut tree.techniques, &mut tree.context) {
                    return true;
                }
                tree.pv_table.set(visit.ply, visit.best.action);
                tree.close(visit);
                false
            },
        )
    }

    /// Searches each probe, and takes the first that reaches beta.
    #[inline(never)]
    fn is_answered_by_probes(&mut self, visit: &mut Visit, probes: &[Probe]) -> bool {
        let beta = visit.window.beta;
        for &Probe { passes, depth, shortcut } in probes {
            (self.ply, self.arrival) = (visit.ply + Ply::from(passes), (Action::NONE, 0));
            let score = match passes {
                true => -self.test(&visit.node.passed(), depth, -Window::null(beta - 1)),
                false => self.test(visit.node, depth, Window::null(beta - 1)),
            };
            self.resume(visit);
            if score >= beta && !self.is_stopped() {
                // A win after a pass is no win.
                visit.best = Best::leaf(if passes && score.is_decisive() { beta } else { score });
                self.context.meter.expanded(visit.ply, 0);
                self.context.meter.tally(shortcut.name, 1);
                self.pv_table.clear(visit.ply);
                // A shallower search of this very node has stored its own result, at its own depth.
                visit.image = visit.image.filter(|_| passes);
                self.techniques.learn(visit, &mut self.context);
                return true;
            }
        }
        false
    }

    /// A search that is none of the algorithm's own.
    #[inline(never)]
    pub fn test(&mut self, node: &Node, depth: Depth, window: Window) -> Score {
        alphabeta(self, node, depth, window.alpha, window.beta)
    }

    #[inline(always)]
    fn is_refuted(&mut self, visit: &mut Visit, action: Action) -> bool {
        Techniques::refutes(self, |tree| &mut tree.techniques, visit, action)
    }

    /// Comes back to a node from below it, where it may be searched again.
    #[inline(always)]
    fn resume(&mut self, visit: &Visit) {
        (self.ply, self.arrival) = (visit.ply, (visit.action, visit.move_index));
    }

    /// Ends a visit whose children were searched.
    #[inline(always)]
    fn close(&mut self, visit: &mut Visit) -> Reason {
        self.context.meter.expanded(visit.ply, visit.children);
        if self.is_stopped() {
            return Reason::Stopped;
        }
        let has_left_some_out = visit.floor != Best::NONE.score;
        let mut reason =
            if has_left_some_out { Reason::RestRefuted } else { Reason::AllMovesSearched };
        if visit.is_cut_off() {
            self.context.meter.cut_off_after(visit.children);
            (reason, visit.has_good_move) = (Reason::Cutoff, true);
        }
        self.techniques.learn(visit, &mut self.context);
        reason
    }

    #[inline(always)]
    fn run_loop(
        &mut self,
        visit: &mut Visit,
        asked: Window,
        search: impl FnOnce(&mut Self, &mut Visit) -> Score,
    ) {
        self.ply = visit.ply + 1;
        let score = search(self, visit);
        self.resume(visit);
        // After a stop, only the children that were finished count.
        if !self.is_stopped() {
            visit.best.score = score.max(visit.floor);
        }
        let reason = self.close(visit);
        if visit.is_root() {
            self.pv_table.conclude(visit.best, asked);
        }
        if self.context.is_observed() {
            let skipped =
                if reason == Reason::Cutoff { self.untried_moves(visit) } else { Vec::new() };
            self.context.show_exit(*visit.node, visit.best.score, reason, &skipped);
        }
    }

    #[cold]
    #[inline(never)]
    fn show_entry(&mut self, node: Node, depth: Depth, window: Window) {
        let window =
            self.techniques.shown_window(&node, self.ply, as_algorithms_see(&node, window));
        self.context.show_entry(self.arrival.0, node, depth, window);
    }

    /// Runs the picker to its end on copies, so that being watched changes no search.
    #[cold]
    #[inline(never)]
    fn untried_moves(&mut self, visit: &mut Visit) -> Vec<Action> {
        let (mut picker, mut techniques) = (self.picker.clone(), self.techniques.clone());
        let (meter, searched) = (self.context.meter.clone(), visit.children);
        let mut untried = Vec::new();
        while let Some(action) = picker.next(visit, &mut techniques, &mut self.context) {
            untried.push(action);
            visit.children += 1;
        }
        (self.context.meter, visit.children) = (meter, searched);
        untried
    }
}

impl<'a, C: Cpu, H: Evaluate> Searcher<'a> for EnhancedTree<'a, C, H> {
    type Cpu = C;
    type Heuristic = H;

    #[inline(always)]
    fn context(&mut self) -> &mut Context<'a, C, H> {
        &mut self.context
    }

    #[inline(always)]
    fn search_grandchild(
        &mut self,
        visit: &Visit,
        last: Action,
        node: &Node,
        depth: Depth,
        window: Window,
    ) -> Score {
        (self.ply, self.arrival) = (visit.ply + 2, (last, 0));
        let score = self.test(node, depth, window);
        self.ply = visit.ply + 1;
        score
    }
}

impl<C: Cpu, H: Evaluate> Tree for EnhancedTree<'_, C, H> {
    const IS_PLAIN: bool = false;

    #[inline(always)]
    fn enter(&mut self, node: &Node, depth: Depth, window: Window) {
        if !std::mem::take(&mut self.is_counted) {
            self.context.meter.visited(self.ply);
        }
        if self.context.is_observed() {
            self.show_entry(*node, depth, window);
        }
    }

    #[inline(always)]
    fn leaf_score(&mut self, node: &Node, depth: Depth) -> Option<Score> {
        if depth == 0 && self.techniques.extends(node, self.ply, self.context.rules) {
            return None;
        }
        let score = self.context.rules.leaf_score(node, depth)?;
        self.context.meter.scored(1);
        self.pv_table.clear(self.ply);
        if self.context.is_observed() {
            self.context.show_leaf(*node, score);
        }
        Some(as_algorithms_see(node, score))
    }

    #[inline(always)]
    fn expand(
        &mut self,
        node: &Node,
        depth: Depth,
        window: Window,
        search: impl FnOnce(&mut Self, &mut Visit) -> Score,
    ) -> Score {
        self.context.rules.expect_children(node);
        let visit = Visit::new(node, self.ply, depth, as_algorithms_see(node, window));
        let visit = Visit { action: self.arrival.0, move_index: self.arrival.1, ..visit };
        // Most nodes are just above the leaves and are answered at once, so they are spared a call.
        let is_frontier = const { H::IS_CHEAP && C::HAS_VECTORS } && depth == 1;
        let mut frontier = Visit { depth: 1, ..visit };
        if const { H::IS_CHEAP && C::HAS_VECTORS } && is_frontier && self.is_answered(&mut frontier)
        {
            return as_algorithms_see(node, frontier.best.score);
        }
        let visit = &mut if is_frontier { frontier } else { visit };
        if self.needs_loop(visit, is_frontier) {
            self.context.rules.cpu.enter_with(
                self,
                #[inline(always)]
                |tree| tree.run_loop(visit, window, search),
            );
        }
        as_algorithms_see(node, visit.best.score)
    }

    #[inline(always)]
    fn for_each_child(
        &mut self,
        visit: &mut Visit,
        mut body: impl FnMut(&mut Self, &mut Child) -> ControlFlow<()>,
    ) {
        while let Some(action) = self.picker.next(visit, &mut self.techniques, &mut self.context) {
            if self.is_refuted(visit, action) {
                continue;
            }
            let node = action.apply(self.context.rules.cpu, visit.node);
            (self.arrival, self.is_counted) = ((action, visit.children as u16), true);
            let mut child = Child::new(&node, visit);
            let flow = body(self, &mut child);
            visit.children += 1;
            if self.is_stopped() {
                // The root is the last to come here.
                self.pv_table.cut_short = action;
                break;
            }
            if let Some(score) = child.score_if_best() {
                visit.best = Best { score, action };
                self.pv_table.extend(visit.ply, action);
            }
            if flow.is_break() {
                break;
            }
        }
    }

    #[inline(always)]
    fn is_stopped(&self) -> bool {
        self.context.meter.is_stopped()
    }

    fn records(&mut self) -> (&mut Meter, &mut PvTable) {
        (&mut self.context.meter, &mut self.pv_table)
    }
}
