//! How a command reports on a position and its search, in text or as a line of JSON.

use pentago_core::game::draw;
use serde_json::{Map, Value as Json, json};

use crate::run::SuiteEntry;

/// A line of JSON: the position, and then the fields of each object in `parts`.
pub(super) fn json_line(entry: &SuiteEntry, parts: &[Json]) -> String {
    let head = json!({ "id": entry.id, "position": entry.position.to_string() });
    let objects = [&head].into_iter().chain(parts).filter_map(Json::as_object);
    format!("{}\n", Json::from_iter(objects.flat_map(Map::clone)))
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
pub(super) fn finished_game(entry: &SuiteEntry, json_fields: Option<Json>) -> Option<String> {
    let outcome = entry.position.outcome()?;
    let Some(more) = json_fields else {
        return Some(format!(
            "{}The game is finished: {}.\n",
            heading(entry, false),
            outcome.phrase()
        ));
    };
    let verdict = outcome.verdict_for(entry.position.side_to_move());
    let fields = json!({
        "finished": true, "result": outcome.to_string(), "value": verdict.to_string(),
        "best_move": null, "seconds": 0.0,
    });
    Some(json_line(entry, &[fields, more]))
}
