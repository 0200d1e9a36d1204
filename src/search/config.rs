//! The choices that make up an exact search.

use std::fmt;

use super::table::Replacement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    Minimax,
    AlphaBeta,
    Pvs,
    Mtdf,
}

/// What one level of depth is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Unit {
    Ply,
    Step,
}

impl Unit {
    /// The depth that reaches this many plies.
    pub fn depth_of(self, plies: u8) -> u8 {
        if self == Unit::Step { 2 * plies } else { plies }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["ply", "step"][*self as usize])
    }
}

/// The order of the moves that no other technique puts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Natural,
    Random,
    Heuristic,
}

/// Ways to do less work for the same value. docs/engines.md describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Techniques {
    pub order: Order,
    pub killers: bool,
    pub history: bool,
    pub table_move: bool,
    pub merge: bool,
    pub symmetry: bool,
    pub win_bounds: bool,
    pub batch: bool,
    /// Shuffles the root, so that chance picks among equal moves.
    pub random_ties: bool,
}

impl Techniques {
    pub const NONE: Techniques = Techniques::all(false, Order::Natural);
    pub const ALL: Techniques = Techniques::all(true, Order::Heuristic);

    const fn all(on: bool, order: Order) -> Techniques {
        Techniques {
            order,
            killers: on,
            history: on,
            table_move: on,
            merge: on,
            symmetry: on,
            win_bounds: on,
            batch: on,
            random_ties: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SearchConfig {
    pub algorithm: Algorithm,
    pub unit: Unit,
    pub techniques: Techniques,
    /// Searches each depth in turn.
    pub deepen: bool,
    pub table_mib: usize,
    pub replacement: Replacement,
}
