//! What a tree search is asked, and what it answers.

use super::counters::Counters;
use super::visit::Depth;
use crate::game::{Board, Move, Position, Score};
use crate::limits::Budget;

/// One search of an unfinished position.
pub struct SearchTask<'a> {
    pub position: &'a Position,
    /// `None` deepens until the budget ends or the game does.
    pub depth: Option<Depth>,
    pub budget: Budget,
    /// Boards that the first move may not lead to. Some move must be left.
    pub excluded: &'a [Board],
    pub seed: u64,
    /// Whether a better move is taken from a depth that the budget cut short.
    pub uses_partial_depth: bool,
}

pub struct SearchResult {
    /// The principal variation, from the move to play on.
    pub line: Vec<Move>,
    pub score: Score,
    /// The deepest search that was completed.
    pub depth: Depth,
    /// The line comes from a part of the depth after that.
    pub is_partial: bool,
    /// Whether that is the depth that was asked for.
    pub finished: bool,
    pub counters: Counters,
}

impl SearchResult {
    /// The deepest result of several threads, with the counts of them all.
    pub(super) fn best_of(results: Vec<SearchResult>) -> SearchResult {
        let mut counters = Counters::default();
        results.iter().for_each(|found| counters.add(&found.counters));
        let deepest = results.into_iter().rev().max_by_key(|found| (found.finished, found.depth));
        SearchResult { counters, ..deepest.expect("there is at least one thread") }
    }
}
