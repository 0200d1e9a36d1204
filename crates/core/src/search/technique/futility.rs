//! Futility pruning: near the leaves, a few moves cannot change the heuristic's value by much. A node
//! whose value lies far outside the window is taken at that value.

use anyhow::Result;

use super::Settings;
use super::hooks::{ConfigContext, Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Best;
use crate::search::context::Context;
use crate::search::observer::{Reason, Shortcut};
use crate::search::rules::Rules;
use crate::search::settings::PerDepth;
use crate::search::visit::{Depth, Visit};
use crate::simd::Cpu;

const FAR_OUTSIDE: Shortcut = Shortcut {
    name: "futile",
    explanation: "The heuristic's value lies so far outside the window that it is taken on trust.",
};

#[derive(Clone)]
pub(super) struct Futility {
    most_depth: Depth,
    margin: PerDepth,
    spares_threats: bool,
}

impl Technique for Futility {
    fn check(_: &mut Settings, context: &ConfigContext) -> Result<()> {
        context.require_pruning_in_plies()
    }

    fn start(start: &Start) -> Option<Futility> {
        let most_depth = start.settings.futility_depth;
        let margin = PerDepth {
            base: start.settings.futility_base,
            per_ply: start.settings.futility_margin,
        };
        Some(Futility { most_depth, margin, spares_threats: start.settings.futility_guard })
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if visit.depth > self.most_depth || visit.is_root() {
            return None;
        }
        let (Rules { cpu, heuristic, .. }, node) = (context.rules, *visit.node);
        let (standing, margin) = (heuristic.evaluate(cpu, &node), self.margin.at(visit.depth));
        // No margin covers a win, so the side that is behind must not have one at hand.
        let behind = match standing {
            _ if standing - margin >= visit.window.beta && !visit.window.beta.is_decisive() => {
                node.passed()
            }
            _ if standing + margin <= visit.window.alpha && !visit.window.alpha.is_decisive() => {
                node
            }
            _ => return None,
        };
        if self.spares_threats && behind.wins_in_one_out_of_line(cpu) {
            return None;
        }
        visit.best = Best::leaf(standing);
        context.meter.scored(1);
        context.meter.tally(FAR_OUTSIDE.name, 1);
        Some(Reason::Technique(&FAR_OUTSIDE))
    }
}
