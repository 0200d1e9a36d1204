//! Where the nodes of a drawn tree go: each end of a branch takes a column, and a parent stands
//! midway above its children.

use std::ops::Range;

use pentago_core::words::counted;

use super::recording::{NodeId, Trace, TraceNode};

/// More moves than this that were cut off are drawn as one.
const MAX_DRAWN_SKIPS: usize = 3;

/// A tree, or one part of a tree that is too wide for a page.
pub(super) struct Layout {
    /// The nodes that first appear in this part. Those above them are drawn again.
    pub own: Range<NodeId>,
    /// Each node with its column, in the order of the search.
    pub nodes: Vec<(NodeId, f32)>,
    /// Each stub for moves that were cut off: their parent, their column and their label.
    pub stubs: Vec<(NodeId, f32, String)>,
    pub columns: usize,
    pub levels: usize,
}

pub(super) fn skipped_labels(node: &TraceNode) -> Vec<String> {
    match node.skipped.len() {
        ..=MAX_DRAWN_SKIPS => node.skipped.iter().map(ToString::to_string).collect(),
        count => vec![counted(count, "move")],
    }
}

/// The roots of the subtrees that can stay whole, from left to right.
fn largest_subtrees(trace: &Trace, id: NodeId, max_columns: usize) -> Vec<NodeId> {
    let children = &trace.nodes[id].children;
    if children.is_empty() || Layout::of(trace, id).columns <= max_columns {
        return vec![id];
    }
    children.iter().flat_map(|&child| largest_subtrees(trace, child, max_columns)).collect()
}

impl Layout {
    pub fn of(trace: &Trace, root: NodeId) -> Layout {
        Layout::of_part(trace, root, root..trace.end_of(root))
    }

    /// The tree from left to right, in parts of about `max_columns` at most.
    pub fn in_parts(trace: &Trace, root: NodeId, max_columns: usize) -> Vec<Layout> {
        let mut parts: Vec<Layout> = Vec::new();
        for subtree in largest_subtrees(trace, root, max_columns) {
            let end = trace.end_of(subtree);
            let Some(last) = parts.last_mut() else {
                parts.push(Layout::of_part(trace, root, root..end));
                continue;
            };
            let (longer, rest) =
                (Layout::of_part(trace, root, last.own.start..end), last.own.end..end);
            match longer.columns <= max_columns {
                true => *last = longer,
                false => parts.push(Layout::of_part(trace, root, rest)),
            }
        }
        parts
    }

    fn of_part(trace: &Trace, root: NodeId, own: Range<NodeId>) -> Layout {
        let mut layout =
            Layout { own, nodes: Vec::new(), stubs: Vec::new(), columns: 0, levels: 0 };
        layout.place(trace, root);
        layout
    }

    pub fn column(&self, id: NodeId) -> f32 {
        self.nodes[self.nodes.partition_point(|&(other, _)| other < id)].1
    }

    fn place(&mut self, trace: &Trace, id: NodeId) -> f32 {
        let (node, index) = (&trace.nodes[id], self.nodes.len());
        self.nodes.push((id, 0.0));
        self.levels = self.levels.max(node.ply + 1);
        let Range { start, end } = self.own;
        let children =
            node.children.iter().filter(|&&child| child < end && trace.end_of(child) > start);
        let mut below = Vec::from_iter(children.map(|&child| self.place(trace, child)));
        // The moves that were cut off stand beside the last one that was searched.
        let skipped = if trace.end_of(id) <= end { skipped_labels(node) } else { Vec::new() };
        for label in skipped {
            let column = self.take_column();
            self.stubs.push((id, column, label));
            below.push(column);
        }
        self.nodes[index].1 = match below[..] {
            [] => self.take_column(),
            [only] => only,
            [first, .., last] => (first + last) / 2.0,
        };
        self.nodes[index].1
    }

    fn take_column(&mut self) -> f32 {
        self.columns += 1;
        self.columns as f32 - 0.5
    }
}
