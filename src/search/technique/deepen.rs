//! Iterative deepening: each depth starts with the best move of the one before.
//!
//! The driver runs the depths. The shallow ones cost little, fill the other techniques' memories, and
//! leave a move to play whenever the time runs out.

use super::hooks::{Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::context::Context;
use crate::search::observer::Reason;
use crate::search::visit::{Depth, Visit};
use crate::simd::Cpu;

#[derive(Clone)]
pub(super) struct Deepen {
    depth: Depth,
    /// The root's best move at this depth so far, and at the depth before.
    best: Action,
    earlier_best: Action,
}

impl Technique for Deepen {
    fn start(_: &Start) -> Option<Deepen> {
        Some(Deepen { depth: 0, best: Action::NONE, earlier_best: Action::NONE })
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        _: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if visit.is_root() {
            if visit.depth != self.depth {
                (self.depth, self.earlier_best) = (visit.depth, self.best);
            }
            visit.favourites.put_first(self.earlier_best);
        }
        None
    }

    #[inline(always)]
    fn learn(&mut self, visit: &Visit, _: &mut Context<impl Cpu, impl Evaluate>) {
        if visit.is_root() && visit.best.score > visit.window.alpha {
            self.best = visit.best.action;
        }
    }
}
