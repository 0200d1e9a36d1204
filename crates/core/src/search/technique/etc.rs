//! Enhanced transposition cutoffs: before any move is searched, the table may know one that cuts off.

use std::ops::ControlFlow::{Break, Continue};

use anyhow::Result;

use super::Settings;
use super::hooks::{ConfigContext, Start, Technique};
use super::{hash, symmetry};
use crate::game::Score;
use crate::heuristic::Evaluate;
use crate::search::action::Best;
use crate::search::context::Context;
use crate::search::observer::{Reason, Shortcut};
use crate::search::table::Bound;
use crate::search::visit::{Depth, Visit};
use crate::simd::{Cpu, Node};

const CHILD_REMEMBERED: Shortcut = Shortcut {
    name: "etc_cutoff",
    explanation: "The table knows that one of the moves here reaches beta, so none is searched.",
};

#[derive(Clone)]
pub(super) struct TranspositionCutoffs {
    least_depth: Depth,
    shares_entries: bool,
}

impl Technique for TranspositionCutoffs {
    fn check(settings: &mut Settings, context: &ConfigContext) -> Result<()> {
        context.require_table(settings)
    }

    fn start(start: &Start) -> Option<TranspositionCutoffs> {
        let least_depth = start.settings.etc_depth;
        Some(TranspositionCutoffs { least_depth, shares_entries: symmetry::shares_entries(start) })
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if visit.depth < self.least_depth || visit.is_root() {
            return None;
        }
        let (node, depth, beta) = (*visit.node, visit.depth, visit.window.beta);
        let cpu = context.rules.cpu;
        visit.best = cpu.enter(
            #[inline(always)]
            || self.refutation(&node, depth, beta, context),
        )?;
        context.meter.answered_by_table();
        context.meter.tally(CHILD_REMEMBERED.name, 1);
        Some(Reason::Technique(&CHILD_REMEMBERED))
    }
}

impl TranspositionCutoffs {
    #[inline(always)]
    fn refutation(
        &self,
        node: &Node,
        depth: Depth,
        beta: Score,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Best> {
        let (table, mut found) = (context.table?, None);
        context.rules.for_each_child::<false>(
            node,
            #[inline(always)]
            |action, child| {
                let image =
                    if self.shares_entries { Some(child.board.canonical_key()) } else { None };
                if let Some(entry) = context.meter.probe(table, hash::key_of(child, image).0) {
                    let (score, useless) = match child.twist_pending {
                        true => (entry.best.score, Bound::AtMost),
                        false => (-entry.best.score, Bound::AtLeast),
                    };
                    if entry.depth == depth - 1 && entry.bound != useless && score >= beta {
                        found = Some(Best { score, action });
                        return Break(());
                    }
                }
                Continue(())
            },
        );
        found
    }
}
