//! Where the nodes of a drawn tree go: each end of a branch takes a column, and a parent stands
//! midway above its children.

use pentago_core::words::counted;

use super::recording::{NodeId, Trace, TraceNode};

/// More moves than this that were cut off are drawn as one.
const MAX_DRAWN_SKIPS: usize = 3;

pub(super) struct Layout {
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

impl Layout {
    pub fn of(trace: &Trace, root: NodeId) -> Layout {
        let mut layout = Layout { nodes: Vec::new(), stubs: Vec::new(), columns: 0, levels: 0 };
        layout.place(trace, root);
        layout
    }

    /// The nodes of a pass are numbered in a row from its root.
    pub fn column(&self, id: NodeId) -> f32 {
        self.nodes[id - self.nodes[0].0].1
    }

    fn place(&mut self, trace: &Trace, id: NodeId) -> f32 {
        let (node, index) = (&trace.nodes[id], self.nodes.len());
        self.nodes.push((id, 0.0));
        self.levels = self.levels.max(node.ply + 1);
        let mut below = Vec::from_iter(node.children.iter().map(|&child| self.place(trace, child)));
        for label in skipped_labels(node) {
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
