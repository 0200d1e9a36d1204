//! Proof-number search: it answers a question of yes or no, and looks wherever an answer is nearest.
//!
//! Every node of a tree in memory has two numbers. Its *proof number* is the fewest leaves that
//! would have to come out right to show that its mover reaches its goal, and its *disproof number*
//! the fewest to show that it does not. A fresh leaf has 1 and 1. One good move is enough, and a
//! failure needs every move to fail, so
//!
//! ```text
//! proof(node)    = the least of disproof(child)
//! disproof(node) = the sum of proof(child)
//! ```
//!
//! Following the least from the root leads to the *most-proving* leaf, which counts towards both
//! answers. The search expands that leaf, mends the numbers above it, and repeats. It needs no
//! heuristic and no depth: a threat leaves few replies, so the numbers lead it down forcing lines.
//!
//! ```
//! # use pentago_core as pentago;
//! use pentago::{Engine, Position, Value};
//!
//! let position: Position = ".w..../.w..../....../...wb./..w.../b..bb. b".parse()?;
//! let found = Engine::new(&"pns".parse()?)?.search(&position)?;
//! assert_eq!((found.value, found.line.len()), (Value::WinIn(3), 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game has three results, so [`pns`](super::pns) asks up to two questions.

use std::ops::Range;

use crate::game::{Cell, Move, Position, Verdict};
use crate::limits::Budget;
use crate::search::counters::Counters;
use crate::search::lookahead::{MOST_MOVES, final_verdict, for_each_move, obvious_verdict};
use crate::simd::{CodePath, Cpu, Node, with_cpu};

/// No number of leaves would do: the opposite has been shown.
const IMPOSSIBLE: u32 = u32::MAX;
pub(super) const ROOT: usize = 0;

#[derive(Clone)]
pub(super) struct PnsNode {
    /// The move that led here.
    pub mv: Move,
    pub proof: u32,
    pub disproof: u32,
    /// Moves that are plainly bad change neither number, and are not kept.
    children: Range<u32>,
}

impl PnsNode {
    /// A leaf whose mover is known to reach its goal, known not to, or neither.
    fn leaf(mv: Move, succeeds: Option<bool>) -> PnsNode {
        let (proof, disproof) = match succeeds {
            Some(true) => (0, IMPOSSIBLE),
            Some(false) => (IMPOSSIBLE, 0),
            None => (1, 1),
        };
        PnsNode { mv, proof, disproof, children: 0..0 }
    }

    pub fn succeeds(&self) -> Option<bool> {
        (self.proof == 0 || self.disproof == 0).then_some(self.proof == 0)
    }

    pub fn was_expanded(&self) -> bool {
        self.children.start != 0
    }

    pub fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}

/// Can the side to move get `goal` or better?
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub position: &'a Position,
    pub goal: Verdict,
    /// A game that lasts longer than this many plies counts as a tie.
    pub horizon: u8,
}

pub(super) struct ProofTree<'a> {
    question: Question<'a>,
    pub nodes: Vec<PnsNode>,
    /// The furthest that it has looked, in plies, with the look for a win at once.
    pub depth: u8,
}

impl<'a> ProofTree<'a> {
    /// Searches until the root is settled, the budget runs out, or the tree fills `most_bytes`. The
    /// root is always expanded, so that there is a move to play.
    pub fn search(
        question: Question<'a>,
        most_bytes: usize,
        budget: &mut Budget,
        counters: &mut Counters,
    ) -> Self {
        let root = PnsNode::leaf(Move::placement(Cell::from_index(0)), None);
        let mut tree = ProofTree { question, nodes: vec![root], depth: 0 };
        counters.nodes_visited += 1;
        loop {
            tree.develop(ROOT, question.position, 0, counters);
            if tree.nodes[ROOT].succeeds().is_some()
                || budget.runs_out_at(counters.nodes_visited)
                || !tree.make_room(most_bytes)
            {
                return tree;
            }
        }
    }

    /// Expands the most-proving leaf below a node, and mends the numbers on the way back.
    fn develop(&mut self, node: usize, position: &Position, ply: u8, counters: &mut Counters) {
        match self.nodes[node].children().min_by_key(|&child| self.nodes[child].disproof) {
            Some(child) => {
                self.develop(child, &position.after(self.nodes[child].mv), ply + 1, counters)
            }
            None => with_cpu!(CodePath::chosen(), |cpu| cpu.enter(
                #[inline(always)]
                || self.expand(cpu, node, position, ply, counters)
            )),
        }
        let (mut proof, mut disproof) = (IMPOSSIBLE, 0_u32);
        for child in &self.nodes[self.nodes[node].children()] {
            proof = proof.min(child.disproof);
            disproof = disproof.saturating_add(child.proof);
        }
        (self.nodes[node].proof, self.nodes[node].disproof) = (proof, disproof);
    }

    #[inline(always)]
    fn expand(
        &mut self,
        cpu: impl Cpu,
        leaf: usize,
        position: &Position,
        ply: u8,
        counters: &mut Counters,
    ) {
        let first = self.nodes.len() as u32;
        let Question { goal, horizon, .. } = self.question;
        // A tie meets the goal of just one side.
        let child_wants_a_tie = (goal == Verdict::Tie) == (ply % 2 == 1);
        for_each_move(
            cpu,
            &Node::new(cpu, position.board()),
            #[inline(always)]
            |mv, child| {
                counters.nodes_visited += 1;
                let verdict = match ply + 1 < horizon {
                    true => obvious_verdict(cpu, child),
                    false => final_verdict(cpu, child).or(Some(Verdict::Tie)),
                };
                let succeeds = verdict.map(|verdict| {
                    verdict == Verdict::Win || (verdict == Verdict::Tie && child_wants_a_tie)
                });
                if succeeds != Some(true) {
                    self.nodes.push(PnsNode::leaf(mv, succeeds));
                }
            },
        );
        self.nodes[leaf].children = first..self.nodes.len() as u32;
        self.depth = self.depth.max(horizon.min(ply + 2));
        counters.nodes_expanded += 1;
    }

    /// Whether one more expansion fits, within the limit and the memory that the system has.
    fn make_room(&mut self, most_bytes: usize) -> bool {
        let (used, most) = (self.nodes.len(), most_bytes / size_of::<PnsNode>());
        let needed = used + MOST_MOVES;
        needed <= self.nodes.capacity()
            || (needed <= most && self.nodes.try_reserve_exact(needed.min(most - used)).is_ok())
    }
}
