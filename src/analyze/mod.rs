//! Questions about given positions: what an engine makes of them, and what is true of them.

mod estimate;
mod exact;

use std::io::Write;

use anyhow::Result;
use serde_json::{Value as Json, json};

pub(crate) use estimate::{AnalyzeOptions, analyze};
pub(crate) use exact::{SolveOptions, solve};

use crate::game::{Outcome, draw};
use crate::run::SuiteEntry;
use crate::score::Verdict;

/// The fields that begin every JSON line, followed by `fields`.
fn json_line(entry: &SuiteEntry, mut fields: Json) -> Json {
    let mut line = serde_json::Map::from_iter([
        ("id".to_owned(), json!(entry.id)),
        ("position".to_owned(), json!(entry.position.to_string())),
    ]);
    line.extend(fields.as_object_mut().map(std::mem::take).unwrap_or_default());
    line.into()
}

/// A position's heading in text. A lone one is drawn too.
fn heading(entry: &SuiteEntry, is_alone: bool) -> String {
    match is_alone {
        true => format!("{}\n{}\n", entry.position, draw(&entry.position)),
        false => format!("{}: {}\n", entry.id, entry.position),
    }
}

/// Reports a position in which the game is over, and tells whether it is one.
fn report_if_finished(entry: &SuiteEntry, is_json: bool, output: &mut impl Write) -> Result<bool> {
    let Some(outcome) = entry.position.outcome() else { return Ok(false) };
    let verdict = match outcome {
        Outcome::Tie => Verdict::Tie,
        Outcome::Win(winner) if winner == entry.position.side_to_move() => Verdict::Win,
        Outcome::Win(_) => Verdict::Loss,
    };
    if is_json {
        let fields = json!({ "finished": true, "result": outcome.to_string(), "value": verdict.to_string(), "best_move": null, "seconds": 0.0 });
        writeln!(output, "{}", json_line(entry, fields))?;
    } else {
        writeln!(output, "{}The game is finished: {}.", heading(entry, false), outcome.phrase())?;
    }
    Ok(true)
}
