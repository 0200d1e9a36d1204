use std::arch::aarch64::*;

use bytemuck::cast;

use super::Neon;
use crate::game::lines::{LINE_COUNT, LINES};
use crate::game::{Block, Cell, Stones};
use crate::simd::lines::{
    ByteWeights, LineCounts, LineKernel, PerLine, TwistChanges, winning_four_by_twist,
};

/// For each block, seven shuffles that fetch the lines through each of its cells. An index beyond
/// the lines fetches zero.
static LINES_THROUGH: [[[u8; 16]; 7]; 4] = {
    let mut shuffles = [[[u8::MAX; 16]; 7]; 4];
    const_for!(index in 0..Cell::COUNT => {
        let (cell, mut found) = (Cell::from_index(index), 0);
        const_for!(line in 0..LINE_COUNT => {
            if LINES[line].contains(cell) {
                shuffles[cell.block().index()][found][cell.offset()] = line as u8;
                found += 1;
            }
        });
    });
    shuffles
};

#[inline(always)]
fn halves(counts: PerLine) -> [uint8x16_t; 2] {
    cast(counts)
}

impl Neon {
    /// Looks each line up by `mover + 6 × opponent`.
    #[inline(always)]
    fn by_both_counts(self, table: [i8; 32], counts: LineCounts) -> [uint8x16_t; 2] {
        let ([low, high], own, other) =
            (cast(table), halves(counts.mover), halves(counts.opponent));
        // SAFETY: `self` proves NEON.
        unsafe {
            let (table, six) = (uint8x16x2_t(low, high), vdupq_n_u8(6));
            [
                vqtbl2q_u8(table, vmlaq_u8(own[0], other[0], six)),
                vqtbl2q_u8(table, vmlaq_u8(own[1], other[1], six)),
            ]
        }
    }

    /// One more than what a stone of the mover's adds on each cell, so that an empty cell that
    /// gains nothing beats one that is masked out. Cells lie as in [`Stones`], a byte for a bit.
    #[inline(always)]
    fn gains_by_cell(self, counts: LineCounts, weights: &ByteWeights) -> [uint8x16_t; 4] {
        let [low, high] = self.by_both_counts(weights.by_both_counts[1], counts);
        let mut by_cell = [cast([1_u8; 16]); 4];
        for (gains, shuffles) in by_cell.iter_mut().zip(&LINES_THROUGH) {
            for &shuffle in shuffles {
                let by_line = uint8x16x2_t(low, high);
                // SAFETY: `self` proves NEON.
                *gains = unsafe { vaddq_u8(*gains, vqtbl2q_u8(by_line, cast(shuffle))) };
            }
        }
        by_cell
    }

    /// The bits of the cells whose gain, as [`Self::gains_by_cell`] gives it, is at least `bar`.
    #[inline(always)]
    fn reaching(self, mut by_cell: [uint8x16_t; 4], bar: u8) -> u64 {
        for gains in &mut by_cell {
            // SAFETY: `self` proves NEON.
            *gains = unsafe { vcgeq_u8(*gains, vdupq_n_u8(bar)) };
        }
        self.bits_of(by_cell)
    }

    #[inline(always)]
    fn larger(self, [low, high]: [uint8x16_t; 2]) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe { vmaxq_u8(low, high) }
    }

    #[inline(always)]
    fn largest(self, bytes: uint8x16_t) -> u8 {
        // SAFETY: `self` proves NEON.
        unsafe { vmaxvq_u8(bytes) }
    }
}

impl LineKernel for Neon {
    #[inline(always)]
    fn add(self, a: PerLine, b: PerLine) -> PerLine {
        let (a, b) = (halves(a), halves(b));
        // SAFETY: `self` proves NEON.
        cast(unsafe { [vaddq_u8(a[0], b[0]), vaddq_u8(a[1], b[1])] })
    }

    #[inline(always)]
    fn has_five(self, counts: PerLine) -> bool {
        self.largest(self.larger(halves(counts))) >= 5
    }

    #[inline(always)]
    fn has_open_four(self, counts: LineCounts) -> bool {
        let (own, other) = (halves(counts.mover), halves(counts.opponent));
        // SAFETY: `self` proves NEON.
        let leads = unsafe { [vqsubq_u8(own[0], other[0]), vqsubq_u8(own[1], other[1])] };
        self.largest(self.larger(leads)) >= 4
    }

    #[inline(always)]
    fn either_has_five(self, counts: LineCounts) -> bool {
        let both = [self.larger(halves(counts.mover)), self.larger(halves(counts.opponent))];
        self.largest(self.larger(both)) >= 5
    }

    /// Reducing a vector to a number is slow here, so all the twists share one reduction.
    #[inline(always)]
    fn has_winning_four(self, counts: LineCounts, changes: &TwistChanges) -> bool {
        let signed = |counts: PerLine| -> [int8x16_t; 2] { cast(counts) };
        // SAFETY: `self` proves NEON.
        let (longest_lead, most_of_opponent) = unsafe {
            let (mut lead, mut other) = ([vdupq_n_s8(0); 2], [vdupq_n_s8(0); 2]);
            for &[own_change, other_change] in changes {
                let (own_change, other_change) = (signed(*own_change), signed(*other_change));
                for half in 0..2 {
                    lead[half] =
                        vmaxq_s8(lead[half], vsubq_s8(own_change[half], other_change[half]));
                    other[half] = vmaxq_s8(other[half], other_change[half]);
                }
            }
            let own = signed(self.add(counts.mover, cast(lead)));
            let [low, high] = signed(counts.opponent);
            let leads = vmaxq_s8(vsubq_s8(own[0], low), vsubq_s8(own[1], high));
            (vmaxvq_s8(leads), self.add(counts.opponent, cast(other)))
        };
        longest_lead >= 4
            && (!self.has_five(most_of_opponent) || winning_four_by_twist(self, counts, changes))
    }

    #[inline(always)]
    fn score_lines(self, counts: LineCounts, weights: &ByteWeights) -> i32 {
        let [low, high] = self.by_both_counts(weights.by_both_counts[0], counts);
        // SAFETY: `self` proves NEON.
        unsafe { vaddlvq_s16(vpadalq_s8(vpaddlq_s8(cast(low)), cast(high))) }
    }

    #[inline(always)]
    fn best_gain(self, counts: LineCounts, weights: &ByteWeights, empty: Stones) -> (i32, Cell) {
        let mut by_cell = self.gains_by_cell(counts, weights);
        for (gains, block) in by_cell.iter_mut().zip(Block::ALL) {
            // SAFETY: `self` proves NEON.
            unsafe {
                let pattern = cast(vdupq_n_u16(empty.pattern(block).index() as u16));
                let bytes = vqtbl1q_u8(pattern, by_byte!(|offset| offset / 8));
                *gains = vandq_u8(*gains, vtstq_u8(bytes, by_byte!(|offset| 1 << (offset % 8))));
            }
        }
        let [a, b, c, d] = by_cell;
        let most = self.largest(self.larger([self.larger([a, b]), self.larger([c, d])]));
        let bit = self.reaching(by_cell, most).trailing_zeros() as usize;
        (i32::from(most) - 1, Cell::in_block(Block::ALL[bit / 16 % 4], bit % 16))
    }

    #[inline(always)]
    fn cells_gaining(self, counts: LineCounts, weights: &ByteWeights, least: u8) -> Stones {
        Stones::from_bits(self.reaching(self.gains_by_cell(counts, weights), least + 1))
    }
}
