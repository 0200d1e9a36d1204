use std::arch::wasm32::*;

use bytemuck::{cast, cast_ref};

use super::{Simd128, swap_lanes, swap_within_lanes, total};
use crate::game::{Block, Cell, Stones};
use crate::simd::cell_tables::{BYTE_MASKS, LINES_THROUGH};
use crate::simd::lines::{
    ByteWeights, LineCounts, LineKernel, PerLine, TwistChanges, winning_four_by_twist,
};

#[inline(always)]
fn halves(counts: PerLine) -> [v128; 2] {
    cast(counts)
}

#[inline(always)]
fn difference(a: PerLine, b: PerLine) -> [v128; 2] {
    let (a, b) = (halves(a), halves(b));
    [i8x16_sub(a[0], b[0]), i8x16_sub(a[1], b[1])]
}

#[inline(always)]
fn larger([a, b]: [v128; 2], [c, d]: [v128; 2]) -> [v128; 2] {
    [i8x16_max(a, c), i8x16_max(b, d)]
}

#[inline(always)]
fn any_above([low, high]: [v128; 2], limit: i8) -> bool {
    v128_any_true(i8x16_gt(i8x16_max(low, high), i8x16_splat(limit)))
}

/// For half of the lines, looks up those that only the mover is on in one table, and those that
/// only the opponent is on in another.
#[inline(always)]
fn on_open_lines(counts: LineCounts, half: usize, tables: [[i8; 16]; 2]) -> v128 {
    let (own, other) = (halves(counts.mover)[half], halves(counts.opponent)[half]);
    // An index of 16 or more fetches zero.
    v128_or(
        i8x16_swizzle(cast(tables[0]), v128_or(own, u16x8_shl(other, 4))),
        i8x16_swizzle(cast(tables[1]), v128_or(other, u16x8_shl(own, 4))),
    )
}

/// For each block, one more than what a stone of the mover's adds on each cell, so that an empty
/// cell that gains nothing beats one that is masked out.
#[inline(always)]
fn gains_by_cell(counts: LineCounts, weights: &ByteWeights) -> [v128; 4] {
    let mut by_cell = [u8x16_splat(1); 4];
    for (half, shuffles) in LINES_THROUGH.iter().enumerate() {
        let by_line = on_open_lines(counts, half, [weights.growth, weights.mover]);
        for shuffle in shuffles {
            for (gains, &indices) in by_cell.iter_mut().zip(cast_ref::<_, [[u8; 16]; 4]>(shuffle)) {
                *gains = u8x16_add(*gains, u8x16_swizzle(by_line, cast(indices)));
            }
        }
    }
    by_cell
}

/// The bits of the cells whose gain, as [`gains_by_cell`] gives it, is at least `bar`.
#[inline(always)]
fn reaching(by_cell: [v128; 4], bar: u8) -> u64 {
    let mut bits = 0;
    for (block, gains) in by_cell.into_iter().enumerate() {
        bits |= u64::from(u8x16_bitmask(u8x16_ge(gains, u8x16_splat(bar)))) << (16 * block);
    }
    bits
}

#[inline(always)]
fn largest([a, b, c, d]: [v128; 4]) -> u8 {
    let most = u8x16_max(u8x16_max(a, b), u8x16_max(c, d));
    let most = u8x16_max(most, swap_lanes(most));
    let most = u8x16_max(most, swap_within_lanes(most));
    let most = u8x16_max(most, u32x4_shr(most, 16));
    u8x16_extract_lane::<0>(u8x16_max(most, u16x8_shr(most, 8)))
}

impl LineKernel for Simd128 {
    #[inline(always)]
    fn add(self, a: PerLine, b: PerLine) -> PerLine {
        let (a, b) = (halves(a), halves(b));
        cast([u8x16_add(a[0], b[0]), u8x16_add(a[1], b[1])])
    }

    #[inline(always)]
    fn has_five(self, counts: PerLine) -> bool {
        any_above(halves(counts), 4)
    }

    #[inline(always)]
    fn has_open_four(self, counts: LineCounts) -> bool {
        any_above(difference(counts.mover, counts.opponent), 3)
    }

    #[inline(always)]
    fn either_has_five(self, counts: LineCounts) -> bool {
        any_above(larger(halves(counts.mover), halves(counts.opponent)), 4)
    }

    /// Mostly no twist gives an open four, and one test shows that for all eight.
    #[inline(always)]
    fn has_winning_four(self, counts: LineCounts, changes: &TwistChanges) -> bool {
        let mut most_gained = [i8x16_splat(0); 2];
        for &[own, other] in changes {
            most_gained = larger(most_gained, difference(*own, *other));
        }
        let mover = self.add(counts.mover, cast(most_gained));
        self.has_open_four(LineCounts { mover, ..counts })
            && winning_four_by_twist(self, counts, changes)
    }

    #[inline(always)]
    fn score_lines(self, counts: LineCounts, weights: &ByteWeights) -> i32 {
        let tables = [weights.mover, weights.opponent];
        let low = i16x8_extadd_pairwise_i8x16(on_open_lines(counts, 0, tables));
        let high = i16x8_extadd_pairwise_i8x16(on_open_lines(counts, 1, tables));
        total(i32x4_extadd_pairwise_i16x8(i16x8_add(low, high)))
    }

    #[inline(always)]
    fn best_gain(self, counts: LineCounts, weights: &ByteWeights, empty: Stones) -> (i32, Cell) {
        let mut by_cell = gains_by_cell(counts, weights);
        for (gains, block) in by_cell.iter_mut().zip(Block::ALL) {
            *gains = v128_and(*gains, cast(BYTE_MASKS[empty.pattern(block).index()]));
        }
        let most = largest(by_cell);
        let bit = reaching(by_cell, most).trailing_zeros() as usize;
        (i32::from(most) - 1, Cell::in_block(Block::ALL[bit / 16 % 4], bit % 16))
    }

    #[inline(always)]
    fn cells_gaining(self, counts: LineCounts, weights: &ByteWeights, least: u8) -> Stones {
        Stones::from_bits(reaching(gains_by_cell(counts, weights), least + 1))
    }
}
