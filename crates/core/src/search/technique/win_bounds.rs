//! Nothing beats a win on this very move, so no window needs to reach higher.

use super::hooks::{Start, Technique};
use crate::game::Score;
use crate::search::action::Best;
use crate::search::observer::{Reason, Shortcut};
use crate::search::visit::Visit;

const NO_SOONER_WIN: Shortcut = Shortcut {
    name: "win_bound",
    explanation: "A win is in hand elsewhere, and none from here could come sooner.",
};

#[derive(Clone)]
pub(super) struct WinBounds;

impl Technique for WinBounds {
    fn start(start: &Start) -> Option<WinBounds> {
        start.prunes.then_some(WinBounds)
    }

    #[inline(always)]
    fn bound(&mut self, visit: &mut Visit) -> Option<Reason> {
        if visit.node.twist_pending {
            return None;
        }
        let soonest_win = Score::win_at(visit.node.stones + 1);
        if visit.window.alpha >= soonest_win {
            visit.best = Best::leaf(soonest_win);
            return Some(Reason::Technique(&NO_SOONER_WIN));
        }
        visit.window.beta = visit.window.beta.min(soonest_win);
        None
    }
}
