//! A row of `moves.csv`.

use anyhow::{Result, ensure};
use pentago_coach::table::{Column, or_empty, seconds};
use pentago_core::engine::Analysis;
use pentago_core::game::{Cell, Color, Score, Value, Verdict};

use super::{GameRow, LogRow};
use crate::files::{Row, guard_cell};

pub(crate) struct MoveRow {
    pub game: u64,
    ply: u64,
    engine: String,
    played: String,
    value: Option<String>,
    depth: Option<u8>,
    nodes: Option<u64>,
    seconds: f64,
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
            seconds: found.time.as_secs_f64(),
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
    const FILE: &str = "moves.csv";
    const COLUMNS: &[Column<MoveRow>] = &[
        ("game", |row| row.game.to_string()),
        ("ply", |row| row.ply.to_string()),
        ("engine", |row| guard_cell(&row.engine).into()),
        ("move", |row| row.played.clone()),
        ("value", |row| or_empty(row.value.as_ref())),
        ("depth", |row| or_empty(row.depth)),
        ("nodes", |row| or_empty(row.nodes)),
        ("seconds", |row| seconds(row.seconds)),
        ("overran", |row| row.overran.to_string()),
        ("position", |row| or_empty(row.position.as_ref())),
        ("score", |row| or_empty(row.score.as_ref())),
        ("result", |row| or_empty(row.result.as_ref())),
    ];
    const REQUIRED: &[&str] = &["game", "ply", "move"];
    const FORMER_LAST_COLUMNS: &[&str] = &["overran"];

    fn read(row: &Row) -> Result<MoveRow> {
        if let Some(result) = row.get("result") {
            let is_result = result.eq_ignore_ascii_case("tie") || result.parse::<Color>().is_ok();
            ensure!(is_result, "result {result:?}: expected w, b or tie");
        }
        Ok(MoveRow {
            game: row.required("game")?,
            ply: row.required("ply")?,
            engine: row.required("engine")?,
            played: row.required("move")?,
            value: row.optional("value")?,
            depth: row.optional("depth")?,
            nodes: row.optional("nodes")?,
            seconds: row.required("seconds")?,
            overran: row.required("overran")?,
            position: row.optional("position")?,
            score: row.optional("score")?,
            result: row.optional("result")?,
        })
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
