//! A board and its seven turned or mirrored images have one value.
//!
//! So a symmetric board needs only one of the moves that mirror each other, and the images can share
//! an entry of the table.

use anyhow::{Result, ensure};

use super::Settings;
use super::hooks::{ConfigContext, Listing, Start, Technique};
use super::merge::Seen;
use crate::heuristic::Evaluate;
use crate::search::context::Context;
use crate::search::observer::Reason;
use crate::search::visit::Visit;
use crate::simd::{Cpu, Node};

/// With more stones at the root, a search next to never meets two images of one position.
const MOST_STONES_TO_SHARE: u8 = 8;

pub(super) fn shares_entries(start: &Start) -> bool {
    let is_on = start.settings.symmetry && start.settings.hash > 0;
    is_on && start.root.stones <= MOST_STONES_TO_SHARE
}

#[derive(Clone)]
pub(super) struct Mirrors {
    shares_entries: bool,
    seen: Seen,
}

impl Technique for Mirrors {
    fn check(settings: &mut Settings, context: &ConfigContext) -> Result<()> {
        settings.symmetry = context.heuristic.is_symmetric();
        ensure!(
            settings.symmetry || !context.is_given(context.key),
            "symmetry=on needs a heuristic that values all eight images of a board alike, and this one does not"
        );
        Ok(())
    }

    fn start(start: &Start) -> Option<Mirrors> {
        Some(Mirrors { shares_entries: shares_entries(start), seen: Seen::new(start) })
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        _: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if self.shares_entries {
            visit.image = Some(visit.node.board.canonical_key());
        }
        None
    }

    #[inline(always)]
    fn plan_list(&mut self, visit: &Visit, listing: &mut Listing) {
        self.seen.restart(
            visit,
            #[inline(always)]
            || visit.node.board.is_symmetric(),
            listing,
        );
    }

    #[inline(always)]
    fn admits(&mut self, child: &Node) -> bool {
        !self.seen.is_in_use || self.seen.insert(child.board.canonical_key().0)
    }
}
