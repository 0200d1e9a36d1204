//! The tie prover's transposition table, for boards with the attacker to move. Any number of
//! threads may share it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::Board;
use crate::memory::{Buffer, OutOfMemory, bucket_of};

/// An entry is a board's key followed by four bits. They hold this value if the defender holds, and
/// otherwise one more than the number of free replies with which the search failed.
const HOLDS: u64 = 15;
/// The most free replies that an entry can record.
pub(super) const MOST_REPLIES: u8 = 13;

/// The newest entry comes first.
type HoldBucket = [AtomicU64; 4];

pub(super) struct HoldTable(Buffer<HoldBucket>);

impl HoldTable {
    pub fn new(bytes: usize) -> Result<HoldTable, OutOfMemory> {
        Buffer::zeroed((bytes / size_of::<HoldBucket>()).max(1)).map(HoldTable)
    }

    /// Whether the defender is shown to hold, or `None` if it has not been searched with this many
    /// free replies.
    #[inline(always)]
    pub fn load(&self, board: Board, replies: u8) -> Option<bool> {
        let (key, mut state) = (board.key(), 0);
        for entry in self.bucket(key) {
            let entry = entry.load(Relaxed);
            state = state.max(if entry >> 4 == key { entry % 16 } else { 0 });
        }
        (state > u64::from(replies)).then_some(state == HOLDS)
    }

    /// Drops the board's older entry, or else the oldest of the bucket.
    #[inline(always)]
    pub fn store(&self, board: Board, replies: u8, holds: bool) {
        let key = board.key();
        let mut entry = key << 4 | if holds { HOLDS } else { u64::from(replies) + 1 };
        for place in self.bucket(key) {
            let older = place.load(Relaxed);
            place.store(entry, Relaxed);
            if older >> 4 == key {
                break;
            }
            entry = older;
        }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &HoldBucket {
        &self.0[bucket_of(key, self.0.len())]
    }
}
