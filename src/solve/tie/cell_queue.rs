//! Cells in the order of their promise, sorted only as far as they are asked for.

use crate::game::Cell;
use crate::support::selection::take_largest;

/// A cell, as its bit in [`crate::game::Stones`].
pub(super) type CellBit = usize;

pub(super) struct ReplyRanking {
    /// The promise above six bits for the cell.
    entries: [u32; Cell::COUNT],
    count: usize,
}

impl ReplyRanking {
    #[inline(always)]
    pub fn new() -> ReplyRanking {
        ReplyRanking { entries: [0; Cell::COUNT], count: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, cell: CellBit, promise: u32) {
        self.entries[self.count] = promise << 6 | cell as u32;
        self.count += 1;
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<CellBit> {
        let best = take_largest(&mut self.entries[..self.count])?;
        self.count -= 1;
        Some(best as usize % 64)
    }
}
