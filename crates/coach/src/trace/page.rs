//! One or two traces as a page to step through. `web/trace-model.js` reads what is written here.

use pentago_core::game::Score;
use pentago_core::search::Reason;
use serde::Serialize;

use super::label::View;
use super::recording::{NodeId, Trace, TraceNode};
use super::svg::{self, Detail, Picture};
use crate::page;

/// Of the moves that a cutoff spared, the page names this many.
const MAX_NAMED: usize = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageData<'a> {
    view: View,
    infinity: i32,
    largest_estimate: i32,
    /// The score of a win that is already on the root's board.
    win_now: i32,
    traces: Vec<PageTrace<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageTrace<'a> {
    engine: &'a str,
    summary: String,
    has_windows: bool,
    /// The techniques' sentences, by the name of the reason.
    explanations: serde_json::Map<String, serde_json::Value>,
    /// For MAX and for the side to move, if the tree is small enough to draw.
    pictures: Option<[String; 2]>,
    nodes: Vec<PackedNode>,
}

/// A list and not an object, which halves the size of a large page: the parent, the move, the rows
/// and the side, the depth, alpha, beta and the value, the bound, the reason, the number of moves
/// cut off and the first of them, and letters for what else is true of the node.
#[derive(Serialize)]
struct PackedNode(
    Option<NodeId>,
    String,
    String,
    u8,
    [i32; 3],
    i8,
    &'static str,
    usize,
    String,
    String,
);

fn pack(trace: &Trace, node: &TraceNode) -> PackedNode {
    let named = Vec::from_iter(node.skipped.iter().take(MAX_NAMED).map(ToString::to_string));
    let marks = [(node.is_repeat, 'r'), (node.is_principal, 'p'), (node.is_only_here, 'o')];
    PackedNode(
        node.parent,
        node.action.to_string(),
        node.position.to_string(),
        node.depth,
        [node.window.alpha, node.window.beta, node.score].map(Score::points),
        trace.bound(node),
        node.reason.name(),
        node.skipped.len(),
        named.join(", "),
        marks.into_iter().filter_map(|(is_so, letter)| is_so.then_some(letter)).collect(),
    )
}

fn page_trace(trace: &Trace) -> PageTrace<'_> {
    let explain = |node: &TraceNode| match node.reason {
        Reason::Technique(shortcut) => {
            Some((shortcut.name.to_owned(), shortcut.explanation.into()))
        }
        _ => None,
    };
    let picture = |view| {
        let mut picture = Picture::default();
        picture.widen_for(trace);
        picture.trees(trace, Detail::Everything(view));
        picture.finish(&trace.summary())
    };
    PageTrace {
        engine: &trace.engine,
        summary: trace.summary(),
        has_windows: trace.has_windows,
        explanations: trace.nodes.iter().filter_map(explain).collect(),
        pictures: svg::fits(trace).then(|| [View::Max, View::Mover].map(picture)),
        nodes: trace.nodes.iter().map(|node| pack(trace, node)).collect(),
    }
}

/// The traces are of one position.
pub fn render(traces: &[Trace], view: View) -> String {
    page::TRACE.render("A search, step by step", &data(traces, view))
}

pub(crate) fn data(traces: &[Trace], view: View) -> impl Serialize {
    let position = traces[0].position;
    PageData {
        view,
        infinity: Score::INFINITY.points(),
        largest_estimate: Score::HEURISTIC_LIMIT,
        win_now: Score::win_at(position.stone_count()).points(),
        traces: traces.iter().map(page_trace).collect(),
    }
}
