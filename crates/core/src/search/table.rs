//! The transposition table.
//!
//! An entry holds the whole position as its key, so two positions are never confused. Threads may
//! share a table: the key is stored XORed with the data, and a torn entry matches no position.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::action::{Action, Best, Window};
use crate::game::Score;
use crate::memory::{Buffer, OutOfMemory, bucket_of};

pub const MAX_TABLE_MIB: usize = 65_536;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

/// Which entry gives way when two positions want the same place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replacement {
    /// The older one.
    Always,
    /// The shallower one.
    Depth,
    /// Each place has two entries, one kept by depth and one always replaced.
    TwoTier,
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct TableEntry {
    pub best: Best,
    pub bound: Bound,
    pub depth: u8,
}

impl TableEntry {
    /// Classifies the result of a search with this window.
    #[inline(always)]
    pub fn new(best: Best, depth: u8, Window { alpha, beta }: Window) -> TableEntry {
        let bound = match best.score {
            score if score >= beta => Bound::AtLeast,
            score if score <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        TableEntry { best, bound, depth }
    }

    /// Whether the record answers a search with this window.
    #[inline(always)]
    pub fn settles(&self, Window { alpha, beta }: Window) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::AtLeast => self.best.score >= beta,
            Bound::AtMost => self.best.score <= alpha,
        }
    }
}

/// Data bits: score 42–63, action 32–41, depth 25–31, bound 23–24, search number 0–22.
#[derive(Zeroable)]
struct PackedEntry {
    key_xor_data: AtomicU64,
    data: AtomicU64,
}

const SEARCH_NUMBER_MASK: u64 = (1 << 23) - 1;

pub(crate) struct TranspositionTable {
    entries: Buffer<PackedEntry>,
    replacement: Replacement,
    search_number: u64,
    /// Entries from searches before this one count as empty, which makes clearing free.
    first_valid: u64,
}

impl TranspositionTable {
    pub fn new(bytes: usize, replacement: Replacement) -> Result<TranspositionTable, OutOfMemory> {
        let entries = Buffer::resident((bytes / size_of::<PackedEntry>()).max(2) & !1)?;
        Ok(TranspositionTable { entries, replacement, search_number: 1, first_valid: 1 })
    }

    pub fn clear(&mut self) {
        self.start_search();
        self.first_valid = self.search_number;
    }

    /// Lets new entries replace the deep ones of earlier searches.
    pub fn start_search(&mut self) {
        self.search_number += 1;
        if self.search_number > SEARCH_NUMBER_MASK {
            self.entries.fill_with(PackedEntry::zeroed);
            (self.search_number, self.first_valid) = (1, 1);
        }
    }

    #[inline(always)]
    fn place(&self, key: u64) -> &[PackedEntry] {
        let index = bucket_of(key, self.entries.len());
        match self.replacement {
            Replacement::TwoTier => &self.entries[index & !1..][..2],
            _ => &self.entries[index..][..1],
        }
    }

    #[inline(always)]
    fn data_for(&self, entry: &PackedEntry, key: u64) -> Option<u64> {
        let data = entry.data.load(Relaxed);
        let is_current = data & SEARCH_NUMBER_MASK >= self.first_valid;
        (entry.key_xor_data.load(Relaxed) ^ data == key && is_current).then_some(data)
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<TableEntry> {
        let data = self.place(key).iter().find_map(|entry| self.data_for(entry, key))?;
        Some(TableEntry {
            best: Best {
                score: Score::new((data as i64 >> 42) as i32),
                action: Action::from_code((data >> 32) as u16),
            },
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost, Bound::AtMost]
                [(data >> 23 & 3) as usize],
            depth: depth_of(data),
        })
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, record: TableEntry) {
        let place = self.place(key);
        let resident = place[0].data.load(Relaxed);
        let resident_stays = self.replacement != Replacement::Always
            && resident & SEARCH_NUMBER_MASK == self.search_number
            && depth_of(resident) > record.depth
            && self.data_for(&place[0], key).is_none();
        let Some(entry) = place.get(usize::from(resident_stays)) else { return };
        let data = (record.best.score.points() as u64) << 42
            | u64::from(record.best.action.code()) << 32
            | u64::from(record.depth) << 25
            | (record.bound as u64) << 23
            | self.search_number;
        entry.key_xor_data.store(key ^ data, Relaxed);
        entry.data.store(data, Relaxed);
    }
}

fn depth_of(data: u64) -> u8 {
    (data >> 25 & 0x7f) as u8
}
