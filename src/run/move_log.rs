//! A row of `moves.csv`.

use anyhow::{Result, ensure};
use pentago_core::engine::Analysis;
use pentago_core::game::{Cell, Color, Score, Value, Verdict};
use serde::{Deserialize, Serialize};

use super::{GameRow, LogRow, Seconds};
use crate::files::guard_cell;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct MoveRow {
    pub game: u64,
    ply: u64,
    engine: String,
    #[serde(rename = "move")]
    played: String,
    value: Option<String>,
    depth: Option<u8>,
    nodes: Option<u64>,
    seconds: Seconds,
    overran: bool,
    /// Before the move.
    position: Option<String>,
    /// The value as a number.
    score: Option<String>,
    /// Of the game.
    result: Option<String>,
}

impl MoveRow {
    /// The moves of a game, from the search that chose each.
    pub fn all_of(row: &GameRow, searches: &[Analysis]) -> impl Iterator<Item = MoveRow> {
        row.game.turns().zip(searches).zip(1..).map(|(((position, played), found), ply)| MoveRow {
            game: row.number,
            ply,
            engine: row.names[position.side_to_move().index()].clone(),
            played: played.to_string(),
            value: value_text(found),
            depth: found.known.depth.then_some(found.depth),
            nodes: found.known.nodes.then_some(found.counters.nodes_visited),
            seconds: Seconds(found.time.as_secs_f64()),
            overran: found.overran,
            position: Some(position.to_string()),
            score: found
                .known
                .value
                .then(|| score(found.value, position.stone_count()).to_string()),
            result: Some(row.outcome().to_string()),
        })
    }
}

/// A value on the scale of the searches, on which a win at no stated length is the latest win.
fn score(value: Value, stones: u8) -> i32 {
    let win_in = |plies: u8| Score::win_at(stones.saturating_add(plies).min(Cell::COUNT as u8));
    match value {
        Value::Estimate(points) => points,
        Value::WinIn(plies) => win_in(plies).points(),
        Value::LossIn(plies) => -win_in(plies).points(),
        Value::Proved(Verdict::Win) => win_in(u8::MAX).points(),
        Value::Proved(Verdict::Loss) => -win_in(u8::MAX).points(),
        Value::Proved(Verdict::Tie) => 0,
    }
}

/// A value for a log, if one was given. A win that is only a program's word says so.
pub(crate) fn value_text(found: &Analysis) -> Option<String> {
    let is_claim = found.value.verdict().is_some() && !found.is_proved();
    found.known.value.then(|| format!("{}{}", if is_claim { "claims " } else { "" }, found.value))
}

impl LogRow for MoveRow {
    type Columns = MoveRow;
    const FILE: &str = "moves.csv";
    const REQUIRED: &[&str] = &["game", "ply", "move"];
    const FORMER_LAST_COLUMNS: &[&str] = &["overran"];

    fn to_columns(&self) -> MoveRow {
        MoveRow { engine: guard_cell(&self.engine).into(), ..self.clone() }
    }

    fn from_columns(columns: MoveRow) -> Result<MoveRow> {
        if let Some(result) = &columns.result {
            let is_result = result.eq_ignore_ascii_case("tie") || result.parse::<Color>().is_ok();
            ensure!(is_result, "result {result:?}: expected w, b or tie");
        }
        Ok(columns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_in_the_order_of_their_values() {
        let [win, loss] = [Verdict::Win, Verdict::Loss].map(Value::Proved);
        let values = [Value::LossIn(2), loss, Value::Estimate(-5), win, Value::WinIn(3)];
        let expected = [-1_000_088, -1_000_064, -5, 1_000_064, 1_000_087];
        assert_eq!(values.map(|value| score(value, 10)), expected);
    }
}
