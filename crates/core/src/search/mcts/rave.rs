//! RAVE: a game counts for every cell that a side filled in it, as if that had been its first move.
//!
//! These "all moves as first" results come many times faster than a move's own, but they ignore
//! order and twists. So a move is judged by its cell at first, and by its own games as they mount up.
//! A cell is followed as its block turns: it is a hole in the block, not a place on the table.

use std::collections::HashMap;

use super::tree::{GameResults, GrowingTree, NodeIndex, TreeNode};
use crate::game::{Board, Cell, Move, Verdict};

/// Most nodes see fewer games than this, and have no use for a table.
const GAMES_BEFORE_A_TABLE: u32 = 16;
const MOST_TABLES: usize = 100_000;
pub(super) const MOST_BYTES: usize =
    MOST_TABLES.next_power_of_two() * size_of::<(NodeIndex, ByCell)>();

/// For the side to move at a node, the games in which it went on to fill each cell.
type ByCell = [GameResults; Cell::COUNT];

pub(super) struct Rave {
    /// After this many games of its own, a move's results weigh as much as its cell's.
    equivalence: f32,
    tables: HashMap<NodeIndex, ByCell>,
}

impl Rave {
    pub fn new(equivalence: f32) -> Rave {
        Rave { equivalence, tables: HashMap::new() }
    }

    /// Learns from a game from the root, which left the tree at the end of `path`. The verdict is
    /// for the side to move after it.
    pub fn record(
        &mut self,
        tree: &GrowingTree,
        path: &[NodeIndex],
        game: &[Move],
        mut verdict: Verdict,
    ) {
        // Taking the moves back carries each later stone to where its hole was at the time.
        let mut later = Board::default();
        for (ply, mv) in game.iter().enumerate().rev() {
            let untwisted = mv.twist.map_or(later, |twist| later.twisted(twist.inverse()));
            (later, verdict) = (untwisted.passed().placed(mv.cell), -verdict);
            if let Some(table) = path.get(ply).and_then(|&node| self.table_to_fill(tree, node)) {
                later.mover.cells().for_each(|cell| table[cell.index()].record(verdict));
            }
        }
    }

    fn table_to_fill(&mut self, tree: &GrowingTree, node: NodeIndex) -> Option<&mut ByCell> {
        if tree[node].results.games < GAMES_BEFORE_A_TABLE {
            None
        } else if self.tables.len() < MOST_TABLES && self.tables.try_reserve(1).is_ok() {
            Some(self.tables.entry(node).or_insert([GameResults::default(); Cell::COUNT]))
        } else {
            self.tables.get_mut(&node)
        }
    }

    /// What each child of `parent` is thought to be worth, if the parent has a table.
    #[inline(always)]
    pub fn blend_at(&self, parent: NodeIndex) -> Option<impl Fn(&TreeNode) -> f32> {
        let table = self.tables.get(&parent)?;
        Some(move |child: &TreeNode| {
            let (own, of_cell) = (child.results, table[child.mv.cell.index()]);
            if of_cell.games == 0 {
                return own.mean();
            }
            let share = (self.equivalence / (3.0 * own.games as f32 + self.equivalence)).sqrt();
            share * of_cell.mean() + (1.0 - share) * own.mean()
        })
    }
}
