//! Closes in on the value of a position that is too early for a sweep, from both ends at once.
//!
//! Nobody knows beforehand whether there is a win or a tie to prove. So the two provers take turns, for
//! ever longer, and each goes on where it left off.

use super::guided::{Attackers, Decision, GuidedProver};
use super::tie::TieProver;
use super::{Prover, Undecided};
use crate::game::{Move, Position, Verdict};
use crate::heuristic::Network;
use crate::simd::CodePath;
use crate::support::limits::Budget;
use crate::support::threads;

/// Budgets count placements of the forward search, and this many take some milliseconds.
const FIRST_ROUND_NODES: u64 = 200_000;
/// A node of the tie prover takes as long as 20 of those, and each of its questions gets half as much time.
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

/// Which side a tie proof is to show safe.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Safety {
    OfMover,
    OfOpponent,
}

pub(super) struct Inquiry {
    position: Position,
    /// The mover's result is proved to lie between these.
    pub least: Verdict,
    pub most: Verdict,
    /// It earns `least`.
    pub sure_move: Option<Move>,
    /// The questions that are neither answered nor given up.
    seeks_wins: bool,
    safeties: Vec<Safety>,
    round_nodes: u64,
}

impl Inquiry {
    /// For an unfinished position.
    pub fn new(position: Position) -> Inquiry {
        Inquiry {
            position,
            least: Verdict::Loss,
            most: Verdict::Win,
            sure_move: None,
            seeks_wins: true,
            safeties: vec![Safety::OfMover, Safety::OfOpponent],
            round_nodes: FIRST_ROUND_NODES,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn is_open(&self) -> bool {
        self.verdict().is_none() && (self.seeks_wins || !self.safeties.is_empty())
    }

    pub fn pursue(&mut self, provers: &EarlyProvers, forward: &mut Prover, budget: &Budget) {
        let mut used = 0;
        while self.is_open() && !budget.is_out_of_time() && budget.nodes_left(used) != Some(0) {
            self.round_nodes = self.round_nodes.min(budget.nodes_left(used).unwrap_or(u64::MAX));
            used += self.round_nodes;
            self.take_a_round(provers, forward, budget);
        }
    }

    pub fn take_a_round(&mut self, provers: &EarlyProvers, forward: &mut Prover, budget: &Budget) {
        let threads = forward.threads();
        if self.seeks_wins {
            let attackers = Attackers {
                mover: self.most == Verdict::Win,
                opponent: self.least == Verdict::Loss,
            };
            let budget = budget.capped(self.round_nodes.saturating_mul(threads as u64));
            match provers.guided.decide(forward, &self.position, attackers, &budget) {
                Ok(Some(Decision::WinsBy(mv))) => {
                    (self.least, self.sure_move) = (Verdict::Win, Some(mv))
                }
                Ok(Some(Decision::Loses)) => self.most = Verdict::Loss,
                Ok(None) => self.seeks_wins = false,
                Err(Undecided) => {}
            }
        }
        if self.verdict().is_none() {
            self.seek_safety(
                &provers.ties,
                threads,
                &budget.capped(self.round_nodes / NODES_PER_TIE_NODE),
            );
        }
        self.round_nodes = self.round_nodes.saturating_mul(2);
    }

    fn seek_safety(&mut self, ties: &TieProver, threads: usize, budget: &Budget) {
        let position = self.position;
        let ask = |&mut safety: &mut Safety| {
            let answer = match safety {
                Safety::OfMover => ties.mover_holds(&position, budget).map(|mv| (mv.is_some(), mv)),
                Safety::OfOpponent => {
                    ties.opponent_holds(&position, budget).map(|holds| (holds, None))
                }
            };
            (safety, answer)
        };
        let answers = Vec::from_iter(
            self.safeties.chunks_mut(threads).flat_map(|asked| threads::each(asked, ask)),
        );
        for (safety, answer) in answers {
            let Ok((is_safe, mv)) = answer else { continue };
            self.safeties.retain(|&open| open != safety);
            match safety {
                Safety::OfMover if is_safe => (self.least, self.sure_move) = (Verdict::Tie, mv),
                Safety::OfOpponent if is_safe => self.most = Verdict::Tie,
                _ => {}
            }
        }
    }
}
