//! Move ordering: alpha-beta cuts off most when the best move comes first.

use super::hooks::{Listing, Ranking, Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::rules::Rules;
use crate::search::visit::Visit;
use crate::simd::{Cpu, Node};

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Order {
    Random,
    /// By the heuristic's score of each child.
    Heuristic,
}

impl Technique for Order {
    fn start(start: &Start) -> Option<Order> {
        Some(if start.settings.word("order") == "random" {
            Order::Random
        } else {
            Order::Heuristic
        })
    }

    #[inline(always)]
    fn plan_list(&mut self, visit: &Visit, listing: &mut Listing) {
        match self {
            Order::Random => listing.ranking = Ranking::Chance,
            // Ordering leaves by their scores would do all the work that it is meant to save.
            Order::Heuristic if visit.depth > 1 => listing.ranking = Ranking::Points,
            Order::Heuristic => {}
        }
    }

    #[inline(always)]
    fn priority(
        &self,
        ranking: Ranking,
        _: Action,
        child: &Node,
        rules: Rules<impl Cpu, impl Evaluate>,
    ) -> i32 {
        if ranking == Ranking::Points { rules.score_of_child(child).points() } else { 0 }
    }
}
