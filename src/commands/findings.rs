//! How a command reports on a position and its search, in text or as a line of JSON.

use pentago_core::game::draw;
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::run::SuiteEntry;

/// A line of JSON: the position, and then `fields`.
pub(super) fn json_line(entry: &SuiteEntry, fields: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Line<'a, T> {
        id: &'a str,
        position: String,
        #[serde(flatten)]
        fields: T,
    }
    let line = Line { id: &entry.id, position: entry.position.to_string(), fields };
    serde_json::to_string(&line).expect("the fields have names") + "\n"
}

/// A position's heading in text. A lone one is drawn too.
pub(crate) fn heading(entry: &SuiteEntry, is_alone: bool) -> String {
    match is_alone {
        true => format!("{}\n{}\n", entry.position, draw(&entry.position)),
        false => format!("{}: {}\n", entry.id, entry.position),
    }
}

/// The report on a position, if the game is over there. With `json_fields` it is a line of JSON
/// that has those too, so that scripts find the same keys in every line.
pub(super) fn finished_game(
    entry: &SuiteEntry,
    json_fields: Option<impl FnOnce() -> Json>,
) -> Option<String> {
    let outcome = entry.position.outcome()?;
    let Some(more) = json_fields else {
        return Some(format!(
            "{}The game is finished: {}.\n",
            heading(entry, false),
            outcome.phrase()
        ));
    };
    let verdict = outcome.verdict_for(entry.position.side_to_move());
    let mut fields = json!({
        "finished": true, "result": outcome.to_string(), "value": verdict.to_string(),
        "best_move": null, "seconds": 0.0,
    });
    fields.as_object_mut()?.append(more().as_object_mut()?);
    Some(json_line(entry, fields))
}
