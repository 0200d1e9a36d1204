//! Minimax: look at every line of play to a fixed depth, and assume that both sides pick their best.
//!
//! A score is always for the side to move. What is good for one side is just as bad for the other,
//! so a child's score changes sign on its way up, and both sides maximise (the *negamax* form).
//!
//! With `b` moves in a position and depth `d`, the search reaches about `bᵈ` leaves, and holds only
//! the `d` nodes of the current line. The empty board has 288 moves, and each reply has 280:
//!
//! ```
//! # use pentago_core as pentago;
//! use pentago::{Color, Engine, Position};
//!
//! let mut engine = Engine::new(&"minimax:depth=2".parse()?)?;
//! let found = engine.search(&Position::start(Color::White))?;
//! assert_eq!(found.counters.nodes_by_depth, [1, 288, 288 * 280]);
//! # Ok::<(), pentago::Error>(())
//! ```
//!
//! `search!` and `for_each_child!` are macros. They keep the code as it reads, and add the counting
//! of nodes and the look at the clock. [`tree`](crate::search::tree) says how.

use crate::game::Score;
use crate::search::tree::{Depth, INFINITY, Tree, for_each_child, search};
use crate::simd::Node;

search! {
    /// The score of `node` when both sides look `depth` moves ahead.
    pub(super) fn minimax(tree: &mut impl Tree, node: &Node, depth: Depth) -> Score {
        // The game is over, or no depth is left and the heuristic must guess.
        if let Some(score) = tree.leaf_score(node, depth) {
            return score;
        }
        let mut best = -INFINITY;
        for_each_child!(child in tree, node => {
            let score = -minimax(tree, child, depth - 1);
            if score > best {
                best = score;
                child.mark_as_best(score); // At the root, this is the move to play.
            }
        });
        best
    }
}
