//! MTD(f): null windows alone, closing in on the score from a first guess.
//!
//! Each pass of alpha-beta asks whether the score reaches one number, and moves a lower or an upper
//! bound. The passes cover much the same tree, so the method depends on a transposition table.
//!
//! ```
//! # use pentago_core as pentago;
//! use pentago::{Color, Engine, Position};
//!
//! let mut engine = Engine::new(&"mtdf:depth=3,deepen=off".parse()?)?;
//! let passes = engine.search(&Position::start(Color::White))?.counters.nodes_by_depth[0];
//! assert!(passes >= 2, "one pass shows each bound");
//! # Ok::<(), pentago::Error>(())
//! ```

use super::alphabeta::alphabeta;
use crate::game::Score;
use crate::search::tree::{Depth, INFINITY, Tree};
use crate::simd::Node;

/// The exact score of `root`. The move to play is that of the last pass that reached its target.
pub(super) fn mtdf(tree: &mut impl Tree, root: &Node, depth: Depth, guess: Score) -> Score {
    let (mut lower, mut upper) = (-INFINITY, INFINITY);
    let mut target = guess;
    while lower < upper && !tree.is_stopped() {
        let score = alphabeta(tree, root, depth, target - 1, target);
        if score >= target {
            (lower, target) = (score, score + 1);
        } else {
            (upper, target) = (score, score);
        }
    }
    lower
}
