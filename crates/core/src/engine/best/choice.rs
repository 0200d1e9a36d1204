//! What the steps of `best` hand on to each other.

use crate::game::{Move, Position, Value};
use crate::limits::{Budget, Limits};
use crate::search::Counters;

/// What a search with no node or time limit may spend on proofs and on a sweep.
const UNTIMED_PROOF_NODES: u64 = 100_000;

/// What is known so far in the choice of one move.
pub(super) struct MoveChoice<'a> {
    pub position: &'a Position,
    pub limits: Limits,
    pub budget: Budget,
    /// The moves still in the running. Never empty.
    pub moves: Vec<Move>,
    pub proved: Option<Value>,
    /// Every move in the running is known not to lose within this many plies.
    pub safe_plies: u8,
    pub counters: Counters,
}

impl MoveChoice<'_> {
    /// A fraction of what is left of the budget.
    pub fn share(&self, fraction: f64) -> Budget {
        self.budget.share(fraction, self.counters.nodes_visited + self.counters.ordering_evals).0
    }

    pub fn proof_share(&self, fraction: f64) -> Budget {
        let is_open_ended = self.limits.nodes.is_none() && self.limits.time.is_none();
        if is_open_ended {
            self.share(fraction).capped(UNTIMED_PROOF_NODES)
        } else {
            self.share(fraction)
        }
    }

    pub fn plies_left(&self) -> u8 {
        self.position.board().empty().count()
    }

    /// Counts positions that a proof or a sweep reached.
    pub fn count(&mut self, positions: u64) {
        self.counters.nodes_visited += positions;
    }
}
