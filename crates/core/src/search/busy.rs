//! The nodes that the threads of one search are working on.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::visit::Depth;
use crate::memory::bucket_of;
use crate::simd::Node;

const SLOTS: usize = 1 << 12;

/// It only steers the threads apart, so a mark that is lost or mistaken costs time and no more.
pub(super) struct BusyNodes([AtomicU64; SLOTS]);

impl BusyNodes {
    pub fn new() -> BusyNodes {
        BusyNodes([const { AtomicU64::new(0) }; SLOTS])
    }

    #[inline(always)]
    fn slot(&self, node: &Node, depth: Depth) -> (&AtomicU64, u64) {
        let key = node.board.key() ^ u64::from(depth) << 57;
        (&self.0[bucket_of(key, SLOTS) % SLOTS], key)
    }

    #[inline(always)]
    pub fn mark(&self, node: &Node, depth: Depth) {
        let (slot, key) = self.slot(node, depth);
        slot.store(key, Relaxed);
    }

    #[inline(always)]
    pub fn unmark(&self, node: &Node, depth: Depth) {
        let (slot, key) = self.slot(node, depth);
        if slot.load(Relaxed) == key {
            slot.store(0, Relaxed);
        }
    }

    #[inline(always)]
    pub fn is_marked(&self, node: &Node, depth: Depth) -> bool {
        let (slot, key) = self.slot(node, depth);
        slot.load(Relaxed) == key
    }
}
