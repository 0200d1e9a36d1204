//! Only the first few moves of each node, which makes a real position small enough to draw.

use anyhow::Result;

use super::Settings;
use super::hooks::{ConfigContext, Listing, Start, Technique, rule_out};
use crate::search::visit::Visit;

#[derive(Clone)]
pub(super) struct Width(usize);

impl Technique for Width {
    fn check(settings: &mut Settings, context: &ConfigContext) -> Result<()> {
        rule_out!(settings, context: batch, hashed_batch, bulk);
        Ok(())
    }

    fn start(start: &Start) -> Option<Width> {
        Some(Width(start.settings.width))
    }

    #[inline(always)]
    fn plan_list(&mut self, _: &Visit, listing: &mut Listing) {
        listing.is_filtered = true;
    }

    #[inline(always)]
    fn skips_the_rest(&self, visit: &Visit) -> bool {
        visit.children >= self.0
    }
}
