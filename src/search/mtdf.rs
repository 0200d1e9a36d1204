//! MTD(f): null windows alone, closing in on the score from a first guess.
//!
//! Each pass asks whether the score reaches one number, and moves a lower or an upper bound. The
//! passes cover much the same tree, so the method depends on a transposition table.

use super::action::{Best, Window};
use crate::game::Score;

/// The exact result. `search` looks at the root within a window, or gives `None` once stopped.
pub(super) fn mtdf(guess: Score, mut search: impl FnMut(Window) -> Option<Best>) -> Option<Best> {
    // Only a pass that succeeds shows that its move is good, so the move goes with the lower bound.
    let (mut lower, mut upper) = (Best::NONE, Score::INFINITY);
    let mut target = guess;
    while lower.score < upper {
        let found = search(Window::null(target.plus(-1)))?;
        if found.score >= target {
            lower = found;
            target = found.score.plus(1);
        } else {
            upper = found.score;
            target = found.score;
        }
    }
    Some(lower)
}
