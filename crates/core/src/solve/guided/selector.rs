//! A best-first search for the attack that should be cheapest to prove. It only orders the work, so
//! a mistake here cannot make a proof false.
//!
//! It is proof-number search, with the network's estimates as the initial numbers. An attacker's
//! node costs as much as its cheapest move. A defender's node costs the sum of its moves, as each
//! has to be refuted. The search expands the cheapest attack and the costliest defence, until the
//! cost has fallen to a goal or risen to a ceiling.

use super::Role;
use super::shortlist::{Cost, INFINITE_COST, LENGTH, Shortlist, cost_of};
use super::table::SharedTable;
use crate::game::{Board, Move};
use crate::heuristic::Network;
use crate::limits::Budget;
use crate::simd::Cpu;

/// The search stays in a move's subtree until another move looks this many times better.
const SWITCH_FACTOR: f32 = 2.0;
/// When the proof of an attack fails, its cost is first raised to at least that of a position worth
/// `FAILURE_POINTS`, and then multiplied by `FAILURE_FACTOR`.
const FAILURE_FACTOR: f32 = 30.0;
const FAILURE_POINTS: i32 = 400;
/// Making a shortlist takes about as long as this many placements of the forward search.
const NODES_PER_LIST: u64 = 150;

#[derive(Clone, Copy)]
pub(super) struct CostRange {
    pub goal: Cost,
    pub ceiling: Cost,
}

pub(super) struct AttackSelector<'a, C> {
    pub cpu: C,
    pub network: &'a Network,
    pub lists: &'a SharedTable<Shortlist>,
    pub nodes: &'a mut u64,
    pub budget: &'a mut Budget,
}

impl<C: Cpu> AttackSelector<'_, C> {
    /// The move to try a proof with, or `None` if all moves cost too much.
    pub fn best_attack(&mut self, board: Board, range: CostRange) -> Option<Move> {
        let (cost, mv) = self.attack(board, range, true);
        mv.filter(|_| cost <= range.goal)
    }

    /// Whether a proof looks cheap enough, with the defender to move.
    pub fn is_promising(&mut self, board: Board, range: CostRange) -> bool {
        self.defend(board, range) <= range.goal
    }

    /// Raises the cost of a board on which the defender is to move and a proof has failed.
    pub fn penalize(&mut self, board: Board) {
        let (key, mut list) = self.list(board, Role::Defender);
        self.lists.update(key, &mut list, |list| {
            list.cost_factor = (list.cost_factor * FAILURE_FACTOR).min(INFINITE_COST);
            list.costs[0] = list.costs[0].max(cost_of(FAILURE_POINTS));
        });
    }

    fn list(&mut self, board: Board, mover: Role) -> (u64, Shortlist) {
        let (cpu, key) = (self.cpu, mover.key(board.key()));
        let list = self.lists.get(key).unwrap_or_else(|| {
            *self.nodes += NODES_PER_LIST;
            cpu.enter(
                #[inline(always)]
                || Shortlist::of(cpu, self.network, board, mover),
            )
        });
        (key, list)
    }

    fn runs_out(&mut self) -> bool {
        *self.nodes += 4;
        self.budget.runs_out_at(*self.nodes)
    }

    /// With `must_search`, a move is accepted only after its subtree has been searched.
    fn attack(
        &mut self,
        board: Board,
        range: CostRange,
        must_search: bool,
    ) -> (Cost, Option<Move>) {
        let (key, mut list) = self.list(board, Role::Attacker);
        let mut searched = [!must_search; LENGTH];
        self.lists.update(key, &mut list, |_| ());
        loop {
            let Some(best) = list.places().min_by(|&a, &b| list.costs[a].total_cmp(&list.costs[b]))
            else {
                return (INFINITE_COST, None);
            };
            let cost = list.costs[best];
            if (cost <= range.goal && searched[best]) || cost >= range.ceiling || self.runs_out() {
                return (cost, Some(list.mv(best)));
            }
            let others =
                list.places().filter(|&place| place != best).map(|place| list.costs[place]);
            let rival = others.fold(INFINITE_COST, f32::min).max(range.goal);
            let ceiling = range.ceiling.min(rival * SWITCH_FACTOR);
            let cost = self.defend(board.after(list.mv(best)), CostRange { ceiling, ..range });
            self.lists.update(key, &mut list, |list| list.costs[best] = cost);
            searched[best] = true;
        }
    }

    fn defend(&mut self, board: Board, range: CostRange) -> Cost {
        let (key, mut list) = self.list(board, Role::Defender);
        loop {
            let is_over = self.runs_out();
            let (cost, step) = self.lists.update(key, &mut list, |list| {
                let cost = (list.cost_factor * list.costs.iter().sum::<Cost>()).min(INFINITE_COST);
                let goes_on = range.goal < cost && cost < range.ceiling && !is_over;
                (cost, goes_on.then(|| take_costliest(list, range)).flatten())
            });
            let Some((place, range)) = step else { return cost };
            let (cost, _) = self.attack(board.after(list.mv(place)), range, false);
            self.lists.update(key, &mut list, |list| {
                list.costs[place] = cost;
                list.busy &= !(1 << place);
            });
        }
    }
}

/// The defence to search next, and the range of costs in which it remains the choice. A defence
/// that another thread is searching is skipped, if the others have work left.
fn take_costliest(list: &mut Shortlist, range: CostRange) -> Option<(usize, CostRange)> {
    let (goal, ceiling) = (range.goal / list.cost_factor, range.ceiling / list.cost_factor);
    let rank = |&place: &usize| {
        let is_free = list.busy >> place & 1 == 0 && list.costs[place] * LENGTH as f32 > goal;
        (is_free, list.costs[place].to_bits())
    };
    let costliest = list.places().max_by_key(rank)?;
    list.busy |= 1 << costliest;
    let cost = list.costs[costliest];
    let others = list.places().filter(|&place| place != costliest).map(|place| list.costs[place]);
    let rival = others.clone().filter(|&other| other <= cost).fold(0.0, f32::max);
    let others: Cost = others.sum();
    // Despite rounding, the range must contain the current cost, or the search would make no
    // progress.
    let goal = (goal - others).max(rival / SWITCH_FACTOR).min(0.99 * cost);
    Some((costliest, CostRange { goal, ceiling: 1.01 * (ceiling - others).max(cost) }))
}
