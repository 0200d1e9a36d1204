//! What the page asks that takes a search to answer. A link can ask any of it, so each has an end.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use pentago_core::game::{Move, Position};
use pentago_core::limits::Stop;
use serde::Deserialize;
use serde_json::Value as Json;

use super::frames::{MoveList, Parsed};
use super::puzzles::{self, PuzzleKey};
use super::{analysis, review, tracing};
use crate::puzzle::{Grade, Puzzle, Theme};
use crate::record::Names;

/// The proofs behind a puzzle are exact, so they have no limit on their nodes.
const PUZZLE_TIME: Duration = Duration::from_secs(120);

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Question {
    Analysis(Parsed<Position>),
    Review {
        game: MoveList,
        names: [String; 2],
    },
    /// Whether a move would have been as good as the best, in place of a mistake.
    Retry {
        key: review::TurnKey,
        r#move: Parsed<Move>,
    },
    Puzzle {
        theme: Theme,
        grade: u8,
        seed: u64,
    },
    /// The puzzle that a link names by its position.
    LinkedPuzzle(PuzzleKey),
    OwnPuzzles(MoveList),
    Attempt {
        key: PuzzleKey,
        r#move: Parsed<Move>,
    },
    Solution(PuzzleKey),
    Search(tracing::Question),
}

impl Question {
    /// `show` is called with the answer so far, or with the number of moves that are done.
    pub fn answer(&self, stop: &Stop, show: &dyn Fn(Json)) -> Result<Json> {
        let moves_done = Cell::new(0);
        let on_move = || {
            moves_done.update(|count| count + 1);
            show(moves_done.get().into());
        };
        match self {
            Question::Analysis(position) => analysis::analyse(&position.0, stop, show),
            Question::Review { game, names } => {
                review::review(&game.replay()?, &Names(names.clone()), stop, &on_move)
            }
            Question::Retry { key, r#move } => key.retry(r#move.0, stop),
            Question::Puzzle { theme, grade, seed } => in_time(stop, &|stop| {
                let grade = Grade::new(*grade).ok_or(anyhow!("there is no grade {grade}"))?;
                Ok(puzzles::to_json(&Puzzle::from_seed(*theme, grade, *seed, stop)?, None))
            }),
            Question::LinkedPuzzle(key) => key.confirmed(stop),
            Question::OwnPuzzles(game) => {
                let found = Puzzle::from_game(&game.replay()?, stop, &on_move)?;
                Ok(found.iter().map(|puzzle| puzzles::to_json(puzzle, None)).collect())
            }
            Question::Attempt { key, r#move } => in_time(stop, &|stop| key.judge(r#move.0, stop)),
            Question::Solution(key) => in_time(stop, &|stop| key.solution(stop)),
            Question::Search(question) => tracing::answer(question, stop),
        }
    }
}

fn in_time(stop: &Stop, work: &dyn Fn(&Stop) -> Result<Json>) -> Result<Json> {
    let timed = stop.after(PUZZLE_TIME);
    let answer = work(&timed);
    ensure!(answer.is_ok() || !timed.is_requested(), "this puzzle takes too long to work out here");
    answer
}
