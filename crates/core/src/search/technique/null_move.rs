//! The null move: a stone and a twist are nearly always better than nothing. So if a shallow search
//! says that even passing would reach beta, some real move surely does.

use anyhow::Result;

use super::Settings;
use super::hooks::{ConfigContext, Probe, Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::context::Context;
use crate::search::observer::Shortcut;
use crate::search::visit::{Depth, Visit};
use crate::simd::Cpu;

const PASS_REACHES_BETA: Shortcut =
    Shortcut { name: "null_move_cutoff", explanation: "Even passing would reach beta here." };

#[derive(Clone)]
pub(super) struct NullMove {
    reduction: Depth,
}

impl Technique for NullMove {
    const CAN_BE_TRACED: bool = false;

    fn check(_: &mut Settings, context: &ConfigContext) -> Result<()> {
        context.require_pruning_in_plies()
    }

    fn start(start: &Start) -> Option<NullMove> {
        Some(NullMove { reduction: start.settings.null_move_reduction })
    }

    #[inline(always)]
    fn probe(
        &mut self,
        visit: &Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
        probes: &mut Vec<Probe>,
    ) {
        // A root and a probe have no move before them, so nobody passes twice in a row.
        if visit.action != Action::NONE && visit.depth >= 2 && !visit.window.beta.is_decisive() {
            let depth = (visit.depth - 1).saturating_sub(self.reduction);
            probes.push(Probe { passes: true, depth, shortcut: &PASS_REACHES_BETA });
            context.meter.tally("null_move_try", 1);
        }
    }
}
