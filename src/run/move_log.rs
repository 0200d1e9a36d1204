//! A row of `moves.csv`.

use anyhow::Result;
use pentago_core::engine::Analysis;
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
        })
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

    fn to_columns(&self) -> MoveRow {
        MoveRow { engine: guard_cell(&self.engine).into(), ..self.clone() }
    }

    fn from_columns(columns: MoveRow) -> Result<MoveRow> {
        Ok(columns)
    }
}
