//! Countermoves: a move is often refuted by the same reply wherever it is played.

use super::hooks::{Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::context::Context;
use crate::search::observer::Reason;
use crate::search::visit::Visit;
use crate::simd::Cpu;

/// By side and by the move before, the reply that last cut off.
#[derive(Clone)]
pub(super) struct Countermoves(Box<[[Action; Action::CODES]; 2]>);

impl Countermoves {
    #[inline(always)]
    fn reply(&mut self, visit: &Visit) -> &mut Action {
        &mut self.0[usize::from(visit.node.stones % 2)][usize::from(visit.action.code())]
    }
}

impl Technique for Countermoves {
    fn start(_: &Start) -> Option<Countermoves> {
        Some(Countermoves(Box::new([[Action::NONE; Action::CODES]; 2])))
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        _: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if !visit.is_root() {
            visit.favourites.put_first(*self.reply(visit));
        }
        None
    }

    #[inline(always)]
    fn learn(&mut self, visit: &Visit, _: &mut Context<impl Cpu, impl Evaluate>) {
        if visit.has_good_move {
            *self.reply(visit) = visit.best.action;
        }
    }
}
