//! The table of techniques. Spellings, help and the test against minimax all follow from it.
//!
//! At each point of a search, the techniques that are on are asked in the order of their rows.

mod batch;
mod cutoff;
mod deepen;
mod hash;
mod history;
mod hooks;
mod killers;
mod merge;
mod order;
mod symmetry;
mod table_move;
mod ties;
mod width;
mod win_bounds;

pub(super) use hooks::{Listing, Ranking, Start, Technique};

use super::fixed_order;
use super::settings::Exactness::{Exact, Inexact};
use super::settings::Values::{Number, Switch, Words, WordsOrFile};
use super::table::MAX_TABLE_MIB;

const ORDERS: &[&str] = &["natural", "random", "heuristic", "rows", "blocks"];

hooks::techniques! {
    // Key: type, values, [default for a textbook algorithm, for a tuned one], exactness, help.
    cutoff: cutoff::StrictCutoff, Words(&["equal", "strict"]), ["equal", "equal"], Exact,
        "cut off when alpha >= beta, or only when alpha > beta";
    win_bounds: win_bounds::WinBounds, Switch, ["off", "on"], Exact,
        "stop looking once no sooner win is possible";
    killers: killers::Killers, Switch, ["off", "on"], Exact,
        "first try the two moves that last cut off at this ply";
    batch: batch::Batch, Switch, ["off", "on"], Exact,
        "score the last ply a twist at a time, all cells at once: more leaves, less time";
    merge: merge::MergeRepeats, Switch, ["off", "on"], Exact,
        "above the last level, search only one of the moves that give the same board";
    symmetry: symmetry::Mirrors, Switch, ["off", "on"], Exact,
        "treat mirror images as one, where the heuristic does";
    hash: hash::Hash, Number(0, MAX_TABLE_MIB as i64), ["0", "32"], Exact,
        "a transposition table of this many MiB",
        with replace: Words(&["always", "depth", "two-tier"]), "two-tier",
            "which entry of the table gives way: the older, the shallower, or one of each";
    table_move: table_move::TableMove, Switch, ["off", "on"], Exact,
        "first try the move that the table remembers";
    deepen: deepen::Deepen, Switch, ["off", "on"], Exact,
        "search each depth in turn, starting with the best move of the one before";
    order: order::Order, WordsOrFile(ORDERS, fixed_order::read), ["natural", "heuristic"], Exact,
        "the order of the moves that nothing else puts first";
    ties: ties::RandomTies, Words(&["first", "random"]), ["first", "first"], Exact,
        "which of equal moves to play";
    history: history::History, Switch, ["off", "on"], Exact,
        "prefer moves that have often cut off";
    width: width::Width, Number(0, 288), ["0", "0"], Inexact,
        "search only the first N moves of each node, after ordering and merging; 0 is all";
}
