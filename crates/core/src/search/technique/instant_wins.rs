//! A side that can win with its next move has won: its moves need no search, and at a leaf the
//! heuristic is not asked. So a search sees wins one ply beyond its depth.
//!
//! `tree_search.rs` sees to the leaves, by the heuristic that it hands out.

use anyhow::Result;

use super::Settings;
use super::hooks::{ConfigContext, Start, Technique};
use crate::game::Score;
use crate::heuristic::Evaluate;
use crate::search::action::Best;
use crate::search::context::Context;
use crate::search::observer::{Reason, Shortcut};
use crate::search::visit::Visit;
use crate::simd::Cpu;

const WINS_AT_ONCE: Shortcut =
    Shortcut { name: "instant_win", explanation: "The side to move can win with this very move." };

#[derive(Clone)]
pub(super) struct InstantWins;

impl Technique for InstantWins {
    fn check(_: &mut Settings, context: &ConfigContext) -> Result<()> {
        context.require_plies()
    }

    fn start(_: &Start) -> Option<InstantWins> {
        Some(InstantWins)
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if visit.is_root() || !visit.node.wins_in_one_out_of_line(context.rules.cpu) {
            return None;
        }
        visit.best = Best::leaf(Score::win_at(visit.node.stones + 1));
        context.meter.scored(1);
        context.meter.tally(WINS_AT_ONCE.name, 1);
        Some(Reason::Technique(&WINS_AT_ONCE))
    }
}
