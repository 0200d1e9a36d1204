//! The history heuristic: a move that has cut off often, anywhere in the tree, is tried sooner.

use super::hooks::{Listing, Ranking, Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::context::Context;
use crate::search::rules::Rules;
use crate::search::visit::Visit;
use crate::simd::{Cpu, Node};

const LIMIT: i32 = 1 << 20;

#[derive(Clone)]
pub(super) struct History {
    /// By side and move, how much cutting off it has done. A deep cutoff counts for more.
    cutoffs: Box<[[i32; Action::CODES]; 2]>,
    /// Whose moves are being listed.
    side: usize,
}

#[inline(always)]
fn side_of(visit: &Visit) -> usize {
    usize::from(visit.node.stones % 2)
}

impl Technique for History {
    fn start(_: &Start) -> Option<History> {
        Some(History { cutoffs: Box::new([[0; Action::CODES]; 2]), side: 0 })
    }

    #[inline(always)]
    fn plan_list(&mut self, visit: &Visit, listing: &mut Listing) {
        self.side = side_of(visit);
        if listing.ranking == Ranking::None {
            listing.ranking = Ranking::Cutoffs;
        }
    }

    #[inline(always)]
    fn priority(
        &self,
        ranking: Ranking,
        action: Action,
        _: &Node,
        _: Rules<impl Cpu, impl Evaluate>,
    ) -> i32 {
        let cutoffs = self.cutoffs[self.side % 2][usize::from(action.code())];
        match ranking {
            // Two points for each doubling.
            Ranking::Points => 2 * (i32::BITS - cutoffs.leading_zeros()) as i32,
            _ => cutoffs,
        }
    }

    #[inline(always)]
    fn learn(&mut self, visit: &Visit, _: &mut Context<impl Cpu, impl Evaluate>) {
        if visit.has_good_move {
            let (counts, code) = (&mut self.cutoffs[side_of(visit)], visit.best.action.code());
            counts[usize::from(code)] += i32::from(visit.depth).pow(2);
            if counts[usize::from(code)] >= LIMIT {
                counts.iter_mut().for_each(|count| *count /= 2);
            }
        }
    }
}
