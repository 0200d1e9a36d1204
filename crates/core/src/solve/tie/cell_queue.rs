//! A priority queue of cells.

use crate::game::Cell;
use crate::selection::take_largest;

/// A cell, as its bit in [`crate::game::Stones`].
pub(super) type CellBit = usize;

pub(super) struct CellQueue {
    /// Each entry is the priority, followed by six bits for the cell.
    entries: [u32; Cell::COUNT],
    count: usize,
}

impl CellQueue {
    #[inline(always)]
    pub fn new() -> CellQueue {
        CellQueue { entries: [0; Cell::COUNT], count: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, cell: CellBit, priority: u32) {
        self.entries[self.count] = priority << 6 | cell as u32;
        self.count += 1;
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<CellBit> {
        let best = take_largest(&mut self.entries[..self.count])?;
        self.count -= 1;
        Some(best as usize % 64)
    }
}
