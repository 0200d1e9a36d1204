//! Proofs guided by the network. A proof must cover every defence but only one attack, so the
//! network chooses the attacks.
//!
//! The [`selector`] finds attacks that look cheap to prove, and the [`search`] proves them, with
//! the forward search at its leaves. Bad guidance can make a proof slow or make it fail, but never
//! makes it false.

mod ratings;
mod search;
mod selector;
mod shortlist;
mod table;
#[cfg(test)]
mod tests;
mod win_cache;

use std::sync::Arc;

use super::forward::{ProofNode, ProofSearch};
use super::prover::{Goal, Prover, Undecided};
use super::ways::UNROTATED;
use crate::game::{Move, Position, Twist};
use crate::heuristic::Network;
use crate::limits::Budget;
use crate::memory::OutOfMemory;
use crate::simd::Cpu;
use crate::simd::with_cpu;
use crate::solve::rotation::Rotation;
use crate::threads;
use search::{GuidedSearch, SHORT_WIN};
use selector::CostRange;
use shortlist::{Shortlist, cost_of};
use table::SharedTable;
use win_cache::WinCache;

/// A proof of an attack is tried once the selector values it at this many of the network's points.
const GOAL_POINTS: i32 = 280;
/// Each attempt abandons an attack whose value falls to its entry here, so later attempts try
/// weaker attacks.
const LEAST_POINTS: [i32; 4] = [0, -80, -160, -240];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Attacker,
    Defender,
}

impl Role {
    /// Extends a board's key with the role of the side to move.
    #[inline(always)]
    fn key(self, key: u64) -> u64 {
        key << 1 | self as u64
    }
}

/// The sides that might still have a win.
#[derive(Clone, Copy)]
pub(super) struct Attackers {
    pub mover: bool,
    pub opponent: bool,
}

/// What was proved of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    WinsBy(Move),
    Loses,
}

/// Its cached results stay true, so one prover is reused from position to position.
pub(super) struct GuidedProver {
    network: Arc<Network>,
    cache: WinCache,
    lists: SharedTable<Shortlist>,
}

impl GuidedProver {
    pub fn new(network: Arc<Network>, bytes: usize) -> Result<GuidedProver, OutOfMemory> {
        let (cache, lists) = (WinCache::new(bytes / 8)?, SharedTable::new(bytes - bytes / 8)?);
        Ok(GuidedProver { network, cache, lists })
    }

    /// Looks for a win of either side in an unfinished position, on the threads of `prover`. `None`
    /// proves nothing: it means that no remaining attack looks worth trying.
    pub fn decide(
        &self,
        prover: &mut Prover,
        position: &Position,
        attackers: Attackers,
        budget: &Budget,
    ) -> Result<Option<Decision>, Undecided> {
        let (moves, plies_left) = (position.legal_moves(), position.board().empty().count());
        prover.take_nodes();
        if let Some((_, mv)) = prover.shortest_win(position, &moves, SHORT_WIN, budget)? {
            return Ok(Some(Decision::WinsBy(mv)));
        }
        if prover.find(position, &moves, Goal::Survive(SHORT_WIN + 1), budget)?.is_none() {
            return Ok(Some(Decision::Loses));
        }
        if plies_left <= SHORT_WIN {
            return Ok(None);
        }
        let (path, tables) = prover.parts();
        let (budget, done) = budget.share(1.0, 0);
        let budget = budget.split(tables.len());
        let answers = threads::each(tables, |table| {
            let answer = with_cpu!(path, |cpu| {
                let mut forward = ProofSearch::new(cpu, table, budget.clone());
                forward.at_root(position.board(), plies_left, |forward, root| {
                    self.attempts(cpu, forward, root, attackers)
                })
            });
            if matches!(answer, Ok(Some(_))) {
                done.request();
            }
            answer
        });
        answers.iter().copied().find(|answer| matches!(answer, Ok(Some(_)))).unwrap_or(answers[0])
    }

    fn attempts<C: Cpu>(
        &self,
        cpu: C,
        forward: &mut ProofSearch<C>,
        root: &ProofNode<C>,
        attackers: Attackers,
    ) -> Result<Option<Decision>, Undecided> {
        let as_it_stands = cpu.bits(UNROTATED);
        for least in LEAST_POINTS {
            let costs = CostRange { goal: cost_of(GOAL_POINTS), ceiling: cost_of(least) };
            let mut search = GuidedSearch { cpu, forward, shared: self, costs, latest_win: None };
            if attackers.mover
                && Rotation::NONE.is_in(search.guided_attack(root, as_it_stands).wide)
                && let Some((cell, rotations)) = search.latest_win
            {
                let twist = Twist::ALL
                    .into_iter()
                    .find(|&twist| Rotation::NONE.twisted(twist).is_in(rotations));
                return Ok(twist.map(|twist| Decision::WinsBy(Move::new(cell, twist))));
            }
            if attackers.opponent
                && !root.defends_at_once()
                && search.selector().is_promising(root.board, costs)
                && !search.defend(root, as_it_stands).is_empty()
            {
                return Ok(Some(Decision::Loses));
            }
            if forward.budget.is_spent() {
                return Err(Undecided);
            }
        }
        Ok(None)
    }
}
