//! Several moves may give one board, as when the twisted block is empty. One of them is enough.

use super::hooks::{Listing, Start, Technique};
use crate::memory::bucket_of;
use crate::search::visit::{Depth, Visit};
use crate::simd::Node;

#[derive(Clone)]
pub(super) struct MergeRepeats(Seen);

impl Technique for MergeRepeats {
    fn start(start: &Start) -> Option<MergeRepeats> {
        Some(MergeRepeats(Seen::new(start)))
    }

    #[inline(always)]
    fn plan_list(&mut self, visit: &Visit, listing: &mut Listing) {
        self.0.restart(visit, || true, listing);
    }

    #[inline(always)]
    fn admits(&mut self, child: &Node) -> bool {
        !self.0.is_in_use || self.0.insert(child.key_among_siblings())
    }
}

const SLOTS: usize = 1024;

/// The keys of one node's children. It is emptied for the next by changing its stamp.
#[derive(Clone)]
pub(super) struct Seen {
    slots: Box<[(u64, u64); SLOTS]>,
    stamp: u64,
    least_depth: Depth,
    pub is_in_use: bool,
}

impl Seen {
    pub fn new(start: &Start) -> Seen {
        Seen {
            slots: Box::new([(0, 0); SLOTS]),
            stamp: 0,
            least_depth: start.least_listed_depth(),
            is_in_use: false,
        }
    }

    #[inline(always)]
    pub fn restart(
        &mut self,
        visit: &Visit,
        applies: impl FnOnce() -> bool,
        listing: &mut Listing,
    ) {
        let is_in_use = visit.depth >= self.least_depth && applies();
        (self.stamp, self.is_in_use) = (self.stamp + 1, is_in_use);
        listing.is_filtered |= is_in_use;
    }

    /// Whether the key is new.
    #[inline(always)]
    pub fn insert(&mut self, key: u64) -> bool {
        let mut index = bucket_of(key, SLOTS) % SLOTS;
        while self.slots[index].1 == self.stamp {
            if self.slots[index].0 == key {
                return false;
            }
            index = (index + 1) % SLOTS;
        }
        self.slots[index] = (key, self.stamp);
        true
    }
}
