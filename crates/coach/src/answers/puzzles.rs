//! Puzzles for the page. It holds the puzzle itself, and sends it back with each move.

use anyhow::{Result, ensure};
use pentago_core::game::{Move, Position};
use pentago_core::limits::Stop;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::frames::{self, Parsed};
use crate::puzzle::{Attempt, Grade, MoveResult, Puzzle, Theme};

/// What it takes to judge a move in a puzzle.
#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PuzzleKey {
    position: Parsed<Position>,
    is_defence: bool,
    plies: u8,
}

impl PuzzleKey {
    fn attempt(&self) -> Result<Attempt> {
        let theme = if self.is_defence { Theme::Defence } else { Theme::Win };
        let puzzle = Puzzle { position: self.position.0, theme, plies: self.plies, in_game: None };
        let is_valid = puzzle.position.outcome().is_none() && Grade::ALL.contains(&puzzle.grade());
        ensure!(is_valid, "this is no puzzle");
        Ok(Attempt::new(puzzle))
    }

    /// The puzzle, if its task can be done.
    pub fn confirmed(&self, stop: &Stop) -> Result<Json> {
        let puzzle = *self.attempt()?.puzzle();
        ensure!(puzzle.is_confirmed(stop)?, "its position is no such puzzle");
        Ok(to_json(&puzzle, None))
    }

    /// A right move that does not end the puzzle leaves the `rest`, which is a shorter one.
    pub fn judge(&self, mv: Move, stop: &Stop) -> Result<Json> {
        let mut attempt = self.attempt()?;
        Ok(match attempt.play(mv, stop)? {
            MoveResult::Right { reply } => {
                let (position, plies) = (attempt.game().position(), self.plies - 2);
                let rest = Puzzle { position, plies, ..*attempt.puzzle() };
                json!({ "rest": to_json(&rest, Some(reply)) })
            }
            MoveResult::Solved => {
                json!({ "solved": frames::after_each(&self.position.0, attempt.game().moves()) })
            }
            MoveResult::Wrong { reason, refutation } => {
                let refutation = frames::after_each(&self.position.0.play(mv)?, &refutation);
                json!({ "reason": reason, "refutation": refutation })
            }
        })
    }

    pub fn solution(&self, stop: &Stop) -> Result<Json> {
        Ok(frames::after_each(&self.position.0, &self.attempt()?.solution(stop)?).into())
    }
}

/// `last` is the move that led to the puzzle.
pub(super) fn to_json(puzzle: &Puzzle, last: Option<Move>) -> Json {
    json!({
        "key": {
            "position": puzzle.position.to_string(),
            "isDefence": puzzle.theme == Theme::Defence,
            "plies": puzzle.plies,
        },
        "task": puzzle.task(),
        "frame": frames::frame(&puzzle.position, last),
        "inGame": puzzle.in_game.map(|in_game| {
            json!({ "moveNumber": in_game.move_number, "wasMissed": in_game.was_missed })
        }),
    })
}
