//! Several moves may give one board, as when the twisted block is empty. One of them is enough.

use super::hooks::{Listing, Start, Technique};
use crate::search::visit::Visit;
use crate::simd::Node;
use crate::support::memory::bucket_of;

#[derive(Clone)]
pub(super) struct Merge(Seen);

impl Technique for Merge {
    fn start(_: &Start) -> Option<Merge> {
        Some(Merge(Seen::new()))
    }

    #[inline(always)]
    fn plan_list(&mut self, visit: &Visit, listing: &mut Listing) {
        // A repeat among leaves costs less to score than to find.
        self.0.restart(visit.depth > 1, listing);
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
    pub is_in_use: bool,
}

impl Seen {
    pub fn new() -> Seen {
        Seen { slots: Box::new([(0, 0); SLOTS]), stamp: 0, is_in_use: false }
    }

    #[inline(always)]
    pub fn restart(&mut self, is_in_use: bool, listing: &mut Listing) {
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
