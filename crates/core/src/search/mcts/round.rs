//! UCT. Each round walks down the tree by the upper confidence bound, adds one node, plays randomly
//! to the end, and credits the result to the nodes on the way.

use super::playout::{move_count, nth_move, random_game};
use super::prior::Prior;
use super::rave::Rave;
use super::solver;
use super::tactical::tactical_game;
use super::tree::{GrowingTree, Growth, NodeIndex, ROOT, TreeNode};
use crate::game::{Cell, Move, Position, Verdict};
use crate::limits::Budget;
use crate::random::Random;
use crate::search::counters::Counters;
use crate::search::lookahead::{obvious_verdict, play};
use crate::simd::{Cpu, Node};

#[derive(Clone)]
pub(crate) struct MctsConfig {
    pub exploration: f32,
    pub solves: bool,
    pub rave_equivalence: Option<f32>,
    /// For tactical playouts, how often a move that loses at once is drawn again.
    pub tactical_retries: Option<u16>,
    pub prior: Option<Prior>,
    pub threads: usize,
}

/// One thread's search of an unfinished position.
pub(super) struct Rounds<'a> {
    config: &'a MctsConfig,
    position: &'a Position,
    random: Random,
    rave: Option<Rave>,
    /// The nodes of this round, from the root.
    path: Vec<NodeIndex>,
    /// The moves of this round, in the tree and beyond it.
    game: Vec<Move>,
    pub tree: GrowingTree,
    pub depth: u8,
    pub counters: Counters,
}

enum Selection {
    Child(NodeIndex),
    UntriedMove,
    /// The tree is full, and has no child here that is worth a game.
    Nothing,
}

impl<'a> Rounds<'a> {
    pub fn new(
        config: &'a MctsConfig,
        position: &'a Position,
        room: usize,
        mut random: Random,
    ) -> Self {
        Rounds {
            config,
            position,
            tree: GrowingTree::new(room, &mut random),
            random,
            rave: config.rave_equivalence.map(Rave::new),
            path: Vec::with_capacity(Cell::COUNT + 1),
            game: Vec::with_capacity(Cell::COUNT),
            depth: 0,
            counters: Counters::default(),
        }
    }

    /// Plays one round or more. A budget's nodes are rounds.
    #[inline(always)]
    pub fn run(&mut self, cpu: impl Cpu, mut budget: Budget) {
        let root = Node::new(cpu, self.position.board());
        // Rounds are slow enough to look at the clock more often than a budget does.
        let between_looks = if self.config.prior.is_some() { 4 } else { 64 };
        for round in 1.. {
            let leaf = self.descend(cpu, root);
            let verdict = self.simulate(cpu, leaf);
            self.back_up(verdict);
            if self.tree[ROOT].proof().is_some()
                || budget.runs_out_at(round)
                || (round % between_looks == 0 && budget.is_out_of_time())
            {
                break;
            }
        }
        let rounds = self.tree[ROOT].results.games.into();
        (self.counters.nodes_visited, self.counters.leaves) = (rounds, rounds);
        self.counters.nodes_expanded = self.tree.expanded_count();
    }

    /// Walks down to a new node, or to one whose result is known.
    #[inline(always)]
    fn descend(&mut self, cpu: impl Cpu, mut node: Node) -> Node {
        let has_room = self.tree.make_room();
        let (mut parent, mut has_grown) = (ROOT, false);
        self.game.clear();
        self.path.clear();
        self.path.push(ROOT);
        while !has_grown && node.final_score(cpu).is_none() && self.tree[parent].proof().is_none() {
            let may_grow = has_room && self.tree[parent].growth == Growth::HasUntriedMoves;
            (parent, has_grown) = match self.select(parent, may_grow) {
                Selection::Child(child) => (child, false),
                Selection::UntriedMove => (self.expand(cpu, parent, &node), true),
                Selection::Nothing => break,
            };
            node = play(cpu, &node, self.tree[parent].mv);
            self.game.push(self.tree[parent].mv);
            self.path.push(parent);
        }
        self.depth = self.depth.max(self.game.len() as u8);
        node
    }

    #[inline(always)]
    fn select(&self, parent: NodeIndex, may_grow: bool) -> Selection {
        match self.rave.as_ref().and_then(|rave| rave.blend_at(parent)) {
            Some(blend) => self.select_by(parent, may_grow, blend),
            None => self.select_by(parent, may_grow, |child| child.results.mean()),
        }
    }

    /// The move whose `mean` is highest, with a bonus for how little it has been tried.
    #[inline(always)]
    fn select_by(
        &self,
        parent: NodeIndex,
        may_grow: bool,
        mean: impl Fn(&TreeNode) -> f32,
    ) -> Selection {
        let (node, exploration) = (&self.tree[parent], self.config.exploration);
        let best = match &self.config.prior {
            None if may_grow => None,
            None => {
                let log_games = libm::logf(node.results.games as f32);
                self.highest(parent, |child, _| {
                    mean(child) + exploration * (log_games / child.results.games as f32).sqrt()
                })
            }
            Some(prior) => {
                let bonus = |rank, games| exploration * prior.bonus(node, rank, games);
                let untried = || prior.untried_mean(node) + bonus(node.child_count, 0);
                self.highest(parent, |child, rank| mean(child) + bonus(rank, child.results.games))
                    .filter(|&(bound, _)| !may_grow || bound >= untried())
            }
        };
        match best {
            Some((_, child)) => Selection::Child(child),
            None if may_grow => Selection::UntriedMove,
            None => Selection::Nothing,
        }
    }

    /// Of the children that are not proved to lose, the oldest with the highest bound. `bound` is
    /// given a child and how many are older.
    #[inline(always)]
    fn highest(
        &self,
        parent: NodeIndex,
        bound: impl Fn(&TreeNode, u16) -> f32,
    ) -> Option<(f32, NodeIndex)> {
        let (mut highest, mut older) = ((f32::NEG_INFINITY, ROOT), self.tree[parent].child_count);
        for child in self.tree.children(parent) {
            older -= 1;
            let bound = bound(&self.tree[child], older);
            if bound >= highest.0 && self.tree[child].proof() != Some(Verdict::Loss) {
                highest = (bound, child);
            }
        }
        (highest.1 != ROOT).then_some(highest)
    }

    #[inline(always)]
    fn expand(&mut self, cpu: impl Cpu, parent: NodeIndex, node: &Node) -> NodeIndex {
        let (mv, moves) = match &self.config.prior {
            Some(prior) => {
                let (mv, moves) = prior.next_move(cpu, self.position, &self.tree[parent], node);
                self.counters.ordering_evals += moves as u64;
                (mv, moves)
            }
            None => {
                let TreeNode { first_move, child_count, .. } = self.tree[parent];
                let moves = move_count(node);
                (nth_move(node, usize::from(first_move + child_count) % moves), moves)
            }
        };
        self.tree.add_child(parent, mv, moves, &mut self.random)
    }

    /// Finishes this round's game. The result is for the side to move after its last move.
    #[inline(always)]
    fn simulate(&mut self, cpu: impl Cpu, leaf: Node) -> Verdict {
        if let Some(proof) = self.tree[self.path[self.game.len()]].proof() {
            return -proof;
        }
        if self.config.solves
            && let Some(verdict) = obvious_verdict(cpu, &leaf)
        {
            solver::prove(&mut self.tree, &self.path, verdict);
            return verdict;
        }
        match self.config.tactical_retries {
            Some(retries) => tactical_game(cpu, leaf, retries, &mut self.game, &mut self.random),
            None => random_game(cpu, leaf, &mut self.game, &mut self.random),
        }
    }

    #[inline(always)]
    fn back_up(&mut self, at_the_end: Verdict) {
        if let Some(rave) = &mut self.rave {
            rave.record(&self.tree, &self.path, &self.game, at_the_end);
        }
        // A node's results are for the side that moved into it.
        let mut verdict = if self.game.len().is_multiple_of(2) { -at_the_end } else { at_the_end };
        for &node in &self.path {
            self.tree[node].results.record(verdict);
            verdict = -verdict;
        }
    }
}
