//! The ways in which right programs search and count.

use anyhow::Result;
use pentago_coach::check::full_tree::TreeSize;
use pentago_core::game::Position;
use pentago_core::limits::Limits;
use pentago_core::search::Unit;

use crate::commands::check::reference::Reference;

/// A search is given up after this many nodes.
const MAX_NODES: u64 = 40_000_000;

/// Values of `order=`, as the cells' order and then the twists'.
const CELL_ORDERS: [(&str, &str); 3] =
    [("rows", "row by row"), ("blocks", "block by block"), ("", "as 1/1, 2/1, 3/1 … 4/9")];
const TWIST_ORDERS: [(&str, &str); 4] = [
    ("", "1L, 1R, 2L … 4R"),
    ("1R;1L;2R;2L;3R;3L;4R;4L", "1R, 1L, 2R … 4L"),
    ("1L;2L;3L;4L;1R;2R;3R;4R", "1L, 2L, 3L … 4R"),
    ("1R;2R;3R;4R;1L;2L;3L;4L", "1R, 2R, 3R … 4L"),
];

/// Which nodes a program counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    Visited,
    VisitedBelowRoot,
    Leaves,
    Expanded,
    ExpandedBelowRoot,
    /// Once as the search reaches a leaf, and again as it scores it.
    LeavesTwice,
    LeavesTwiceBelowRoot,
}

impl Counting {
    pub const ALL: [Counting; 7] = [
        Counting::Visited,
        Counting::VisitedBelowRoot,
        Counting::Leaves,
        Counting::Expanded,
        Counting::ExpandedBelowRoot,
        Counting::LeavesTwice,
        Counting::LeavesTwiceBelowRoot,
    ];

    pub fn of(self, TreeSize { expanded, leaves }: TreeSize) -> u64 {
        match self {
            Counting::Visited => expanded + leaves,
            Counting::VisitedBelowRoot => expanded + leaves - 1,
            Counting::Leaves => leaves,
            Counting::Expanded => expanded,
            Counting::ExpandedBelowRoot => expanded.saturating_sub(1),
            Counting::LeavesTwice => expanded.saturating_add(leaves.saturating_mul(2)),
            Counting::LeavesTwiceBelowRoot => {
                Counting::LeavesTwice.of(TreeSize { expanded, leaves }) - 1
            }
        }
    }

    pub fn counts_leaves_twice(self) -> bool {
        matches!(self, Counting::LeavesTwice | Counting::LeavesTwiceBelowRoot)
    }

    /// In words, and as our own counters have it.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Counting::Visited => ("every node, the root included", "nodes_visited"),
            Counting::VisitedBelowRoot => ("every node but the root", "nodes_visited - 1"),
            Counting::Leaves => ("only the leaves", "leaves"),
            Counting::Expanded => ("the nodes that are expanded", "nodes_expanded"),
            Counting::ExpandedBelowRoot => {
                ("the nodes that are expanded, but not the root", "nodes_expanded - 1")
            }
            Counting::LeavesTwice => ("every node, and each leaf twice", "nodes_visited + leaves"),
            Counting::LeavesTwiceBelowRoot => {
                ("every node but the root, and each leaf twice", "nodes_visited + leaves - 1")
            }
        }
    }
}

/// A textbook search, down to the details that change its counts.
#[derive(Clone)]
pub(super) struct Textbook {
    pruning: Option<Pruning>,
    pub unit: Unit,
    pub heuristic: String,
}

#[derive(Clone, Copy)]
struct Pruning {
    is_strict: bool,
    cells: (&'static str, &'static str),
    twists: (&'static str, &'static str),
    /// The root keeps its best score to itself, and gives each move a full window.
    resets_at_root: bool,
}

impl Textbook {
    pub fn minimax(unit: Unit) -> Textbook {
        Textbook { pruning: None, unit, heuristic: "none".to_owned() }
    }

    /// The commonest first.
    pub fn alphabetas(unit: Unit, heuristic: &str) -> Vec<Textbook> {
        let mut searches = Vec::new();
        for resets_at_root in [false, true] {
            for is_strict in [false, true] {
                for twists in TWIST_ORDERS {
                    for cells in CELL_ORDERS {
                        let pruning = Some(Pruning { is_strict, cells, twists, resets_at_root });
                        searches.push(Textbook { pruning, unit, heuristic: heuristic.to_owned() });
                    }
                }
            }
        }
        searches.retain(|search| unit == Unit::Ply || !search.resets_at_root());
        searches
    }

    pub fn with_heuristic(&self, heuristic: &str) -> Textbook {
        Textbook { heuristic: heuristic.to_owned(), ..*self }
    }

    pub fn prunes(&self) -> bool {
        self.pruning.is_some()
    }

    fn resets_at_root(&self) -> bool {
        self.pruning.is_some_and(|pruning| pruning.resets_at_root)
    }

    pub fn describe(&self) -> String {
        let mut text = match self.pruning {
            None => "minimax without pruning".to_owned(),
            Some(Pruning { is_strict, cells, twists, .. }) => format!(
                "alpha-beta that cuts off when alpha {} beta, and tries the cells {}, each with \
                 the twists {}",
                if is_strict { ">" } else { ">=" },
                cells.1,
                twists.1
            ),
        };
        if self.resets_at_root() {
            text += ", but gives each move of the root a full window (raising alpha there too \
                     would save nodes)";
        }
        if self.unit == Unit::Step {
            text += ", with a node between each placement and its twist";
        }
        text
    }

    pub fn start(&self) -> Result<NodeCounter> {
        let Textbook { pruning, unit, heuristic } = self;
        let order =
            pruning.map(|Pruning { cells, twists, .. }| format!("{};{}", cells.0, twists.0));
        let is_strict = pruning.is_some_and(|pruning| pruning.is_strict);
        let keys = [
            ("order", order.as_deref().unwrap_or_default().trim_matches(';')),
            ("cutoff", if is_strict { "strict" } else { "" }),
            ("heuristic", if self.prunes() && heuristic != "lines" { heuristic } else { "" }),
            ("unit", if *unit == Unit::Step { "step" } else { "" }),
        ];
        let keys = Vec::from_iter(keys.into_iter().filter(|(_, value)| !value.is_empty()));
        let engine = Reference::new(if self.prunes() { "alphabeta" } else { "minimax" }, &keys)?;
        Ok(NodeCounter { engine, resets_at_root: self.resets_at_root() })
    }
}

/// A [`Textbook`] search that is ready to run.
pub(super) struct NodeCounter {
    engine: Reference,
    resets_at_root: bool,
}

impl NodeCounter {
    /// The engine that makes this very search, if there is one.
    pub fn spec_text(&self) -> Option<String> {
        (!self.resets_at_root).then(|| self.engine.spec().to_string())
    }

    /// `None` if the tree is too large. The depth is in the search's own unit.
    pub fn size(&mut self, position: &Position, depth: u8) -> Result<Option<TreeSize>> {
        let roots = match self.resets_at_root {
            true => position.legal_moves().into_iter().map(|mv| position.after(mv)).collect(),
            false => vec![*position],
        };
        let depth = depth - u8::from(self.resets_at_root);
        let mut size = TreeSize { expanded: self.resets_at_root.into(), leaves: 0 };
        for root in roots {
            if depth == 0 || root.outcome().is_some() {
                size.leaves += 1;
                continue;
            }
            let nodes = MAX_NODES.saturating_sub(Counting::Visited.of(size)).max(1);
            let limits = Limits { depth: Some(depth), nodes: Some(nodes), time: None };
            let found = self.engine.search(&root, limits)?;
            if !found.reached_depth {
                return Ok(None);
            }
            size.expanded += found.counters.nodes_expanded;
            size.leaves += found.counters.leaves;
        }
        Ok(Some(size))
    }
}
