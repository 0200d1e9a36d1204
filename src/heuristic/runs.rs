//! Longest runs: a side is worth a weight for its longest unbroken row of stones.

use crate::game::{Block, Board, Pattern, Stones};

/// Rows lie seven bits apart, so that a shift never carries a run over the edge of the board.
const ROW: usize = 7;

static AS_ROWS: [u64; Pattern::COUNT] = {
    let mut table = [0; Pattern::COUNT];
    const_for!(bits in 0..Pattern::COUNT => {
        table[bits] = (bits & 7 | (bits >> 3 & 7) << ROW | (bits >> 6) << (2 * ROW)) as u64;
    });
    table
};

/// The longest run in a row, a column or any diagonal, up to four.
#[inline(always)]
fn longest_run(stones: Stones) -> usize {
    let mut grid = 0;
    for (block, corner) in Block::ALL.into_iter().zip([0, 3, 3 * ROW, 3 * ROW + 3]) {
        grid |= AS_ROWS[stones.pattern(block).index()] << corner;
    }
    let (mut twos, mut threes, mut fours) = (0, 0, 0);
    for step in [1, ROW - 1, ROW, ROW + 1] {
        let pairs = grid & grid >> step;
        twos |= pairs;
        threes |= pairs & pairs >> step;
        fours |= pairs & pairs >> (2 * step);
    }
    [grid, twos, threes, fours].into_iter().map(|runs| usize::from(runs != 0)).sum()
}

#[inline(always)]
pub(super) fn weigh(weights: &[i32; 4], board: Board) -> i32 {
    let by_length = [0, weights[0], weights[1], weights[2], weights[3]];
    by_length[longest_run(board.mover)] - by_length[longest_run(board.opponent)]
}
