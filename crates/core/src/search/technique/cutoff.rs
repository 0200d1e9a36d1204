//! Some courses cut off only when alpha > beta, and so search on among equal moves.
//!
//! Scores are whole numbers, so that is the usual search in a window that is one wider at each end.

use super::hooks::{Start, Technique};
use crate::game::Score;
use crate::search::action::Window;
use crate::search::counters::MAX_DEPTH;
use crate::search::observer::Reason;
use crate::search::visit::{Ply, Visit};
use crate::simd::Node;

/// By ply, the alpha that the node began with.
#[derive(Clone)]
pub(super) struct StrictCutoff([Score; MAX_DEPTH as usize + 1]);

impl StrictCutoff {
    /// What a node inherits is wide already, but not a bound that its parent has just raised.
    #[inline(always)]
    fn widened(&self, node: &Node, ply: Ply, window: Window) -> Window {
        let Some(parent) = ply.checked_sub(1) else { return window };
        let mut window = if node.twist_pending { window } else { -window };
        if window.alpha > self.0[usize::from(parent)] {
            window.alpha = window.alpha - 1;
        }
        if node.twist_pending { window } else { -window }
    }
}

impl Technique for StrictCutoff {
    fn start(start: &Start) -> Option<StrictCutoff> {
        start.prunes.then_some(StrictCutoff([-Score::INFINITY; MAX_DEPTH as usize + 1]))
    }

    #[inline(always)]
    fn bound(&mut self, visit: &mut Visit) -> Option<Reason> {
        visit.window = self.widened(visit.node, visit.ply, visit.window);
        self.0[usize::from(visit.ply)] = visit.window.alpha;
        None
    }

    fn shown_window(&self, node: &Node, ply: Ply, window: Window) -> Window {
        let wide = self.widened(node, ply, window);
        let inwards = |end: Score| if end == Score::INFINITY { end } else { end - 1 };
        let shown = Window { alpha: -inwards(-wide.alpha), beta: inwards(wide.beta) };
        if shown.alpha <= shown.beta { shown } else { window }
    }
}
