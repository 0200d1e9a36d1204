//! A trace as an indented outline.

use pentago_core::game::draw;
use pentago_core::search::Reason;
use pentago_core::words::counted;

use super::label::View;
use super::recording::{NodeId, Trace};

/// Longer lists of moves that were cut off are only begun.
const MAX_LISTED: usize = 4;

pub(super) fn render(trace: &Trace, view: View) -> String {
    let mut text = format!("{} on {}\n{}\n", trace.engine, trace.position, draw(&trace.position));
    let (key, only_here) = (trace.key(view), trace.comparison_key("\"only here\""));
    text += &format!("{key} * marks the principal variation.{only_here}\n");
    for (number, &root) in trace.roots.iter().enumerate() {
        text += "\n";
        text.extend(trace.pass_label(number).map(|label| label + "\n"));
        outline(trace, root, "", &|id| describe(trace, id, view), &mut text);
    }
    text + &format!("\n{}\n", trace.summary())
}

fn describe(trace: &Trace, id: NodeId, view: View) -> String {
    let node = &trace.nodes[id];
    let parts = [
        trace.level_label_in(node, view).map(str::to_owned),
        trace.window_label(node, view),
        Some(format!("→ {}", trace.value_label(node, view))),
        node.is_principal.then(|| "*".to_owned()),
        node.is_repeat.then(|| "(searched again)".to_owned()),
        Trace::remark(node).map(|remark| format!("({remark})")),
        (node.reason == Reason::Cutoff && node.skipped.is_empty())
            .then(|| "(cutoff on the last move)".to_owned()),
        node.is_only_here.then(|| "(only here)".to_owned()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

/// Writes the rest of a node's line, and then the lines of all that is below it.
pub(super) fn outline(
    trace: &Trace,
    id: NodeId,
    indent: &str,
    describe: &dyn Fn(NodeId) -> String,
    text: &mut String,
) {
    let node = &trace.nodes[id];
    *text += &(describe(id) + "\n");
    for (index, &child) in node.children.iter().enumerate() {
        let is_last = index + 1 == node.children.len() && node.skipped.is_empty();
        let (branch, below) = if is_last { ("└─", "   ") } else { ("├─", "│  ") };
        *text += &format!("{indent}{branch} {}  ", trace.nodes[child].action);
        outline(trace, child, &format!("{indent}{below}"), describe, text);
    }
    if !node.skipped.is_empty() {
        let mut moves =
            Vec::from_iter(node.skipped.iter().take(MAX_LISTED).map(ToString::to_string));
        let rest = node.skipped.len() - moves.len();
        moves.extend((rest > 0).then(|| format!("and {}", counted(rest, "other"))));
        *text += &format!("{indent}└╌ cut off: {}\n", moves.join(", "));
    }
}
