//! MCTS-Solver: certain results go up the tree by minimax, beside the averages.
//!
//! An average needs many games to learn that one reply in two hundred wins. A proof needs that
//! reply once. Rounds then pass over moves that are proved to lose, and a proved root ends the search.

use super::tree::{GrowingTree, Growth, NodeIndex};
use crate::game::Verdict;

/// Records the result for the side to move at the end of `path`, and all that follows from it.
pub(super) fn prove(tree: &mut GrowingTree, path: &[NodeIndex], mut for_mover: Verdict) {
    for (level, &node) in path.iter().enumerate().rev() {
        tree[node].growth = Growth::Proved(-for_mover);
        let Some(&parent) = path[..level].last() else { return };
        // One winning move is enough. Anything less needs every move proved.
        for_mover = match (-for_mover, best_of_all_moves(tree, parent)) {
            (Verdict::Win, _) => Verdict::Win,
            (_, Some(best)) => best,
            (_, None) => return,
        };
    }
}

fn best_of_all_moves(tree: &GrowingTree, parent: NodeIndex) -> Option<Verdict> {
    if tree[parent].growth != Growth::FullyExpanded {
        return None;
    }
    tree.children(parent)
        .try_fold(Verdict::Loss, |best, child| Some(best.max(tree[child].proof()?)))
}
