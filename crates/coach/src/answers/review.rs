//! Reviews for the page. It holds what was found of each move, and sends that back with a retry.

use anyhow::{Context, Result};
use pentago_core::game::{Cell, Game, Move, Position, Score, Value, Verdict};
use pentago_core::limits::Stop;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::frames::{self, Parsed};
use crate::bounded_solver::memory_note;
use crate::record::Names;
use crate::review::{Assessment, Retry, Review, ReviewedMove, Turn};

/// What it takes to judge another move in place of one that was played.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TurnKey {
    position: Parsed<Position>,
    played: Parsed<Move>,
    best_move: Option<Parsed<Move>>,
    /// Before and after the move, each for its side to move.
    values: [SentValue; 2],
    missed_win: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum SentValue {
    Estimate(i32),
    WinIn(u8),
    LossIn(u8),
    Win,
    Tie,
    Loss,
}

impl SentValue {
    fn of(value: Value) -> SentValue {
        match value {
            Value::Estimate(points) => SentValue::Estimate(points),
            Value::WinIn(plies) => SentValue::WinIn(plies),
            Value::LossIn(plies) => SentValue::LossIn(plies),
            Value::Proved(Verdict::Win) => SentValue::Win,
            Value::Proved(Verdict::Tie) => SentValue::Tie,
            Value::Proved(Verdict::Loss) => SentValue::Loss,
        }
    }

    fn checked(self) -> Result<Value> {
        let length = |plies: u8| (usize::from(plies) <= Cell::COUNT).then_some(plies);
        let value = match self {
            SentValue::Estimate(points) => (points.unsigned_abs() <= Score::HEURISTIC_LIMIT as u32)
                .then_some(Value::Estimate(points)),
            SentValue::WinIn(plies) => length(plies).map(Value::WinIn),
            SentValue::LossIn(plies) => length(plies).map(Value::LossIn),
            SentValue::Win => Some(Value::Proved(Verdict::Win)),
            SentValue::Tie => Some(Value::Proved(Verdict::Tie)),
            SentValue::Loss => Some(Value::Proved(Verdict::Loss)),
        };
        value.context("no position has that value")
    }
}

impl TurnKey {
    fn of(ReviewedMove { before, played, turn, .. }: &ReviewedMove) -> TurnKey {
        TurnKey {
            position: Parsed(*before),
            played: Parsed(*played),
            best_move: turn.before.best_move.map(Parsed),
            values: [turn.before.value, turn.after.value].map(SentValue::of),
            missed_win: turn.missed_win,
        }
    }

    pub fn retry(&self, mv: Move, stop: &Stop) -> Result<Json> {
        let position = &self.position.0;
        let best_move = self.best_move.map(|best| position.legalize(best.0)).transpose()?;
        let before = Assessment { value: self.values[0].checked()?, best_move };
        let after = Assessment { value: self.values[1].checked()?, best_move: None };
        let original = Turn::new(position, position.legalize(self.played.0)?, before, after);
        let retry =
            Retry::of(position, &Turn { missed_win: self.missed_win, ..original }, mv, stop)?;
        Ok(json!({
            "isAsGood": retry.is_as_good,
            "standing": retry.standing.to_string(),
            "isProved": retry.standing.is_proved,
            "line": frames::after_each(&position.play(mv)?, &retry.line.moves),
        }))
    }
}

pub(super) fn review(game: &Game, names: &Names, stop: &Stop, on_move: &dyn Fn()) -> Result<Json> {
    let review = Review::of(game, stop, on_move)?;
    let is_proved = review.moves().iter().all(|mv| mv.standing.is_proved);
    Ok(json!({
        "moves": Json::from_iter(review.moves().iter().map(reviewed_move)),
        "conclusion": review.conclusion(names),
        "memoryNote": memory_note().filter(|_| !is_proved),
    }))
}

fn reviewed_move(reviewed: &ReviewedMove) -> Json {
    let ReviewedMove { before, played, standing, mistake, .. } = reviewed;
    json!({
        "standing": standing.to_string(),
        "whiteShare": standing.white_share,
        "isProved": standing.is_proved,
        "mistake": mistake.as_ref().map(|mistake| json!({
            "key": TurnKey::of(reviewed),
            "words": mistake.mark.to_string(),
            "sign": mistake.sign(),
            "punishment": frames::after_each(before, &[&[*played], &mistake.punishment.moves[..]].concat()),
            "better": frames::after_each(before, &mistake.better_line.moves),
            "isBetterCutShort": mistake.better_line.is_cut_short,
            "onlyHastensLoss": mistake.only_hastens_loss(),
        })),
    })
}
