//! The tree that a search really walked. Every visit is one node.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use pentago_core::engine::{Analysis, EngineSpec, observe};
use pentago_core::error::UsageError;
use pentago_core::game::{Move, Position, Score};
use pentago_core::limits::Stop;
use pentago_core::search::{Action, NodeEntry, NodeExit, Observer, Reason, Unit, Window};
use pentago_core::words::counted;

use crate::prose::with_commas;

/// A node's place in [`Trace::nodes`].
pub(super) type NodeId = usize;

/// Scores are for the node's side to move.
#[derive(Clone)]
pub(super) struct TraceNode {
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub ply: usize,
    pub action: Action,
    pub position: Position,
    pub depth: u8,
    pub window: Window,
    pub score: Score,
    pub reason: Reason,
    pub skipped: Vec<Action>,
    /// A scout has just searched the same move.
    pub is_repeat: bool,
    pub is_principal: bool,
    /// The trace that this one is compared with never came this way.
    pub is_only_here: bool,
}

impl TraceNode {
    pub fn is_leaf(&self) -> bool {
        matches!(self.reason, Reason::Horizon | Reason::GameOver)
    }

    pub fn has_value(&self) -> bool {
        !matches!(self.reason, Reason::Stopped | Reason::NotRefuted)
    }
}

pub struct Trace {
    pub(super) engine: String,
    pub(super) position: Position,
    pub(super) found: Analysis,
    /// In the order that they were entered.
    pub(super) nodes: Vec<TraceNode>,
    /// The root of each iteration or pass.
    pub(super) roots: Vec<NodeId>,
    /// Minimax has none to show.
    pub(super) has_windows: bool,
    pub(super) is_of_fastest: bool,
}

impl Trace {
    pub fn record(
        spec: &EngineSpec,
        position: &Position,
        seed: u64,
        max_nodes: usize,
        stop: &Stop,
    ) -> Result<Trace> {
        let too_large = || {
            UsageError(format!(
                "{} visits more than {} here. Shrink the tree with a smaller depth=, or with \
                 width=3,merge=on; or raise --max-nodes",
                spec.name(),
                counted(with_commas(max_nodes), "node")
            ))
        };
        Ok(Trace::record_if_small(spec, position, seed, max_nodes, stop)?.ok_or_else(too_large)?)
    }

    /// `None` if the search has more than `max_nodes`.
    pub(crate) fn record_if_small(
        spec: &EngineSpec,
        position: &Position,
        seed: u64,
        max_nodes: usize,
        stop: &Stop,
    ) -> Result<Option<Trace>> {
        let (nodes, open, too_large) = (Vec::new(), None, stop.child());
        let mut recorder =
            Recorder { root: *position, nodes, open, max_nodes, too_large: too_large.clone() };
        let found = observe(spec, position, seed, &too_large, &mut recorder)?;
        stop.check()?;
        if too_large.is_requested() {
            return Ok(None);
        }
        let nodes = recorder.nodes;
        let mut trace = Trace {
            engine: spec.name().to_owned(),
            position: *position,
            found,
            roots: (0..nodes.len()).filter(|&id| nodes[id].parent.is_none()).collect(),
            is_of_fastest: spec.algorithm() == "fastest",
            has_windows: nodes.iter().any(|node| node.window != Window::FULL),
            nodes,
        };
        trace.mark_principal_variation(spec.unit());
        Ok(Some(trace))
    }

    /// Marks the line in the pass that chose it, as far as that pass went.
    fn mark_principal_variation(&mut self, unit: Unit) {
        let steps = |mv: &Move| match unit {
            Unit::Ply => vec![Action::from(*mv)],
            Unit::Step => {
                [Action::place(mv.cell)].into_iter().chain(mv.twist.map(Action::turn)).collect()
            }
        };
        let actions = Vec::from_iter(self.found.line.iter().flat_map(steps));
        let nodes = &mut self.nodes;
        let child = |nodes: &[TraceNode], parent: NodeId, action: Action| {
            let is_it = |child: &NodeId| {
                nodes[*child].action == action && nodes[*child].reason != Reason::Stopped
            };
            nodes[parent].children.iter().copied().rfind(is_it)
        };
        let chose_it = |&root: &NodeId| {
            nodes[root].score > nodes[root].window.alpha && child(nodes, root, actions[0]).is_some()
        };
        let (mut next, mut actions) = (self.roots.iter().copied().rfind(chose_it), actions.iter());
        while let Some(id) = next {
            nodes[id].is_principal = true;
            next = actions.next().and_then(|&action| child(nodes, id, action));
        }
    }

    /// If there are two, marks in each the nodes whose moves from the root the other never followed.
    pub fn compare(traces: &mut [Trace]) {
        let [first, second] = traces else { return };
        let (traces, mut path_numbers) = ([first, second], HashMap::new());
        let paths = traces.each_ref().map(|trace| {
            let mut paths: Vec<usize> = Vec::with_capacity(trace.nodes.len());
            for node in &trace.nodes {
                let (path, fresh) =
                    ((node.parent.map(|id| paths[id]), node.action.code()), path_numbers.len());
                paths.push(*path_numbers.entry(path).or_insert(fresh));
            }
            paths
        });
        for (side, trace) in traces.into_iter().enumerate() {
            let others = HashSet::<&usize>::from_iter(&paths[1 - side]);
            for (node, path) in trace.nodes.iter_mut().zip(&paths[side]) {
                node.is_only_here = !others.contains(path);
            }
        }
    }

    /// The id after the last one below a node.
    pub(super) fn end_of(&self, id: NodeId) -> NodeId {
        self.nodes[id].children.last().map_or(id + 1, |&last| self.end_of(last))
    }

    /// Whether the node's side to move is the root's.
    pub(super) fn is_max(&self, node: &TraceNode) -> bool {
        node.position.side_to_move() == self.position.side_to_move()
    }
}

struct Recorder {
    root: Position,
    nodes: Vec<TraceNode>,
    open: Option<NodeId>,
    max_nodes: usize,
    too_large: Stop,
}

impl Observer for Recorder {
    fn enter(&mut self, NodeEntry { action, board, twist_pending, depth, window }: NodeEntry) {
        let id = self.nodes.len();
        if id == self.max_nodes {
            self.too_large.request();
        }
        let (mut ply, mut side, mut is_repeat) = (0, self.root.side_to_move(), false);
        if let Some(parent) = self.open {
            let before = self.nodes[parent].children.last().map(|&sibling| &self.nodes[sibling]);
            is_repeat = before.is_some_and(|before| {
                before.action == action
                    && before.window != window
                    && before.reason != Reason::NotRefuted
            });
            let parent = &mut self.nodes[parent];
            parent.children.push(id);
            (ply, side) = (parent.ply + 1, parent.position.side_to_move());
            side = if twist_pending { side } else { !side };
        }
        self.nodes.push(TraceNode {
            parent: self.open.replace(id),
            children: Vec::new(),
            ply,
            action,
            position: Position::new(board, side),
            depth,
            window,
            score: Score::TIE,
            reason: Reason::Stopped,
            skipped: Vec::new(),
            is_repeat,
            is_principal: false,
            is_only_here: false,
        });
    }

    fn leave(&mut self, NodeExit { score, reason, skipped }: NodeExit) {
        let node = &mut self.nodes[self.open.expect("a search leaves only what it has entered")];
        (node.score, node.reason, node.skipped) = (score, reason, skipped.to_vec());
        self.open = node.parent;
    }
}
