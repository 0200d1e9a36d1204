//! The tree of the textbook: children in the natural order, and nothing remembered.

use std::ops::ControlFlow::{self, Break};

use super::action::Window;
use super::counters::Meter;
use super::pv::PvTable;
use super::rules::Rules;
use super::tree::{Child, Tree, as_algorithms_see};
use super::visit::{Depth, Ply, Visit};
use crate::game::Score;
use crate::heuristic::Evaluate;
use crate::simd::{Cpu, Node};

pub(super) struct PlainTree<C, H> {
    rules: Rules<C, H>,
    ply: Ply,
    pub meter: Meter,
    pv_table: PvTable,
}

impl<C: Cpu, H: Evaluate> PlainTree<C, H> {
    pub fn new(rules: Rules<C, H>, meter: Meter) -> Self {
        PlainTree { rules, ply: 0, meter, pv_table: PvTable::new() }
    }

    #[inline(always)]
    fn search_children(
        &mut self,
        node: &Node,
        depth: Depth,
        window: Window,
        search: impl FnOnce(&mut Self, &mut Visit) -> Score,
    ) -> Score {
        // A copy stays in registers, whatever else is written.
        let node = &{ *node };
        let mut visit = Visit::new(node, self.ply, depth, as_algorithms_see(node, window));
        if visit.is_root() {
            self.meter.visited(0);
        }
        if self.meter.runs_out() {
            self.meter.scored(1);
            return Score::TIE;
        }
        self.rules.expect_children(node);
        self.ply = visit.ply + 1;
        visit.best.score = search(self, &mut visit);
        self.ply = visit.ply;
        self.meter.expanded(visit.ply, visit.children);
        if visit.is_cut_off() && !self.is_stopped() {
            self.meter.cut_off_after(visit.children);
        }
        if depth == 1 {
            self.meter.scored(visit.children);
            self.pv_table.set(visit.ply, visit.best.action);
        }
        if visit.is_root() && !self.is_stopped() {
            self.pv_table.conclude(visit.best, window);
        }
        as_algorithms_see(node, visit.best.score)
    }
}

impl<C: Cpu, H: Evaluate> Tree for PlainTree<C, H> {
    const IS_PLAIN: bool = true;

    #[inline(always)]
    fn enter(&mut self, _: &Node, _: Depth, _: Window) {}

    #[inline(always)]
    fn leaf_score(&mut self, node: &Node, depth: Depth) -> Option<Score> {
        let score = self.rules.leaf_score(node, depth)?;
        // Those at the horizon are counted together, by their parent.
        if depth > 0 {
            self.meter.scored(1);
        }
        Some(as_algorithms_see(node, score))
    }

    /// The compiler is given a copy for depth 1, in which it can drop the recursion.
    #[inline(always)]
    fn expand(
        &mut self,
        node: &Node,
        depth: Depth,
        window: Window,
        search: impl FnOnce(&mut Self, &mut Visit) -> Score,
    ) -> Score {
        if depth == 1 {
            self.rules.cpu.enter_with(
                self,
                #[inline(always)]
                move |tree| tree.search_children(node, 1, window, search),
            )
        } else {
            self.rules.cpu.enter_with(
                self,
                #[inline(always)]
                move |tree| tree.search_children(node, depth, window, search),
            )
        }
    }

    #[inline(always)]
    fn for_each_child(
        &mut self,
        visit: &mut Visit,
        mut body: impl FnMut(&mut Self, &mut Child) -> ControlFlow<()>,
    ) {
        let has_leaves = visit.depth == 1;
        self.rules.for_each_child::<true>(
            visit.node,
            #[inline(always)]
            |action, node| {
                if !has_leaves {
                    self.pv_table.clear(visit.ply + 1);
                }
                let mut child = Child::new(node, visit);
                let flow = body(self, &mut child);
                visit.children += 1;
                if !has_leaves && self.is_stopped() {
                    return Break(());
                }
                if child.score_if_best().is_some() {
                    visit.best.action = action;
                    if !has_leaves {
                        self.pv_table.extend(visit.ply, action);
                    }
                }
                flow
            },
        );
    }

    #[inline(always)]
    fn is_stopped(&self) -> bool {
        self.meter.is_stopped()
    }

    fn records(&mut self) -> (&mut Meter, &mut PvTable) {
        (&mut self.meter, &mut self.pv_table)
    }
}
