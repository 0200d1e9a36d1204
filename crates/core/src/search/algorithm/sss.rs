//! SSS*: best-first search, as passes of alpha-beta with a null window.
//!
//! It starts from the belief that the root is won, and each pass refutes the most hopeful claim that
//! is left, until one holds. With a table to keep what the passes have shown, it reaches the leaves
//! in the order of Stockman's algorithm, without that algorithm's sorted list.
//!
//! ```
//! # use pentago_core as pentago;
//! use pentago::{Color, Engine, Position};
//!
//! let start = Position::start(Color::White);
//! let [sss, mtdf] = ["sss:depth=3", "mtdf:depth=3"].map(|text| Engine::new(&text.parse()?)?.search(&start));
//! assert_eq!(sss?.value, mtdf?.value);
//! # Ok::<(), pentago::Error>(())
//! ```

use super::mtdf::mtdf;
use crate::game::Score;
use crate::search::tree::{Depth, INFINITY, Tree};
use crate::simd::Node;

/// It is MTD(f) whose first guess is too high for any pass but the last to succeed.
pub(super) fn sss(tree: &mut impl Tree, root: &Node, depth: Depth) -> Score {
    mtdf(tree, root, depth, INFINITY)
}
