//! Of equal moves a search keeps the first, so shuffling the root lets the seed pick among them.

use super::hooks::{Listing, Ranking, Start, Technique};
use crate::search::visit::Visit;

#[derive(Clone)]
pub(super) struct RandomTies;

impl Technique for RandomTies {
    fn start(_: &Start) -> Option<RandomTies> {
        Some(RandomTies)
    }

    #[inline(always)]
    fn plan_list(&mut self, visit: &Visit, listing: &mut Listing) {
        if visit.is_root() {
            listing.ranking = Ranking::Chance;
        }
    }
}
