//! A best-first search for the attack that should be cheapest to prove. Nothing here has to be right
//! for a proof to be.
//!
//! It is proof-number search with the network's guesses for numbers. An attack costs what its cheapest
//! move does, and a defence the sum of its moves, as each has to be beaten. The search goes on below the
//! cheapest attack and the dearest defence, until the cost has fallen to a goal or risen to a ceiling.

use super::Stance;
use super::shortlist::{Cost, HOPELESS, LENGTH, Shortlist, cost_of};
use super::table::SharedTable;
use crate::game::{Board, Move};
use crate::heuristic::Network;
use crate::simd::Cpu;
use crate::support::limits::Budget;

/// The search stays below a move until a rival is this many times as attractive.
const PATIENCE: f32 = 2.0;
/// What an attack costs more once a proof of it has failed, and the least that it had been thought to cost.
const DOUBT: f32 = 30.0;
const DOUBTED_POINTS: i32 = 400;
/// Making a shortlist takes about as long as this many placements of the forward search.
const NODES_PER_LIST: u64 = 150;

#[derive(Clone, Copy)]
pub(super) struct CostRange {
    pub goal: Cost,
    pub ceiling: Cost,
}

pub(super) struct Scout<'a, C> {
    pub cpu: C,
    pub network: &'a Network,
    pub lists: &'a SharedTable<Shortlist>,
    pub nodes: &'a mut u64,
    pub budget: &'a mut Budget,
}

impl<C: Cpu> Scout<'_, C> {
    /// The move to try a proof with, unless they all cost too much.
    pub fn best_attack(&mut self, board: Board, range: CostRange) -> Option<Move> {
        let (cost, mv) = self.attack(board, range, true);
        mv.filter(|_| cost <= range.goal)
    }

    /// Whether a proof looks near against a defender who is to move.
    pub fn is_promising(&mut self, board: Board, range: CostRange) -> bool {
        self.defend(board, range) <= range.goal
    }

    /// Takes note that the defender, who is to move, has held out against a proof.
    pub fn doubt(&mut self, board: Board) {
        let (key, mut list) = self.list(board, Stance::Defender);
        self.lists.update(key, &mut list, |list| {
            list.markup = (list.markup * DOUBT).min(HOPELESS);
            list.costs[0] = list.costs[0].max(cost_of(DOUBTED_POINTS));
        });
    }

    fn list(&mut self, board: Board, mover: Stance) -> (u64, Shortlist) {
        let (cpu, key) = (self.cpu, mover.mark(board.key()));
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

    /// With `must_look`, a move is only taken once its cost has come up from below it.
    fn attack(&mut self, board: Board, range: CostRange, must_look: bool) -> (Cost, Option<Move>) {
        let (key, mut list) = self.list(board, Stance::Attacker);
        let mut looked_at = [!must_look; LENGTH];
        self.lists.update(key, &mut list, |_| ());
        loop {
            let Some(best) = list.places().min_by(|&a, &b| list.costs[a].total_cmp(&list.costs[b]))
            else {
                return (HOPELESS, None);
            };
            let cost = list.costs[best];
            if (cost <= range.goal && looked_at[best]) || cost >= range.ceiling || self.runs_out() {
                return (cost, Some(list.mv(best)));
            }
            let others =
                list.places().filter(|&place| place != best).map(|place| list.costs[place]);
            let rival = others.fold(HOPELESS, f32::min).max(range.goal);
            let ceiling = range.ceiling.min(rival * PATIENCE);
            let cost = self.defend(list.child(board, best), CostRange { ceiling, ..range });
            self.lists.update(key, &mut list, |list| list.costs[best] = cost);
            looked_at[best] = true;
        }
    }

    fn defend(&mut self, board: Board, range: CostRange) -> Cost {
        let (key, mut list) = self.list(board, Stance::Defender);
        loop {
            let is_over = self.runs_out();
            let (cost, step) = self.lists.update(key, &mut list, |list| {
                let cost = (list.markup * list.costs.iter().sum::<Cost>()).min(HOPELESS);
                let goes_on = range.goal < cost && cost < range.ceiling && !is_over;
                (cost, goes_on.then(|| take_dearest(list, range)).flatten())
            });
            let Some((place, range)) = step else { return cost };
            let (cost, _) = self.attack(list.child(board, place), range, false);
            self.lists.update(key, &mut list, |list| {
                list.costs[place] = cost;
                list.busy &= !(1 << place);
            });
        }
    }
}

/// The defence to look into next, and the range of costs in which it stays so. One that another
/// thread has is left to it, if there is work in the others.
fn take_dearest(list: &mut Shortlist, range: CostRange) -> Option<(usize, CostRange)> {
    let (goal, ceiling) = (range.goal / list.markup, range.ceiling / list.markup);
    let rank = |&place: &usize| {
        let is_free = list.busy >> place & 1 == 0 && list.costs[place] * LENGTH as f32 > goal;
        (is_free, list.costs[place].to_bits())
    };
    let dearest = list.places().max_by_key(rank)?;
    list.busy |= 1 << dearest;
    let cost = list.costs[dearest];
    let others = list.places().filter(|&place| place != dearest).map(|place| list.costs[place]);
    let rival = others.clone().filter(|&other| other <= cost).fold(0.0, f32::max);
    let others: Cost = others.sum();
    // Whatever the rounding, the range must hold the present cost, or the search would stand still.
    let goal = (goal - others).max(rival / PATIENCE).min(0.99 * cost);
    Some((dearest, CostRange { goal, ceiling: 1.01 * (ceiling - others).max(cost) }))
}
