//! Hands out a node's moves in stages: the favourites, and then a list of the rest.
//!
//! A favourite often cuts off, and then no list is ever made.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use super::action::{Action, Best};
use super::context::Context;
use super::move_list::MoveList;
use super::rules::Rules;
use super::technique::{Listing, Ranking, Technique, Techniques};
use super::visit::Visit;
use crate::game::Board;
use crate::heuristic::Evaluate;
use crate::random::Random;
use crate::simd::{Cpu, Node};

#[derive(Clone)]
pub(super) struct Picker<'a> {
    /// By ply.
    lists: Vec<MoveList>,
    /// By ply, the moves that wait until the list is done.
    postponed: Vec<VecDeque<Action>>,
    sequence: Option<Rc<[Action]>>,
    random: Random,
    /// Boards that the root may not move to.
    excluded: &'a [Board],
}

impl<'a> Picker<'a> {
    pub fn new(techniques: &Techniques, random: Random, excluded: &'a [Board]) -> Picker<'a> {
        Picker {
            lists: Vec::new(),
            postponed: Vec::new(),
            sequence: techniques.sequence(),
            random,
            excluded,
        }
    }

    /// Drops the favourites that are not legal here, or are there twice.
    #[inline(always)]
    pub fn check_favourites(&self, visit: &mut Visit, rules: Rules<impl Cpu, impl Evaluate>) {
        let favourites = &mut visit.favourites.0;
        for place in 0..favourites.len() {
            let action = favourites[place];
            if favourites[..place].contains(&action) || !rules.allows(visit.node, action) {
                favourites[place] = Action::NONE;
            }
        }
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        visit: &mut Visit,
        techniques: &mut Techniques,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Action> {
        if techniques.skips_the_rest(visit) {
            return None;
        }
        while let Some(&action) = visit.favourites.0.get(visit.stage) {
            visit.stage += 1;
            if action != Action::NONE {
                return Some(action);
            }
        }
        let (cpu, ply) = (context.rules.cpu, usize::from(visit.ply));
        if visit.stage == visit.favourites.0.len() {
            visit.stage += 1;
            if self.lists.len() <= ply {
                self.lists.resize(ply + 1, MoveList::EMPTY);
                self.postponed.resize(ply + 1, VecDeque::new());
            }
            self.postponed[ply].clear();
            cpu.enter(
                #[inline(always)]
                || match visit.has_own_picker {
                    true => techniques.prepare_to_pick(visit, context),
                    false => self.make_list(visit, techniques, context),
                },
            );
        }
        while let Some(action) = match visit.has_own_picker {
            true => cpu.enter(
                #[inline(always)]
                || techniques.pick(visit, context),
            ),
            false => self.lists[ply].next(visit.depth),
        } {
            if !techniques.postpones(visit, action, cpu) {
                return Some(action);
            }
            self.postponed[ply].push_back(action);
        }
        self.postponed[ply].pop_front()
    }

    #[inline(always)]
    fn make_list(
        &mut self,
        visit: &Visit,
        techniques: &mut Techniques,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) {
        let (rules, favourites, ply) = (context.rules, visit.favourites, usize::from(visit.ply));
        let mut listing = Listing::NATURAL;
        techniques.plan_list(visit, &mut listing);
        for action in favourites.0 {
            if listing.is_filtered && action != Action::NONE {
                techniques.admits(&action.apply(rules.cpu, visit.node));
            }
        }
        let list = &mut self.lists[ply];
        list.clear(listing.ranking == Ranking::None);
        let excluded = if visit.is_root() { self.excluded } else { &[] };
        rules.for_each_child_in(
            self.sequence.as_deref(),
            &{ *visit.node },
            #[inline(always)]
            |action, child| {
                if !favourites.contains(action)
                    && (excluded.is_empty() || !is_among(child, excluded))
                    && (!listing.is_filtered || techniques.admits(child))
                {
                    let priority = match listing.ranking {
                        Ranking::None => 0,
                        Ranking::Chance => self.random.below(1 << 20) as i32,
                        ranking => techniques.priority(ranking, action, child, rules),
                    };
                    list.push(action, priority);
                }
                Continue(())
            },
        );
        if listing.ranking == Ranking::Points {
            context.meter.ordered(list.len());
        }
    }

    /// Where the children are leaves that come in the natural order, runs through them in one
    /// unrolled loop, as the algorithm would one by one. Tells whether it did.
    #[inline(always)]
    pub fn scan_leaves(
        &self,
        visit: &mut Visit,
        techniques: &mut Techniques,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> bool {
        if visit.depth != 1 || visit.is_root() || context.is_observed() || self.sequence.is_some() {
            return false;
        }
        let mut listing = Listing::NATURAL;
        techniques.plan_list(visit, &mut listing);
        if listing != Listing::NATURAL {
            return false;
        }
        let (rules, favourites, node) = (context.rules, visit.favourites, &{ *visit.node });
        let (beta, mut best, mut children) = (visit.window.beta, Best::NONE, 0);
        for action in favourites.0 {
            if action != Action::NONE && best.score < beta {
                let score = rules.score_of_child(&action.apply(rules.cpu, node));
                best.consider(Best { score, action });
                children += 1;
            }
        }
        if best.score < beta {
            rules.for_each_child::<false>(
                node,
                #[inline(always)]
                |action, child| {
                    if !favourites.contains(action) {
                        best.consider(Best { score: rules.score_of_child(child), action });
                        children += 1;
                    }
                    if best.score >= beta { Break(()) } else { Continue(()) }
                },
            );
        }
        (visit.best, visit.children) = (best, children);
        context.meter.scored(children);
        true
    }
}

#[inline(always)]
fn is_among(child: &Node, boards: &[Board]) -> bool {
    boards.contains(&if child.twist_pending { child.board.passed() } else { child.board })
}
