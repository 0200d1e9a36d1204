//! Principal-variation search: alpha-beta that bets on its move ordering.
//!
//! If the first move is the best, all that is needed of the others is proof that they are no
//! better. A *null window* asks just that, and cuts off far more. A move that turns out better
//! after all is searched again for its exact score.

use super::action::{Best, Window};

/// Searches one move, with a null window first if it `scouts`. `search` gives the move's result
/// within a window, and is told whether it is being asked a second time.
#[inline(always)]
pub(super) fn search_move(
    window: Window,
    scouts: bool,
    mut search: impl FnMut(Window, bool) -> Best,
) -> Best {
    let mut asked = if scouts { Window::null(window.alpha) } else { window };
    let mut is_repeat = false;
    loop {
        let found = search(asked, is_repeat);
        let is_only_a_bound = asked.beta <= found.score && found.score < window.beta;
        if !is_only_a_bound {
            return found;
        }
        (asked, is_repeat) = (window, true);
    }
}
