//! The 32 lines of five cells.

use super::{Cell, Stones};

pub const LINE_COUNT: usize = 32;

/// The cells of each line, in order along it. Lines 0 to 15 are the rows and the falling
/// diagonals, and 16 to 31 the columns and the rising diagonals: no cell lies on more than four
/// lines of either half, which the vector code relies on.
pub const LINE_CELLS: [[Cell; 5]; LINE_COUNT] = {
    let mut lines = [[Cell::from_index(0); 5]; LINE_COUNT];
    const_for!(step in 0..5 => {
        const_for!(line in 0..12 => {
            let (across, along) = (line / 2, line % 2 + step);
            lines[line][step] = Cell::on_grid(across, along);
            lines[16 + line][step] = Cell::on_grid(along, across);
        });
        const_for!(line in 0..4 => {
            let (row, column) = (line / 2 + step, line % 2 + step);
            lines[12 + line][step] = Cell::on_grid(row, column);
            lines[28 + line][step] = Cell::on_grid(row, 5 - column);
        });
    });
    lines
};

/// The same lines as sets.
pub const LINES: [Stones; LINE_COUNT] = {
    let mut lines = [Stones::NONE; LINE_COUNT];
    const_for!(line in 0..LINE_COUNT => {
        const_for!(step in 0..5 => { lines[line] = lines[line].with(LINE_CELLS[line][step]) });
    });
    lines
};
