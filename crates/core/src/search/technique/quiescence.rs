//! Quiescence: a heuristic's guess is worthless where a side could win with its next move, so the
//! search goes on there until the position is quiet.

use anyhow::Result;

use super::Settings;
use super::hooks::{ConfigContext, Listing, Start, Technique, rule_out};
use crate::heuristic::Evaluate;
use crate::search::context::Context;
use crate::search::observer::Reason;
use crate::search::rules::Rules;
use crate::search::visit::{Ply, Visit};
use crate::simd::{Cpu, Node};

#[derive(Clone)]
pub(super) struct Quiescence {
    most_added: Ply,
    /// No leaf at this ply or beyond is extended.
    last_ply: Ply,
}

impl Technique for Quiescence {
    fn check(settings: &mut Settings, context: &ConfigContext) -> Result<()> {
        context.require_plies()?;
        rule_out!(settings, context: batch, hashed_batch, bulk);
        Ok(())
    }

    fn start(start: &Start) -> Option<Quiescence> {
        Some(Quiescence { most_added: start.settings.quiescence_plies, last_ply: 0 })
    }

    #[inline(always)]
    fn extends(&self, leaf: &Node, ply: Ply, rules: Rules<impl Cpu, impl Evaluate>) -> bool {
        let (cpu, leaf) = (rules.cpu, *leaf);
        ply < self.last_ply
            && leaf.final_score(cpu).is_none()
            && (leaf.wins_in_one_out_of_line(cpu) || leaf.passed().wins_in_one_out_of_line(cpu))
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if visit.is_root() {
            self.last_ply = visit.depth + self.most_added;
        } else if visit.depth == 0 {
            visit.depth = 1;
            context.meter.tally("quiescence_node", 1);
        }
        None
    }

    /// Each leaf has to be asked about, so none may be scored in passing.
    #[inline(always)]
    fn plan_list(&mut self, _: &Visit, listing: &mut Listing) {
        listing.is_filtered = true;
    }
}
