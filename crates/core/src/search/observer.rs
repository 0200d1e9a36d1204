//! Watching a search, node by node.

use super::action::{Action, Window};
use super::visit::Depth;
use crate::game::{Board, Score};

/// Sees each visit begin and end, nested as the calls are. Scores are for the node's side to move.
pub trait Observer {
    fn enter(&mut self, entry: NodeEntry);

    fn leave(&mut self, exit: NodeExit);
}

#[derive(Clone, Copy, Debug)]
pub struct NodeEntry {
    /// [`Action::NONE`] at a root.
    pub action: Action,
    pub board: Board,
    /// The side to move has placed its stone, and has yet to twist.
    pub twist_pending: bool,
    pub depth: Depth,
    pub window: Window,
}

#[derive(Clone, Copy, Debug)]
pub struct NodeExit<'a> {
    pub score: Score,
    pub reason: Reason,
    /// The moves that a cutoff spared, in the order that they would have come.
    pub skipped: &'a [Action],
}

/// Why a visit ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    GameOver,
    /// No depth was left.
    Horizon,
    AllMovesSearched,
    /// Some moves were shown to be no better than alpha without a visit.
    RestRefuted,
    /// No reply that turns the block back refuted a placement, and the score means nothing.
    NotRefuted,
    Cutoff,
    /// A limit was reached, and the score means nothing.
    Stopped,
    /// A technique knew the answer.
    Technique(&'static Shortcut),
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Reason::GameOver => "game_over",
            Reason::Horizon => "horizon",
            Reason::AllMovesSearched => "all_moves",
            Reason::RestRefuted => "rest_refuted",
            Reason::NotRefuted => "not_refuted",
            Reason::Cutoff => "cutoff",
            Reason::Stopped => "stopped",
            Reason::Technique(shortcut) => shortcut.name,
        }
    }
}

/// How a technique answers a node.
#[derive(Debug, PartialEq, Eq)]
pub struct Shortcut {
    pub name: &'static str,
    /// A sentence for a learner.
    pub explanation: &'static str,
}
