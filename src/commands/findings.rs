//! How a command reports on a position and its search, in text or as a line of JSON.

use std::io::Write;

use anyhow::Result;
use pentago_core::engine::{Analysis, EngineSpec};
use pentago_core::game::draw;
use pentago_core::search::Unit;
use pentago_core::words::counted;
use serde_json::{Value as Json, json};

use crate::report::number;
use crate::run::SuiteEntry;

/// The fields that begin every JSON line, followed by `fields`.
pub(crate) fn json_line(entry: &SuiteEntry, mut fields: Json) -> Json {
    let mut line = json!({ "id": entry.id, "position": entry.position.to_string() });
    append(&mut line, &mut fields);
    line
}

fn append(object: &mut Json, more: &mut Json) {
    if let (Some(object), Some(more)) = (object.as_object_mut(), more.as_object_mut()) {
        object.append(more);
    }
}

/// A position's heading in text. A lone one is drawn too.
pub(crate) fn heading(entry: &SuiteEntry, is_alone: bool) -> String {
    match is_alone {
        true => format!("{}\n{}\n", entry.position, draw(&entry.position)),
        false => format!("{}: {}\n", entry.id, entry.position),
    }
}

/// Reports a position in which the game is over, and tells whether it is one. With
/// `json_fields`, it is a line of JSON that has those too, so that scripts find their keys.
pub(crate) fn report_if_finished(
    entry: &SuiteEntry,
    json_fields: Option<Json>,
    output: &mut impl Write,
) -> Result<bool> {
    let Some(outcome) = entry.position.outcome() else { return Ok(false) };
    let verdict = outcome.verdict_for(entry.position.side_to_move());
    if let Some(mut more) = json_fields {
        let mut fields = json!({ "finished": true, "result": outcome.to_string(), "value": verdict.to_string(), "best_move": null, "seconds": 0.0 });
        append(&mut fields, &mut more);
        writeln!(output, "{}", json_line(entry, fields))?;
    } else {
        writeln!(output, "{}The game is finished: {}.", heading(entry, false), outcome.phrase())?;
    }
    Ok(true)
}

/// What a search took, as far as the engine says.
pub(crate) fn effort(found: &Analysis, engine: &EngineSpec, leaves: Option<u64>) -> String {
    let depth = match engine.unit() {
        Unit::Step => counted(found.depth, "step"),
        Unit::Ply if found.is_partial => format!("{} and part of {}", found.depth, found.depth + 1),
        Unit::Ply => found.depth.to_string(),
    };
    let (count, is_ours) = (|nodes: u64| number::count(nodes as f64), !engine.is_program());
    let facts = [
        found.known.depth.then(|| format!("depth {depth}")),
        found
            .known
            .nodes
            .then(|| counted(count(found.counters.nodes_visited), "node") + " visited"),
        is_ours.then(|| count(found.counters.nodes_expanded) + " expanded"),
        leaves.filter(|_| is_ours).map(|leaves| counted(count(leaves), "leaf")),
        Some(number::time(found.time.as_secs_f64())),
    ];
    Vec::from_iter(facts.into_iter().flatten()).join(", ")
}
