//! Late-move reductions: with a good order, a late move is seldom the best. It is searched less deeply
//! first, and in full only if that does not refute it.

use anyhow::Result;

use super::Settings;
use super::hooks::{ConfigContext, Probe, Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::context::Context;
use crate::search::observer::Shortcut;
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
    growth: f32,
}

impl Technique for Reductions {
    const CAN_BE_TRACED: bool = false;

    fn check(_: &mut Settings, context: &ConfigContext) -> Result<()> {
        context.require_pruning_in_plies()
    }

    fn start(start: &Start) -> Option<Reductions> {
        let after = start.settings.reductions_after;
        let growth = f32::from(start.settings.reductions_growth) / 100.0;
        Some(Reductions { after, plies: start.settings.reductions_plies, growth })
    }

    #[inline(always)]
    fn probe(
        &mut self,
        visit: &Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
        probes: &mut Vec<Probe>,
    ) {
        if visit.move_index < self.after || visit.depth <= self.plies {
            return;
        }
        let lateness =
            libm::logf(f32::from(visit.depth + 1)) * libm::logf(f32::from(visit.move_index + 1));
        let extra = (self.growth * (0.5 + lateness)) as Depth;
        let depth = (visit.depth - self.plies).saturating_sub(extra).max(1);
        if depth < visit.depth {
            probes.push(Probe { passes: false, depth, shortcut: &REFUTED_SOONER });
            context.meter.tally("reduction_try", 1);
        }
    }
}
