//! The tree that the rounds grow, with the results of the games through each node.

use std::ops::{Index, IndexMut};

use crate::game::{Cell, Move, Verdict};
use crate::random::Random;

/// A node's place in its tree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct NodeIndex(u32);

/// As the root is nobody's child or sibling, it also stands for "none" in those links.
pub(super) const ROOT: NodeIndex = NodeIndex(0);

/// The results of some games, for one side.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GameResults {
    pub games: u32,
    pub half_points: u32,
}

impl GameResults {
    #[inline(always)]
    pub fn record(&mut self, verdict: Verdict) {
        self.games += 1;
        self.half_points += verdict as u32;
    }

    /// From 0 for always losing to 1 for always winning.
    #[inline(always)]
    pub fn mean(self) -> f32 {
        self.half_points as f32 / (2.0 * self.games as f32)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Growth {
    HasUntriedMoves,
    FullyExpanded,
    /// Only the solver proves anything.
    Proved(Verdict),
}

/// Its results and its proof are for the side that made `mv`.
#[derive(Clone, Copy)]
pub(super) struct TreeNode {
    pub mv: Move,
    pub growth: Growth,
    /// Where the children start in the order of the moves, so that no move is always tried first.
    pub first_move: u16,
    pub child_count: u16,
    last_child: NodeIndex,
    previous_sibling: NodeIndex,
    pub results: GameResults,
}

impl TreeNode {
    fn new(mv: Move, previous_sibling: NodeIndex, random: &mut Random) -> TreeNode {
        TreeNode {
            mv,
            growth: Growth::HasUntriedMoves,
            first_move: random.below(1 << 14) as u16,
            child_count: 0,
            last_child: ROOT,
            previous_sibling,
            results: GameResults::default(),
        }
    }

    #[inline(always)]
    pub fn proof(&self) -> Option<Verdict> {
        if let Growth::Proved(verdict) = self.growth { Some(verdict) } else { None }
    }
}

/// A tree that is full, or finds no more memory, stops growing, and the games go on from its leaves.
pub(super) struct GrowingTree {
    nodes: Vec<TreeNode>,
    room: usize,
}

impl GrowingTree {
    pub fn new(room: usize, random: &mut Random) -> GrowingTree {
        let no_move = Move::placement(Cell::from_index(0));
        GrowingTree { nodes: vec![TreeNode::new(no_move, ROOT, random)], room }
    }

    /// Whether there is room for one more node.
    #[inline(always)]
    pub fn make_room(&mut self) -> bool {
        if self.nodes.len() < self.room && self.nodes.try_reserve(1).is_err() {
            self.room = self.nodes.len();
        }
        self.nodes.len() < self.room
    }

    /// Adds one of the parent's `move_count` moves.
    #[inline(always)]
    pub fn add_child(
        &mut self,
        parent: NodeIndex,
        mv: Move,
        move_count: usize,
        random: &mut Random,
    ) -> NodeIndex {
        let child = NodeIndex(self.nodes.len() as u32);
        self.nodes.push(TreeNode::new(mv, self[parent].last_child, random));
        let parent = &mut self[parent];
        (parent.last_child, parent.child_count) = (child, parent.child_count + 1);
        if usize::from(parent.child_count) == move_count {
            parent.growth = Growth::FullyExpanded;
        }
        child
    }

    /// From the newest to the oldest.
    #[inline(always)]
    pub fn children(&self, parent: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        let present = |node: NodeIndex| (node != ROOT).then_some(node);
        std::iter::successors(present(self[parent].last_child), move |&child| {
            present(self[child].previous_sibling)
        })
    }

    pub fn expanded_count(&self) -> u64 {
        self.nodes.iter().filter(|node| node.child_count > 0).count() as u64
    }
}

impl Index<NodeIndex> for GrowingTree {
    type Output = TreeNode;

    #[inline(always)]
    fn index(&self, node: NodeIndex) -> &TreeNode {
        &self.nodes[node.0 as usize]
    }
}

impl IndexMut<NodeIndex> for GrowingTree {
    #[inline(always)]
    fn index_mut(&mut self, node: NodeIndex) -> &mut TreeNode {
        &mut self.nodes[node.0 as usize]
    }
}
