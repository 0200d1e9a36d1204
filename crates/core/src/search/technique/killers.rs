//! Killer moves: what refuted one move often refutes its siblings too.

use super::hooks::{Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::context::Context;
use crate::search::counters::MAX_DEPTH;
use crate::search::observer::Reason;
use crate::search::visit::Visit;
use crate::simd::Cpu;

/// By ply, the two moves that last cut off, the latest first.
#[derive(Clone)]
pub(super) struct Killers([[Action; 2]; MAX_DEPTH as usize + 1]);

impl Technique for Killers {
    fn start(_: &Start) -> Option<Killers> {
        Some(Killers([[Action::NONE; 2]; MAX_DEPTH as usize + 1]))
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        _: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        let [latest, earlier] = self.0[usize::from(visit.ply)];
        visit.favourites.put_first(earlier);
        visit.favourites.put_first(latest);
        None
    }

    #[inline(always)]
    fn learn(&mut self, visit: &Visit, _: &mut Context<impl Cpu, impl Evaluate>) {
        let killers = &mut self.0[usize::from(visit.ply)];
        if visit.has_good_move && killers[0] != visit.best.action {
            *killers = [visit.best.action, killers[0]];
        }
    }
}
