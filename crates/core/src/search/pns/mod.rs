//! From proof-number search's yes and no to a value and a move.
//!
//! It asks whether the mover can win, and if not, whether it can tie.

mod tree;

use self::tree::{ProofTree, Question, ROOT};
use crate::game::{Move, Position, Score, Value, Verdict};
use crate::heuristic::Evaluator;
use crate::limits::Budget;
use crate::search::counters::Counters;
use crate::search::lookahead::rating;
use crate::simd::{Node, Portable};

pub(crate) struct PnsTask<'a> {
    pub position: &'a Position,
    pub depth: Option<u8>,
    pub budget: Budget,
    pub most_bytes: usize,
    /// Chooses the move where no proof does. It plays no part in the search.
    pub heuristic: &'a Evaluator,
}

pub(crate) struct PnsAnswer {
    pub line: Vec<Move>,
    pub value: Value,
    pub depth: u8,
    /// No limit but the depth cut it short.
    pub finished: bool,
    pub counters: Counters,
}

/// Searches an unfinished position.
pub(crate) fn pns(mut task: PnsTask) -> PnsAnswer {
    let position = task.position;
    let plies_left = position.board().empty().count();
    let horizon = task.depth.map_or(plies_left, |depth| depth.min(plies_left));
    let (mut counters, mut depth) = (Counters::default(), 0);
    let mut ask = |goal| {
        let question = Question { position, goal, horizon };
        let tree = ProofTree::search(question, task.most_bytes, &mut task.budget, &mut counters);
        depth = tree.depth.max(depth);
        (goal, tree.nodes[ROOT].succeeds(), tree)
    };
    // The first tree is dropped before the second is grown.
    let (goal, succeeds, tree) = Some(ask(Verdict::Win))
        .filter(|&(_, succeeds, _)| succeeds != Some(false))
        .unwrap_or_else(|| ask(Verdict::Tie));

    let length = || plies_to_the_end(&tree, ROOT).min(horizon);
    let (line, value) = match (goal, succeeds) {
        (Verdict::Win, Some(true)) => (proved_line(&tree, position), Value::WinIn(length())),
        (_, Some(false)) => (proved_line(&tree, position), Value::LossIn(length())),
        _ => {
            let (score, mv) = best_rated(&tree, position, task.heuristic);
            let is_tie = succeeds.is_some() && horizon == plies_left;
            (
                vec![mv],
                if is_tie { Value::Proved(Verdict::Tie) } else { Value::Estimate(score.points()) },
            )
        }
    };
    counters.leaves = counters.nodes_visited - counters.nodes_expanded;
    PnsAnswer { line, value, depth, finished: succeeds.is_some(), counters }
}

/// The heuristic's choice among the moves that are proved to reach the goal, or else still may.
fn best_rated(tree: &ProofTree, position: &Position, heuristic: &Evaluator) -> (Score, Move) {
    let root = &tree.nodes[ROOT];
    let for_opponent = root.succeeds().map(|succeeds| !succeeds);
    let moves = tree.nodes[root.children()].iter().filter(|child| child.succeeds() == for_opponent);
    let rated = moves.map(|child| {
        let after = Node::new(Portable, position.after(child.mv).board());
        (rating(Portable, heuristic.rooted_at(position), &after), child.mv)
    });
    rated.min_by_key(|&(score, _)| -score).expect("a root that has not failed has such a move")
}

/// In a won or lost node, the winner's quickest proved move or the loser's slowest, and the plies
/// that the game lasts after it.
fn principal_child(tree: &ProofTree, node: usize) -> Option<(u8, usize)> {
    let children = tree.nodes[node].children();
    let with_length = |child| (plies_to_the_end(tree, child), child);
    match tree.nodes[node].proof {
        0 => children.filter(|&child| tree.nodes[child].disproof == 0).map(with_length).min(),
        _ => children.map(with_length).max(),
    }
}

/// The most plies that the proof of a won or lost node takes.
fn plies_to_the_end(tree: &ProofTree, node: usize) -> u8 {
    match principal_child(tree, node) {
        Some((plies, _)) => plies + 1,
        // Each move was plainly bad: it loses, at the latest by the reply.
        None if tree.nodes[node].was_expanded() => 2,
        None => 0,
    }
}

/// The best play within a proof, to the end of the game.
fn proved_line(tree: &ProofTree, position: &Position) -> Vec<Move> {
    let next = |&node: &usize| principal_child(tree, node).map(|(_, child)| child);
    let mut line =
        Vec::from_iter(std::iter::successors(next(&ROOT), next).map(|node| tree.nodes[node].mv));
    let end = line.iter().fold(*position, |position, &mv| position.after(mv));
    // The tree leaves out the loser's last move, and the win that follows it.
    let last = end.legal_moves().into_iter().min_by_key(|&mv| end.after(mv).outcome().is_some());
    line.extend(last);
    line.extend(last.and_then(|mv| end.after(mv).winning_move()));
    line
}
