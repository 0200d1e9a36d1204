//! The wins that guided searches have proved.
//!
//! All rotations of a board share one entry, so it also serves a later search from another root.

use bytemuck::Zeroable;

use super::Role;
use super::table::SharedTable;
use crate::game::Board;
use crate::memory::OutOfMemory;
use crate::simd::Portable;
use crate::simd::rotations::{RotationKernel, Wide};
use crate::solve::rotation::Rotation;

#[derive(Clone, Copy, Zeroable)]
struct Entry {
    /// The rotations of the canonical board in which the attacker wins.
    won: [u64; 4],
    /// Some thread is searching it now.
    is_busy: bool,
}

/// The key of a board's entry, and the rotation that takes the board to the canonical one that the
/// entry describes.
#[derive(Clone, Copy)]
pub(super) struct CacheKey {
    board: u64,
    to_canonical: Rotation,
}

impl CacheKey {
    #[inline(always)]
    pub fn of(board: Board, mover: Role) -> CacheKey {
        let (key, to_canonical) = Rotation::to_canonical(board);
        CacheKey { board: mover.key(key), to_canonical }
    }
}

pub(super) struct WinCache(SharedTable<Entry>);

impl WinCache {
    pub fn new(bytes: usize) -> Result<WinCache, OutOfMemory> {
        SharedTable::new(bytes).map(WinCache)
    }

    /// The rotations in which the attacker is known to win.
    pub fn wins(&self, key: CacheKey) -> Wide {
        let won = self.0.get(key.board).map_or_else(Wide::default, |entry| Wide(entry.won));
        key.to_canonical.after_each_of(won)
    }

    pub fn is_busy(&self, key: CacheKey) -> bool {
        self.0.get(key.board).is_some_and(|entry| entry.is_busy)
    }

    pub fn mark_busy(&self, key: CacheKey) {
        self.0.update(key.board, &mut Entry::zeroed(), |entry| entry.is_busy = true);
    }

    pub fn store(&self, key: CacheKey, won: Wide) {
        let won = key.to_canonical.inverse().after_each_of(won);
        self.0.update(key.board, &mut Entry::zeroed(), |entry| {
            *entry = Entry { won: Portable.or(Wide(entry.won), won).0, is_busy: false };
        });
    }
}
