//! What one engine's games add up to.

use serde::Serialize;

use crate::report::number::ratio;
use crate::run::{Effort, GameRow};

/// A program may fail in new words every time.
const MAX_REASONS: usize = 20;

/// A mean over the moves for which the figure was given.
#[derive(Clone, Copy, Default)]
pub(super) struct PerMove {
    sum: f64,
    moves: u64,
}

impl PerMove {
    fn add(&mut self, sum: Option<f64>, moves: u64) {
        if let Some(sum) = sum {
            *self = PerMove { sum: self.sum + sum, moves: self.moves + moves };
        }
    }

    pub fn mean(self) -> Option<f64> {
        ratio(self.sum, self.moves as f64)
    }
}

/// The games that an engine forfeited for one reason.
#[derive(Clone, Serialize)]
pub(super) struct Forfeits {
    pub reason: String,
    pub games: u64,
    pub first_game: u64,
    /// What the program wrote to standard error in that game.
    #[serde(skip)]
    pub error: String,
    /// The position in which it failed.
    #[serde(skip)]
    pub position: String,
}

#[derive(Clone, Default)]
pub(super) struct EngineTotals {
    /// Losses, ties and wins.
    pub games: [u64; 3],
    pub moves: u64,
    pub nodes: PerMove,
    pub depth: PerMove,
    pub seconds: PerMove,
    /// The moves that came late, unless the log does not say.
    pub overruns: Option<u64>,
    forfeits: Vec<Forfeits>,
}

impl EngineTotals {
    pub fn add_game(&mut self, half_points: usize, moves: u64, effort: Effort) {
        self.games[half_points] += 1;
        self.moves += moves;
        self.nodes.add(effort.nodes.map(|nodes| nodes as f64), moves);
        self.depth.add(effort.depth_sum.map(|depth| depth as f64), moves);
        self.seconds.add(effort.seconds, moves);
        if let Some(overruns) = effort.overruns {
            *self.overruns.get_or_insert(0) += overruns.min(moves);
        }
    }

    pub fn add_forfeit(&mut self, row: &GameRow) {
        let is_listed = self.forfeits.iter().any(|known| known.reason == row.forfeit_reason);
        let reason = match &row.forfeit_reason[..] {
            "" => "no reason was recorded",
            _ if !is_listed && self.forfeits.len() >= MAX_REASONS => "various other reasons",
            reason => reason,
        };
        match self.forfeits.iter_mut().find(|known| known.reason == reason) {
            Some(known) => known.games += 1,
            None => self.forfeits.push(Forfeits {
                reason: reason.to_owned(),
                games: 1,
                first_game: row.number,
                error: row.forfeit_error.clone(),
                position: row.game.position().to_string(),
            }),
        }
    }

    pub fn game_count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn forfeits(&self) -> u64 {
        self.forfeits.iter().map(|forfeits| forfeits.games).sum()
    }

    pub fn forfeited_all(&self) -> bool {
        !self.forfeits.is_empty() && self.forfeits() == self.game_count()
    }

    /// The commonest first.
    pub fn forfeit_reasons(&self) -> Vec<&Forfeits> {
        let mut reasons = Vec::from_iter(&self.forfeits);
        reasons.sort_by_key(|forfeits| std::cmp::Reverse(forfeits.games));
        reasons
    }
}
