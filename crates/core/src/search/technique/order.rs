//! Move ordering: alpha-beta cuts off most when the best move comes first.

use std::rc::Rc;

use anyhow::Result;

use super::hooks::{Listing, Ranking, Start, Technique};
use crate::heuristic::Evaluate;
use crate::search::action::Action;
use crate::search::fixed_order;
use crate::search::rules::Rules;
use crate::search::settings::Values;
use crate::search::visit::{Depth, Visit};
use crate::simd::{Cpu, Node};
use crate::spec_text::SpecText;

/// A value of `order=`.
#[derive(Clone, PartialEq)]
pub(in crate::search) enum MoveOrder {
    Natural,
    Random,
    Heuristic,
    /// As [`fixed_order`] reads it.
    Listed(String),
}

pub(super) struct Orders;

impl Values<MoveOrder> for Orders {
    fn describe(&self) -> String {
        fixed_order::NAMES.join("|") + "|FILE"
    }

    fn show(&self, order: &MoveOrder) -> String {
        match order {
            MoveOrder::Natural => "natural",
            MoveOrder::Random => "random",
            MoveOrder::Heuristic => "heuristic",
            MoveOrder::Listed(list) => list,
        }
        .to_owned()
    }

    fn read(&self, given: &SpecText, key: &str) -> Result<Option<MoveOrder>> {
        Ok(given.get(key).map(|order| match &*order.to_lowercase() {
            "natural" => MoveOrder::Natural,
            "random" => MoveOrder::Random,
            "heuristic" => MoveOrder::Heuristic,
            list => MoveOrder::Listed(list.to_owned()),
        }))
    }
}

#[derive(Clone)]
pub(super) enum Order {
    Random,
    /// By the heuristic's score of each child, in nodes with this much depth left or more.
    Heuristic(Depth),
    Fixed(Rc<[Action]>),
}

impl Technique for Order {
    fn start(start: &Start) -> Option<Order> {
        match &start.settings.order {
            MoveOrder::Natural => None,
            MoveOrder::Random => Some(Order::Random),
            MoveOrder::Heuristic => Some(Order::Heuristic(start.least_listed_depth())),
            MoveOrder::Listed(list) => Some(Order::Fixed(fixed_order::actions(list).into())),
        }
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
