//! A trace as JSON. Scores are plain numbers, for each node's side to move. One that stands for a
//! win, a loss or infinity has a field beside it that says so.

use pentago_core::search::Action;
use serde::{Serialize, Serializer};

use super::recording::{NodeId, Trace};

#[derive(Serialize)]
struct JsonTrace<'a> {
    engine: &'a str,
    position: String,
    nodes_visited: u64,
    value: serde_json::Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    value_means: Option<String>,
    line: Vec<String>,
    passes: Subtrees<'a>,
}

#[derive(Serialize)]
struct JsonNode<'a> {
    #[serde(rename = "move")]
    action: Option<String>,
    side: char,
    depth: u8,
    alpha: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    alpha_means: Option<String>,
    beta: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    beta_means: Option<String>,
    value: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    value_means: Option<String>,
    reason: &'static str,
    children: Subtrees<'a>,
    skipped: Vec<String>,
}

/// Written as they are reached, as a large trace would not fit in memory as JSON values.
struct Subtrees<'a>(&'a Trace, &'a [NodeId]);

impl Serialize for Subtrees<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Subtrees(trace, ids) = *self;
        serializer.collect_seq(ids.iter().map(|&id| &trace.nodes[id]).map(|node| JsonNode {
            action: node.parent.map(|_| node.action.to_string()),
            side: node.position.side_to_move().token(),
            depth: node.depth,
            alpha: node.window.alpha.points(),
            alpha_means: trace.score_words(node.window.alpha),
            beta: node.window.beta.points(),
            beta_means: trace.score_words(node.window.beta),
            value: node.score.points(),
            value_means: trace.score_words(node.score).filter(|_| node.has_value()),
            reason: node.reason.name(),
            children: Subtrees(trace, &node.children),
            skipped: node.skipped.iter().map(Action::to_string).collect(),
        }))
    }
}

pub(super) fn render(trace: &Trace) -> serde_json::Result<String> {
    let json = JsonTrace {
        engine: &trace.engine,
        position: trace.position.to_string(),
        nodes_visited: trace.found.counters.nodes_visited,
        value: trace.found.value.to_json(),
        value_means: trace.unproved_result(),
        line: trace.found.line.iter().map(ToString::to_string).collect(),
        passes: Subtrees(trace, &trace.roots),
    };
    Ok(serde_json::to_string(&json)? + "\n")
}
