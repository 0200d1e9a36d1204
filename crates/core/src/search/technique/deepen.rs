//! Iterative deepening: each depth starts with the best move of the one before.
//!
//! The driver runs the depths. The shallow ones cost little, fill the other techniques' memories, and
//! leave a move to play whenever the time runs out.

use super::hooks::{Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::context::Context;
use crate::search::observer::Reason;
use crate::search::visit::{Depth, Favourites, Visit};
use crate::simd::Cpu;

#[derive(Clone)]
pub(super) struct Deepen {
    depth: Depth,
    /// The root's best move at this depth so far.
    best: Action,
    /// Those of the depths before, the latest first, and how many of them are tried first.
    earlier_best: Vec<Action>,
    most_recalled: usize,
}

impl Technique for Deepen {
    fn start(start: &Start) -> Option<Deepen> {
        // Where late moves get less depth, one that has been the best must not come late.
        let most_recalled = if start.settings.reductions { 4 } else { 1 };
        Some(Deepen { depth: 0, best: Action::NONE, earlier_best: Vec::new(), most_recalled })
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        _: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if visit.is_root() {
            visit.favourites = self.favourites(visit.depth, visit.favourites);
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

impl Deepen {
    #[cold]
    fn favourites(&mut self, depth: Depth, mut favourites: Favourites) -> Favourites {
        if std::mem::replace(&mut self.depth, depth) != depth {
            self.earlier_best.retain(|&action| action != self.best);
            self.earlier_best.insert(0, self.best);
            self.earlier_best.truncate(self.most_recalled);
        }
        self.earlier_best.iter().rev().for_each(|&action| favourites.put_first(action));
        favourites
    }
}
