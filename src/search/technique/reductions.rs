//! Late-move reductions: with a good order, a late move is seldom the best. It is searched less deeply
//! first, and in full only if that does not refute it.

use anyhow::Result;

use super::hooks::{Circumstances, Probe, Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::context::Context;
use crate::search::observer::Shortcut;
use crate::search::settings::Settings;
use crate::search::visit::{Depth, Visit};
use crate::simd::Cpu;

const REFUTED_SOONER: Shortcut = Shortcut {
    name: "reduction_held",
    explanation: "A shallower search already refutes the late move that led here.",
};

#[derive(Clone)]
pub(super) struct Reductions {
    after: u16,
    plies: Depth,
}

impl Technique for Reductions {
    fn check(settings: &mut Settings, given: &Circumstances) -> Result<()> {
        given.require_pruning_in_plies(settings, "reductions")
    }

    fn start(start: &Start) -> Option<Reductions> {
        let after = start.settings.number("reductions_after");
        Some(Reductions { after, plies: start.settings.number("reductions_plies") })
    }

    #[inline(always)]
    fn probe(
        &mut self,
        visit: &Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
        probes: &mut Vec<Probe>,
    ) {
        if visit.elder_siblings >= self.after && visit.depth > self.plies {
            let depth = visit.depth - self.plies;
            probes.push(Probe { passes: false, depth, shortcut: &REFUTED_SOONER });
            context.meter.tally("reduction_try", 1);
        }
    }
}
