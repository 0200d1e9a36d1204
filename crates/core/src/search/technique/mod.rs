//! The table of techniques. Specs, help and the test against minimax all follow from it.
//!
//! At each point of a search, the techniques that are on are asked in the order of their rows.

mod aspiration;
mod batch;
mod beam;
mod bulk;
mod countermoves;
mod cutoff;
mod deepen;
mod deeper_hits;
mod etc;
mod futility;
mod hash;
mod history;
mod hooks;
mod instant_wins;
mod killers;
mod merge;
mod null_move;
mod order;
mod quiescence;
mod reductions;
mod symmetry;
mod table_move;
mod threads;
mod ties;
mod undo;
mod width;
mod win_bounds;
mod wiring;

pub(super) use aspiration::Aspiration;
pub(super) use hooks::{ConfigContext, Listing, Probe, Ranking, Searcher, Start, Technique};
pub(super) use order::MoveOrder;

use super::settings::{Switch, ThreadCount};
use super::table::{MAX_TABLE_MIB, Replacement};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exactness {
    /// The value stays that of minimax at the same depth.
    Exact,
    Inexact,
}

/// A row of the table, as some settings fill it in.
pub struct Row {
    /// The key that switches the technique on, and then its constants, with their values.
    pub keys: Vec<Key>,
    pub is_on: bool,
    pub exactness: Exactness,
    pub can_be_traced: bool,
}

/// Every technique, switched off.
pub fn techniques() -> Vec<Row> {
    Settings::of(Style::Textbook).rows()
}

const REPLACEMENTS: [(&str, Replacement); 3] = [
    ("always", Replacement::Always),
    ("depth", Replacement::Depth),
    ("two-tier", Replacement::TwoTier),
];

// Key: type = [off, which is a textbook algorithm's default; a tuned one's default], values,
// technique, exactness, help. Each key becomes a field of `Settings`.
wiring::techniques! {
    cutoff: bool = [false, false], [("equal", false), ("strict", true)], cutoff::StrictCutoff, Exact,
        "cut off when alpha >= beta, or only when alpha > beta";
    win_bounds: bool = [false, true], Switch, win_bounds::WinBounds, Exact,
        "stop looking once no sooner win is possible";
    instant_wins: bool = [false, false], Switch, instant_wins::InstantWins, Inexact,
        "score a side that can win with its next move as having won, even at a leaf";
    quiescence: bool = [false, false], Switch, quiescence::Quiescence, Inexact,
        "search on past the depth while either side could win at once",
        with quiescence_plies: u8 = 2, 1..=36, "the most plies that quiescence adds";
    futility: bool = [false, false], Switch, futility::Futility, Inexact,
        "near the leaves, trust a heuristic value that lies far outside the window",
        with futility_depth: u8 = 2, 1..=36, "the most depth left at which it is trusted",
        with futility_margin: i32 = 24, 0..=1_000_000, "how far outside, for each ply left",
        with futility_base: i32 = 0, 0..=1_000_000, "and how far besides",
        with futility_guard: bool = true, Switch, "never where the side that is behind could win at once";
    countermoves: bool = [false, false], Switch, countermoves::Countermoves, Exact,
        "after the killers, try the move that last refuted the move before";
    killers: bool = [false, true], Switch, killers::Killers, Exact,
        "first try the two moves that last cut off at this ply";
    batch: bool = [false, true], Switch, batch::Batch, Exact,
        "score the last ply a twist at a time, all cells at once: more leaves, less time";
    merge: bool = [false, true], Switch, merge::MergeRepeats, Exact,
        "above the last level, search only one of the moves that give the same board";
    symmetry: bool = [false, true], Switch, symmetry::Mirrors, Exact,
        "treat mirror images as one, where the heuristic does";
    hash: usize = [0, 32], 0..=MAX_TABLE_MIB, hash::Hash, Exact,
        "a transposition table of this many MiB",
        with replace: Replacement = Replacement::TwoTier, REPLACEMENTS,
            "which entry of the table gives way: the older, the shallower, or one of each";
    deeper_hits: bool = [false, false], Switch, deeper_hits::DeeperHits, Inexact,
        "let the table answer from a deeper search too";
    etc: bool = [false, false], Switch, etc::TranspositionCutoffs, Exact,
        "look every child up in the table first, in case one cuts off",
        with etc_depth: u8 = 4, 2..=72, "the least depth left at which that pays";
    threads: usize = [1, 1], ThreadCount, threads::Threads, Exact,
        "search on this many threads, which share the table";
    bulk: bool = [false, false], Switch, bulk::Bulk, Exact,
        "two plies from the leaves, try each good reply on all moves at once";
    undo: bool = [false, false], Switch, undo::Undo, Exact,
        "refute all eight twists of a placement at once, by a reply that turns the block back",
        with undo_replies: usize = 8, 1..=36, "how many cells are tried for that reply";
    beam: bool = [false, false], Switch, beam::Beam, Inexact,
        "below the root, search only the moves that the heuristic rates best, unless they all lose",
        with beam_width: i32 = 4, 1..=288, "how many",
        with beam_width_per_ply: i32 = 3, 0..=288, "and how many more for each ply left",
        with beam_gap: i32 = 90, 0..=1_000_000, "how far below the best one's their rating may be",
        with beam_gap_per_ply: i32 = 50, 0..=1_000_000, "and how much further for each ply left";
    table_move: bool = [false, true], Switch, table_move::TableMove, Exact,
        "first try the move that the table remembers";
    hashed_batch: bool = [false, false], Switch, batch::HashedBatch, Exact,
        "as batch, but ask the table first, which pays with a costly heuristic";
    deepen: bool = [false, true], Switch, deepen::Deepen, Exact,
        "search each depth in turn, starting with the best move of the one before";
    aspiration: bool = [false, false], Switch, aspiration::Aspiration, Exact,
        "begin each depth in a narrow window around the expected score",
        with aspiration_margin: i32 = 3, 1..=1_000_000, "half its width, which grows fourfold on a miss";
    null_move: bool = [false, false], Switch, null_move::NullMove, Inexact,
        "cut off where even passing would reach beta",
        with null_move_reduction: u8 = 2, 0..=36, "how many plies less the pass is searched";
    reductions: bool = [false, false], Switch, reductions::Reductions, Inexact,
        "search late moves less deeply, unless they then look good",
        with reductions_after: u16 = 8, 1..=288, "the moves that are searched in full first",
        with reductions_plies: u8 = 2, 0..=36, "how many plies less",
        with reductions_growth: u16 = 0, 0..=1000,
            "and how many hundredths of a ply less, times ½ + ln(depth) × ln(the move's number)";
    order: MoveOrder = [MoveOrder::Natural, MoveOrder::Heuristic], order::Orders, order::Order, Exact,
        "the order of the moves that nothing else puts first";
    ties: bool = [false, false], [("first", false), ("random", true)], ties::RandomTies, Exact,
        "which of equal moves to play";
    history: bool = [false, true], Switch, history::History, Exact,
        "prefer moves that have often cut off";
    width: usize = [0, 0], 0..=288, width::Width, Inexact,
        "search only the first N moves of each node, after ordering and merging; 0 is all";
}
