//! What every way of choosing a move has in common.

use std::time::Duration;

use super::EngineSpec;
use crate::error::Error;
use crate::game::{Board, Move, Position, Value};
use crate::limits::{Budget, Limits, Stop};
use crate::search::Counters;

/// A way to choose a move. Give yours a spec with [`register_player`](crate::register_player).
pub trait Player: Send {
    /// Chooses a move in an unfinished position. A search that is told to stop still answers, with
    /// the best move that it has.
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error>;

    /// Forgets what earlier searches found. Anything random should follow from `seed`.
    fn new_game(&mut self, _seed: u64) {}
}

/// What a [`Player`] is to search, and when to end.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    #[doc(hidden)]
    pub position: &'a Position,
    #[doc(hidden)]
    pub limits: Limits,
    #[doc(hidden)]
    pub stop: &'a Stop,
    /// Boards that the move may not lead to, for an engine that ranks moves. Some move must be left.
    #[doc(hidden)]
    pub excluded: &'a [Board],
}

impl Request<'_> {
    /// The position, in which the game is not over.
    pub fn position(&self) -> &Position {
        self.position
    }

    /// The plies to look ahead, if `depth=` or `measure --depths` says.
    pub fn depth(&self) -> Option<u8> {
        self.limits.depth
    }

    /// Whether a search that has visited this many nodes should end: for `nodes=`, for `time=`, or
    /// because the user has asked.
    pub fn should_stop(&self, nodes_visited: u64) -> bool {
        self.limits.nodes.is_some_and(|most| nodes_visited >= most) || self.stop.is_requested()
    }

    /// Starts the clock.
    pub(crate) fn budget(&self) -> Budget {
        Budget::new(&self.limits, self.stop)
    }
}

/// The result of one search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play.
    pub best_move: Move,
    /// What the position is worth to the side to move.
    pub value: Value,
    /// The depth that was completed, in the engine's unit.
    pub depth: u8,
    /// What the search did.
    pub counters: Counters,
    /// How long it took.
    pub time: Duration,
    /// The principal variation: `best_move`, and then the play that the search expects.
    pub line: Vec<Move>,
    /// For `mcts`, the rounds that began with each move that it tried.
    pub visits: Vec<(Move, u32)>,
    /// False if another limit cut it short of the depth that was asked for.
    #[doc(hidden)]
    pub reached_depth: bool,
    /// The move comes from a part of the next depth. Only `best` does that.
    #[doc(hidden)]
    pub is_partial: bool,
    #[doc(hidden)]
    pub known: Reported,
    /// The value is somebody else's word, so a win in it is not proved.
    pub(crate) is_claim: bool,
    /// The move came clearly later than `time=`.
    #[doc(hidden)]
    pub overran: bool,
}

/// Which figures of an [`Analysis`] were given. Another program need not give any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reported {
    pub value: bool,
    pub depth: bool,
    pub nodes: bool,
}

impl Analysis {
    /// What a [`Player`] answers. The engine fills in the time.
    pub fn new(best_move: Move, value: Value, depth: u8, counters: Counters) -> Analysis {
        Analysis {
            best_move,
            value,
            depth,
            counters,
            time: Duration::ZERO,
            line: vec![best_move],
            visits: Vec::new(),
            reached_depth: true,
            is_partial: false,
            known: Reported { value: true, depth: true, nodes: true },
            is_claim: false,
            overran: false,
        }
    }

    /// Checks somebody else's answer: its move must be legal, and its line is kept as far as it is.
    #[doc(hidden)]
    pub fn checked_in(self, position: &Position, as_written: &str) -> Result<Analysis, Fault> {
        let best_move = position
            .legalize(self.best_move)
            .map_err(|reason| Fault::illegal_move(as_written, reason))?;
        let line = position.legal_line(self.line);
        let line = if line.first() == Some(&best_move) { line } else { vec![best_move] };
        Ok(Analysis { best_move, line, is_claim: true, ..self })
    }

    /// `None` for another program that did not report them.
    #[doc(hidden)]
    pub fn nodes_expanded(&self, spec: &EngineSpec) -> Option<u64> {
        Some(self.counters.nodes_expanded).filter(|&nodes| nodes > 0 || spec.has_own_counts())
    }

    #[doc(hidden)]
    pub fn is_proved(&self) -> bool {
        self.value.verdict().is_some() && !self.is_claim
    }
}

/// What somebody else's player did wrong. In a tournament it forfeits the game.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

impl Fault {
    pub fn illegal_move(text: &str, reason: impl std::fmt::Display) -> Fault {
        let text: String = text.chars().take(40).collect();
        Fault(format!("played the illegal move {text:?}: {reason}"))
    }
}
