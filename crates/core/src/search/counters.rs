//! Counting what a search does.

use super::table::{TableEntry, TranspositionTable};
use super::visit::{Depth, Ply};
use crate::limits::Budget;

/// A game has 72 steps at most.
pub const MAX_DEPTH: Depth = 72;

/// What a search did. A position counts each time that it is reached.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Positions reached, the root included.
    pub nodes_visited: u64,
    /// Positions whose moves were generated.
    pub nodes_expanded: u64,
    /// Positions scored with no search: by the heuristic, by a bound, or as the game is over.
    pub leaves: u64,
    /// Children scored only to order them.
    pub ordering_evals: u64,
    /// Expansions that ended early because a move reached beta.
    pub cutoffs: u64,
    /// Cutoffs made by the first move tried.
    pub first_move_cutoffs: u64,
    /// Look-ups in the transposition table.
    pub table_probes: u64,
    /// Look-ups that found the position.
    pub table_hits: u64,
    /// Hits that answered the node, which is then neither expanded nor a leaf.
    pub table_cutoffs: u64,
    /// Positions reached at each distance from the root.
    pub nodes_by_depth: Vec<u64>,
    /// What the techniques count of their own work, by name.
    #[doc(hidden)]
    pub technique_counts: Vec<(String, u64)>,
}

impl Counters {
    fn tally(&mut self, name: &str, count: u64) {
        match self.technique_counts.iter_mut().find(|(known, _)| known == name) {
            Some((_, sum)) => *sum += count,
            None => self.technique_counts.push((name.to_owned(), count)),
        }
    }

    pub(crate) fn add(&mut self, other: &Counters) {
        self.nodes_visited += other.nodes_visited;
        self.nodes_expanded += other.nodes_expanded;
        self.leaves += other.leaves;
        self.ordering_evals += other.ordering_evals;
        self.cutoffs += other.cutoffs;
        self.first_move_cutoffs += other.first_move_cutoffs;
        self.table_probes += other.table_probes;
        self.table_hits += other.table_hits;
        self.table_cutoffs += other.table_cutoffs;
        other.technique_counts.iter().for_each(|(name, count)| self.tally(name, *count));
        self.nodes_by_depth.resize(self.nodes_by_depth.len().max(other.nodes_by_depth.len()), 0);
        self.nodes_by_depth
            .iter_mut()
            .zip(&other.nodes_by_depth)
            .for_each(|(sum, nodes)| *sum += nodes);
    }
}

/// Keeps the counters and the budget of a running search. A parent counts its children once its
/// loop is done, so that a leaf costs no bookkeeping.
#[derive(Clone)]
pub(super) struct Meter {
    counters: Counters,
    by_ply: [u64; MAX_DEPTH as usize + 1],
    /// A search no deeper than this is never stopped, so that there is always a move.
    spared_depth: Depth,
    may_stop: bool,
    budget: Budget,
}

impl Meter {
    pub fn new(budget: Budget) -> Meter {
        Meter {
            counters: Counters::default(),
            by_ply: [0; MAX_DEPTH as usize + 1],
            spared_depth: 1,
            may_stop: false,
            budget,
        }
    }

    pub fn sparing(self, spared_depth: Depth) -> Meter {
        Meter { spared_depth, ..self }
    }

    pub fn begin_depth(&mut self, depth: Depth) {
        self.may_stop = depth > self.spared_depth;
    }

    /// Asked before expanding a node.
    #[inline(always)]
    pub fn runs_out(&mut self) -> bool {
        self.may_stop
            && self.budget.runs_out_at(self.counters.nodes_visited + self.counters.ordering_evals)
    }

    /// Once this is true, what the nodes being searched return means nothing.
    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.budget.is_spent()
    }

    #[inline(always)]
    pub fn expanded(&mut self, ply: Ply, children: usize) {
        self.counters.nodes_expanded += 1;
        self.counters.nodes_visited += children as u64;
        self.by_ply[usize::from(ply) + 1] += children as u64;
    }

    #[inline(always)]
    pub fn scored(&mut self, leaves: usize) {
        self.counters.leaves += leaves as u64;
    }

    #[inline(always)]
    pub fn cut_off_after(&mut self, children: usize) {
        self.counters.cutoffs += 1;
        self.counters.first_move_cutoffs += u64::from(children == 1);
    }

    /// Counts a node that no parent will: the root, or a child that is searched a second time.
    #[inline(always)]
    pub fn visited(&mut self, ply: Ply) {
        self.counters.nodes_visited += 1;
        self.by_ply[usize::from(ply)] += 1;
    }

    #[inline(always)]
    pub fn ordered(&mut self, children: usize) {
        self.counters.ordering_evals += children as u64;
    }

    #[inline(always)]
    pub fn probe(&mut self, table: &TranspositionTable, key: u64) -> Option<TableEntry> {
        let record = table.probe(key);
        self.counters.table_probes += 1;
        self.counters.table_hits += u64::from(record.is_some());
        record
    }

    #[inline(always)]
    pub fn answered_by_table(&mut self) {
        self.counters.table_cutoffs += 1;
    }

    /// Adds to one of a technique's own counts.
    pub fn tally(&mut self, name: &str, count: u64) {
        self.counters.tally(name, count);
    }

    pub fn finish(self) -> Counters {
        let nodes_by_depth = self.by_ply.into_iter().take_while(|&nodes| nodes > 0).collect();
        Counters { nodes_by_depth, ..self.counters }
    }
}
