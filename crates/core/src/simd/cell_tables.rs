//! From lines to cells, for the processors whose shuffles look up in sixteen bytes.

use crate::game::lines::{LINE_COUNT, LINES};
use crate::game::{Cell, Pattern, Stones};

/// For each half of the lines, four shuffles that fetch the lines through each cell. Cells lie
/// as in [`Stones`], a byte for a bit; an index with its top bit set fetches zero.
pub(super) static LINES_THROUGH: [[[[u8; 32]; 2]; 4]; 2] = {
    let mut shuffles = [[[[0x80; 32]; 2]; 4]; 2];
    const_for!(index in 0..Cell::COUNT => {
        let (cell, mut found) = (Cell::from_index(index), [0; 2]);
        const_for!(line in 0..LINE_COUNT => {
            if LINES[line].contains(cell) {
                let (half, bit) = (line / 16, Stones::bit_of(cell));
                shuffles[half][found[half]][bit / 32][bit % 32] = (line % 16) as u8;
                found[half] += 1;
            }
        });
    });
    shuffles
};

/// A byte of ones for each bit of a pattern.
pub(super) static BYTE_MASKS: [[u8; 16]; Pattern::COUNT] = {
    let mut masks = [[0; 16]; Pattern::COUNT];
    const_for!(bits in 0..Pattern::COUNT => {
        const_for!(offset in 0..9 => { masks[bits][offset] = (bits >> offset & 1) as u8 * 255 });
    });
    masks
};
