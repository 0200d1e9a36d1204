//! Only the first few moves of each node, which makes a real position small enough to draw.

use anyhow::{Result, ensure};

use super::hooks::{Listing, Start, Technique};
use crate::heuristic::Evaluator;
use crate::search::settings::Settings;
use crate::search::visit::Visit;

#[derive(Clone)]
pub(super) struct Width(usize);

impl Technique for Width {
    fn check(settings: &mut Settings, _: &Evaluator) -> Result<()> {
        if settings.is_on("width") {
            ensure!(
                !settings.is_asked_for("batch"),
                "batch=on scores every move, so it cannot go with width="
            );
            settings.switch("batch", false);
        }
        Ok(())
    }

    fn start(start: &Start) -> Option<Width> {
        Some(Width(start.settings.number("width")))
    }

    #[inline(always)]
    fn plan_list(&mut self, _: &Visit, listing: &mut Listing) {
        listing.is_filtered = true;
    }

    #[inline(always)]
    fn has_had_enough(&self, visit: &Visit) -> bool {
        visit.children >= self.0
    }
}
