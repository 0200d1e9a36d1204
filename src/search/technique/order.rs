//! Move ordering: alpha-beta cuts off most when the best move comes first.

use std::rc::Rc;

use super::hooks::{Listing, Ranking, Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::fixed_order;
use crate::search::rules::Rules;
use crate::search::visit::{Depth, Visit};
use crate::simd::{Cpu, Node};

#[derive(Clone)]
pub(super) enum Order {
    Random,
    /// By the heuristic's score of each child, in nodes with this much depth left or more.
    Heuristic(Depth),
    Fixed(Rc<[Action]>),
}

impl Technique for Order {
    fn start(start: &Start) -> Option<Order> {
        Some(match start.settings.word("order") {
            "random" => Order::Random,
            "heuristic" => Order::Heuristic(start.least_listed_depth()),
            list => Order::Fixed(fixed_order::actions(list).into()),
        })
    }

    fn sequence(&self) -> Option<Rc<[Action]>> {
        if let Order::Fixed(actions) = self { Some(Rc::clone(actions)) } else { None }
    }

    #[inline(always)]
    fn plan_list(&mut self, visit: &Visit, listing: &mut Listing) {
        match *self {
            Order::Random => listing.ranking = Ranking::Chance,
            Order::Heuristic(least) if visit.depth >= least => listing.ranking = Ranking::Points,
            _ => {}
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
