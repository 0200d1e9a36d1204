//! Monte Carlo tree search (UCT): no heuristic, only the results of random games.
//!
//! Each round walks down the tree by the upper confidence bound, adds one node, plays randomly to
//! the end, and credits the result to the nodes on the way.

use crate::game::{Cell, Move, Position, Score, Twist};
use crate::search::counters::Counters;
use crate::simd::{Cpu, Node};
use crate::support::limits::Budget;
use crate::support::random::Random;

/// A tree that is full, or finds no more memory, stops growing, and the games go on from its leaves.
const MOST_NODES: usize = 1 << 22;
pub(crate) const MOST_BYTES: usize = MOST_NODES * size_of::<TreeNode>();
const NO_NODE: u32 = 0;

struct TreeNode {
    mv: Move,
    /// Where the children start in the order of the moves, so that no move is always tried first.
    first_move: u16,
    child_count: u16,
    last_child: u32,
    previous_sibling: u32,
    visits: u32,
    /// In half points, for the side that made `mv`.
    reward: u32,
}

pub(crate) struct Playouts {
    /// The most visited move at each level, from the move to play on.
    pub line: Vec<Move>,
    /// The move's mean result, from −1000 for always losing to 1000 for always winning.
    pub score: Score,
    pub depth: u8,
    pub counters: Counters,
}

/// Searches an unfinished position. A budget's nodes are rounds.
#[inline(always)]
pub(crate) fn mcts(
    cpu: impl Cpu,
    position: &Position,
    exploration: f32,
    mut budget: Budget,
    random: &mut Random,
) -> Playouts {
    let root = Node::new(cpu, position.board());
    let mut tree = vec![TreeNode::new(Move::placement(Cell::from_index(0)), NO_NODE, random)];
    let mut path = Vec::with_capacity(Cell::COUNT + 1);
    let (mut rounds, mut depth, mut room) = (0, 0, MOST_NODES);
    loop {
        if tree.len() < room && tree.try_reserve(1).is_err() {
            room = tree.len();
        }
        let mut node = root;
        path.clear();
        path.push(0);
        while node.final_score(cpu).is_none() {
            let parent = path[path.len() - 1];
            let moves = 8 * usize::from(node.board.empty().count());
            let TreeNode { first_move, child_count, last_child, .. } = tree[parent];
            let grows = usize::from(child_count) < moves && tree.len() < room;
            if grows {
                let mv = nth_move(&node, usize::from(first_move + child_count) % moves);
                (tree[parent].last_child, tree[parent].child_count) =
                    (tree.len() as u32, child_count + 1);
                tree.push(TreeNode::new(mv, last_child, random));
            }
            let chosen = if grows {
                Some(tree.len() - 1)
            } else {
                most_promising(&tree, parent, exploration)
            };
            let Some(child) = chosen else { break };
            node = play(cpu, &node, tree[child].mv);
            path.push(child);
            if grows {
                break;
            }
        }
        depth = depth.max(path.len() - 1);
        let mut reward = random_game(cpu, node, random);
        for &index in path.iter().rev() {
            reward = 2 - reward;
            tree[index].visits += 1;
            tree[index].reward += reward;
        }
        rounds += 1;
        // Rounds are slow enough to look at the clock more often than a budget does.
        if budget.runs_out_at(rounds)
            || (rounds % 64 == 0 && budget.is_out_of_time())
            || rounds >= 1 << 30
        {
            break;
        }
    }
    let most_visited = |&parent: &usize| {
        children(&tree, parent).max_by_key(|&child| (tree[child].visits, tree[child].reward))
    };
    let principal = Vec::from_iter(std::iter::successors(most_visited(&0), most_visited));
    let TreeNode { visits, reward, .. } = tree[principal[0]];
    let nodes_expanded = tree.iter().filter(|node| node.child_count > 0).count() as u64;
    Playouts {
        line: position.legal_line(principal.iter().map(|&index| tree[index].mv)),
        score: Score::new((1000 * i64::from(reward) / i64::from(visits) - 1000) as i32),
        depth: depth as u8,
        counters: Counters {
            nodes_visited: rounds,
            nodes_expanded,
            leaves: rounds,
            ..Counters::default()
        },
    }
}

impl TreeNode {
    fn new(mv: Move, previous_sibling: u32, random: &mut Random) -> TreeNode {
        let first_move = random.below(1 << 14) as u16;
        TreeNode {
            mv,
            first_move,
            child_count: 0,
            last_child: NO_NODE,
            previous_sibling,
            visits: 0,
            reward: 0,
        }
    }
}

fn children(tree: &[TreeNode], parent: usize) -> impl Iterator<Item = usize> {
    let present = |index: u32| (index != NO_NODE).then_some(index as usize);
    std::iter::successors(present(tree[parent].last_child), move |&child| {
        present(tree[child].previous_sibling)
    })
}

fn most_promising(tree: &[TreeNode], parent: usize, exploration: f32) -> Option<usize> {
    let log_visits = libm::logf(tree[parent].visits as f32);
    let with_bound = |child: usize| {
        let visits = tree[child].visits as f32;
        (
            tree[child].reward as f32 / (2.0 * visits) + exploration * (log_visits / visits).sqrt(),
            child,
        )
    };
    children(tree, parent)
        .map(with_bound)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, child)| child)
}

#[inline(always)]
fn nth_move(node: &Node, index: usize) -> Move {
    let cell = node.board.empty().cells().nth(index / 8).unwrap_or(Cell::from_index(0));
    Move::new(cell, Twist::ALL[index % 8])
}

#[inline(always)]
fn play(cpu: impl Cpu, node: &Node, mv: Move) -> Node {
    let placed = node.placed(cpu, mv.cell);
    match mv.twist {
        Some(twist) if !placed.mover_has_five(cpu) => placed.twisted(cpu, twist),
        _ => placed.passed(),
    }
}

/// The half points that the node's mover gets from one random game.
#[inline(always)]
fn random_game(cpu: impl Cpu, start: Node, random: &mut Random) -> u32 {
    let mut node = start;
    loop {
        if let Some(score) = node.final_score(cpu) {
            let score = if (node.stones - start.stones).is_multiple_of(2) { score } else { -score };
            return (1 + score.points().signum()) as u32;
        }
        node = play(
            cpu,
            &node,
            nth_move(&node, random.below(8 * usize::from(node.board.empty().count()))),
        );
    }
}
