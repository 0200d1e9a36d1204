//! Principal-variation search: alpha-beta that bets on its move ordering.
//!
//! If the first move is the best, all that is needed of the others is proof that they are no
//! better. A *null window*, from `alpha` to `alpha + 1`, asks just that: no score fits inside it, so
//! it cuts off far more than a wide one. When such a *scout* finds that a move is better after all,
//! the bet is lost, and the move is searched again for its exact score.
//!
//! As in alpha-beta, scores are for the side to move, so a child gets the window negated and its
//! score changes sign on the way back. The answer is the same, and given a good order it costs less:
//!
//! ```
//! # use pentago_core as pentago;
//! use pentago::{Engine, Position};
//!
//! let position: Position = "....../...b../.w..../....../w...../...... b".parse()?;
//! let keys = "depth=4,order=heuristic,killers=on,history=on,merge=on,symmetry=on,win_bounds=on,\
//!             batch=on,deepen=on,hash=1,table_move=on";
//! let wide = Engine::new(&format!("alphabeta:{keys}").parse()?)?.search(&position)?;
//! let scouted = Engine::new(&format!("pvs:{keys}").parse()?)?.search(&position)?;
//! assert_eq!(scouted.value, wide.value);
//! assert!(scouted.counters.nodes_visited < wide.counters.nodes_visited);
//! # Ok::<(), Box<dyn std::error::Error>>(())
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
    pub(super) fn pvs(
        tree: &mut impl Tree, node: &Node, depth: Depth, mut alpha: Score, beta: Score,
    ) -> Score {
        // The game is over, or no depth is left and the heuristic must guess.
        if let Some(score) = tree.leaf_score(node, depth) {
            return score;
        }
        let mut best = -INFINITY;
        for_each_child!(child in tree, node => {
            // The first move sets the score to beat, and a leaf costs the same in any window.
            let score = if child.is_first() || depth == 1 {
                -pvs(tree, child, depth - 1, -beta, -alpha)
            } else {
                let scouted = -pvs(tree, child, depth - 1, -alpha - 1, -alpha);
                if alpha < scouted && scouted < beta {
                    // It is better, but the scout cannot say by how much.
                    -pvs(tree, child, depth - 1, -beta, -alpha)
                } else {
                    scouted
                }
            };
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
