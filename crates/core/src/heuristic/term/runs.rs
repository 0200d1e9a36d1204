//! Longest runs: a side is worth a weight for its longest unbroken row of stones.

use super::feature::{Feature, largest};
use crate::game::{Block, Pattern, Stones};
use crate::simd::{Cpu, Node};

/// Rows match_on seven bits apart, so that a shift never carries a run over the edge of the board.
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

/// The weight for each length of run, from 0 to 4.
#[derive(Clone)]
pub(super) struct Runs([i32; 5]);

impl Feature for Runs {
    fn new(weights: &[i32]) -> Runs {
        Runs([0, weights[0], weights[1], weights[2], weights[3]])
    }

    #[inline(always)]
    fn score(&self, _: impl Cpu, node: &Node) -> i32 {
        self.0[longest_run(node.board.mover)] - self.0[longest_run(node.board.opponent)]
    }

    fn max_score(sizes: &[i64]) -> i64 {
        2 * largest(sizes)
    }

    fn label(index: usize) -> String {
        format!("longest run of {}", index + 1)
    }
}
