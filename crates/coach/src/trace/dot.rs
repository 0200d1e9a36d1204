//! A trace for Graphviz.

use super::label::View;
use super::layout::skipped_labels;
use super::recording::Trace;
use super::svg::ONLY_HERE;

pub(super) fn render(trace: &Trace, view: View) -> String {
    let key = trace.key(view) + &trace.comparison_key("Shading");
    let caption = [format!("{} on {}", trace.engine, trace.position), trace.summary(), key];
    let mut text = format!(
        "digraph search {{\n  label={} labelloc=t ordering=out fontname=Helvetica\n  \
         node [fontname=Helvetica fontsize=11]\n  edge [fontname=Helvetica fontsize=9 arrowhead=none]\n",
        quoted(caption)
    );
    for (id, node) in trace.nodes.iter().enumerate() {
        let shape = match (node.is_leaf(), trace.is_max(node)) {
            (true, _) => "box",
            (false, true) => "trapezium",
            (false, false) => "invtrapezium",
        };
        let lines = [
            trace.roots.binary_search(&id).ok().and_then(|number| trace.pass_label(number)),
            trace.level_label_in(node, view).map(str::to_owned),
            Some(trace.value_label(node, view)),
            trace.window_label(node, view),
            Trace::remark(node),
        ];
        let weight = if node.is_principal { " penwidth=3" } else { "" };
        let fill = match node.is_only_here {
            true => format!(" style=filled fillcolor=\"{ONLY_HERE}\""),
            false => String::new(),
        };
        text += &format!(
            "  n{id} [shape={shape} label={}{weight}{fill}]\n",
            quoted(lines.into_iter().flatten())
        );
        if let Some(parent) = node.parent {
            let label = [node.action.to_string()]
                .into_iter()
                .chain(node.is_repeat.then(|| "again".to_owned()));
            text += &format!("  n{parent} -> n{id} [label={}{weight}]\n", quoted(label));
        }
    }
    // These come last, so that they are drawn to the right of the moves that were searched.
    for (id, node) in trace.nodes.iter().enumerate() {
        for (index, label) in skipped_labels(node).into_iter().enumerate() {
            text += &format!(
                "  cut{id}_{index} [shape=plain label=\"cut off\" fontcolor=gray40]\n  \
                 n{id} -> cut{id}_{index} [style=dashed label={}]\n",
                quoted([label])
            );
        }
    }
    text + "}\n"
}

fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    let escape =
        |line: String| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", Vec::from_iter(lines.into_iter().map(escape)).join("\\n"))
}
