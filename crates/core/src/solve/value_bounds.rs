//! Narrows the bounds on the value of a position that has too few stones for a sweep.
//!
//! It is not known beforehand whether there is a win or a tie to prove. So the guided prover and
//! the tie prover alternate, with a budget that doubles each round, and each resumes where it
//! stopped.

use super::guided::{Attackers, Decision, GuidedProver};
use super::tie::TieProver;
use super::{Prover, Undecided};
use crate::game::{Move, Position, Verdict};
use crate::heuristic::Network;
use crate::limits::Budget;
use crate::simd::CodePath;
use crate::threads;

/// Budgets count placements of the forward search. This many take a few milliseconds.
const FIRST_ROUND_NODES: u64 = 200_000;
/// A node of the tie prover takes as long as 20 placements, and each tie proof gets half the time
/// of a round.
const NODES_PER_TIE_NODE: u64 = 40;

pub(super) struct EarlyProvers {
    guided: GuidedProver,
    ties: TieProver,
}

impl EarlyProvers {
    pub fn new(bytes: usize) -> anyhow::Result<EarlyProvers> {
        let guided = GuidedProver::new(Network::shipped()?, bytes - bytes / 4)?;
        Ok(EarlyProvers { guided, ties: TieProver::new(CodePath::chosen(), bytes / 4)? })
    }
}

/// The side that a tie proof tries to show does not lose.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Defender {
    Mover,
    Opponent,
}

pub(super) struct ValueBounds {
    position: Position,
    /// The mover's result is proved to lie between these.
    pub lower: Verdict,
    pub upper: Verdict,
    /// A move that achieves the lower bound.
    pub lower_move: Option<Move>,
    /// The proofs that are neither finished nor given up.
    seeks_wins: bool,
    defenders: Vec<Defender>,
    round_nodes: u64,
}

impl ValueBounds {
    /// The position must be unfinished.
    pub fn new(position: Position) -> ValueBounds {
        ValueBounds {
            position,
            lower: Verdict::Loss,
            upper: Verdict::Win,
            lower_move: None,
            seeks_wins: true,
            defenders: vec![Defender::Mover, Defender::Opponent],
            round_nodes: FIRST_ROUND_NODES,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        (self.lower == self.upper).then_some(self.lower)
    }

    pub fn is_open(&self) -> bool {
        self.verdict().is_none() && (self.seeks_wins || !self.defenders.is_empty())
    }

    pub fn narrow(&mut self, provers: &EarlyProvers, forward: &mut Prover, budget: &Budget) {
        let mut used = 0;
        while self.is_open() && !budget.is_out_of_time() && budget.nodes_left(used) != Some(0) {
            self.round_nodes = self.round_nodes.min(budget.nodes_left(used).unwrap_or(u64::MAX));
            used += self.round_nodes;
            self.run_round(provers, forward, budget);
        }
    }

    pub fn run_round(&mut self, provers: &EarlyProvers, forward: &mut Prover, budget: &Budget) {
        let threads = forward.threads();
        if self.seeks_wins {
            let attackers = Attackers {
                mover: self.upper == Verdict::Win,
                opponent: self.lower == Verdict::Loss,
            };
            let budget = budget.capped(self.round_nodes.saturating_mul(threads as u64));
            match provers.guided.decide(forward, &self.position, attackers, &budget) {
                Ok(Some(Decision::WinsBy(mv))) => {
                    (self.lower, self.lower_move) = (Verdict::Win, Some(mv))
                }
                Ok(Some(Decision::Loses)) => self.upper = Verdict::Loss,
                Ok(None) => self.seeks_wins = false,
                Err(Undecided) => {}
            }
        }
        if self.verdict().is_none() {
            self.run_tie_proofs(
                &provers.ties,
                threads,
                &budget.capped(self.round_nodes / NODES_PER_TIE_NODE),
            );
        }
        self.round_nodes = self.round_nodes.saturating_mul(2);
    }

    fn run_tie_proofs(&mut self, ties: &TieProver, threads: usize, budget: &Budget) {
        let position = self.position;
        let ask = |&mut defender: &mut Defender| {
            let answer = match defender {
                Defender::Mover => ties.mover_holds(&position, budget).map(|mv| (mv.is_some(), mv)),
                Defender::Opponent => {
                    ties.opponent_holds(&position, budget).map(|holds| (holds, None))
                }
            };
            (defender, answer)
        };
        let answers = Vec::from_iter(
            self.defenders.chunks_mut(threads).flat_map(|asked| threads::each(asked, ask)),
        );
        for (defender, answer) in answers {
            let Ok((holds, mv)) = answer else { continue };
            self.defenders.retain(|&open| open != defender);
            match defender {
                Defender::Mover if holds => (self.lower, self.lower_move) = (Verdict::Tie, mv),
                Defender::Opponent if holds => self.upper = Verdict::Tie,
                _ => {}
            }
        }
    }
}
