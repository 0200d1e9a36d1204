//! Alpha-beta: minimax that stops looking at a position once it cannot matter.
//!
//! `alpha` is the score that the mover can already get by another line, and `beta` is the most that
//! the opponent will allow, because it has another line too. When a move lifts alpha to beta, the
//! opponent will never let this position arise, and its other moves are skipped: a *cutoff*.
//!
//! Scores are for the side to move, so a child sees the window from the other side, as
//! `-beta, -alpha`, and its score changes sign on the way back.
//!
//! The answer is minimax's. With the best move always tried first, the leaves fall from `bᵈ` to
//! about `b^(d/2)`, which doubles the depth in reach; with the worst order nothing is saved.
//!
//! ```
//! # use pentago_core as pentago;
//! use pentago::{Color, Engine, Position};
//!
//! let start = Position::start(Color::White);
//! let full = Engine::new(&"minimax:depth=2".parse()?)?.search(&start)?;
//! let pruned = Engine::new(&"alphabeta:depth=2".parse()?)?.search(&start)?;
//! assert_eq!((full.value, &full.line), (pruned.value, &pruned.line));
//! assert_eq!((full.counters.nodes_visited, pruned.counters.nodes_visited), (80_929, 6_297));
//! # Ok::<(), pentago::Error>(())
//! ```
//!
//! `search!` and `for_each_child!` are macros. They count the nodes and watch the clock, and they let
//! the techniques order the children, leave some out, or answer a node so that the code after the
//! test for a leaf does not run. [`tree`](crate::search::tree) says how.

use crate::game::Score;
use crate::search::tree::{Depth, INFINITY, Tree, for_each_child, search};
use crate::simd::Node;

search! {
    /// The score of `node` when both sides look `depth` moves ahead.
    ///
    /// A score inside the window is exact. At or below alpha, the true score is no higher; at or
    /// above beta, it is no lower.
    pub(in crate::search) fn alphabeta(
        tree: &mut impl Tree, node: &Node, depth: Depth, mut alpha: Score, beta: Score,
    ) -> Score {
        // The game is over, or no depth is left and the heuristic must guess.
        if let Some(score) = tree.leaf_score(node, depth) {
            return score;
        }
        let mut best = -INFINITY;
        for_each_child!(child in tree, node => {
            let score = -alphabeta(tree, child, depth - 1, -beta, -alpha);
            if score > best {
                best = score;
                child.mark_as_best(score); // At the root, this is the move to play.
            }
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
        });
        best
    }
}
