use std::arch::wasm32::*;

use bytemuck::cast;

use super::{Simd128, swap_lanes, swap_within_lanes};
use crate::simd::Portable;
use crate::simd::rotations::{Half, RotationKernel, Wide};

/// A constant with `word(c, d)` in the 16 bits that belong to those rotations of blocks 3 and 4.
/// A vector has room for two rotations of block 4, from `$first` on.
macro_rules! by_word {
    ($first:ident, |$c:ident, $d:ident| $word:expr) => {
        cast::<[u16; 8], v128>(const {
            let mut words = [0; 8];
            const_for!($d in $first..$first + 2 => {
                const_for!($c in 0..4 => { words[4 * ($d % 2) + $c] = ($word) as u16 });
            });
            words
        })
    };
}

#[inline(always)]
fn halves(bits: Wide) -> [v128; 2] {
    cast(bits)
}

/// The rotations that are one twist of block 1, 2 or 3 from any of `rotations`. A half turn and
/// then a quarter turn gives both neighbours. Shifts do it, as a browser builds the indices of a
/// shuffle anew each time.
#[inline(always)]
fn neighbours_by_three_blocks(rotations: v128) -> v128 {
    let (folded, even) = (v128_or(rotations, u16x8_shr(rotations, 2)), u16x8_splat(0x1111));
    let swapped =
        v128_or(u16x8_shl(v128_and(folded, even), 1), v128_and(u16x8_shr(folded, 1), even));
    let block_1 = v128_or(swapped, u16x8_shl(swapped, 2));
    let folded = v128_or(rotations, v128_or(u16x8_shl(rotations, 8), u16x8_shr(rotations, 8)));
    let block_2 = v128_or(u16x8_shl(folded, 4), u16x8_shr(folded, 4));
    let folded = v128_or(rotations, swap_within_lanes(rotations));
    let block_3 = v128_or(u32x4_shl(folded, 16), u32x4_shr(folded, 16));
    v128_or(v128_or(block_1, block_2), block_3)
}

/// Folds each group of lines into the lowest word of its lane; the diagonals go to the third.
#[inline(always)]
fn fold_pairs(first: v128, second: v128) -> v128 {
    let straight = u64x2_shr(v128_or(first, swap_within_lanes(first)), 32);
    let both = v128_or(straight, second);
    v128_or(both, u32x4_shr(both, 16))
}

/// Eight copies of one word.
#[inline(always)]
fn spread<const WORD: usize>(words: v128) -> v128 {
    u16x8_splat(u16x8_extract_lane::<WORD>(words))
}

/// The half of [`RotationKernel::rotations_of`] in which block 4 is turned `D` or `D + 1` times.
#[inline(always)]
fn half_of_rotations<const D: usize>(pairs: [v128; 2], triples: [v128; 2]) -> v128 {
    let (pair_12, pair_14) = (spread::<0>(pairs[0]), spread::<2>(pairs[0]));
    let (pair_13, pair_23) = (spread::<4>(pairs[0]), spread::<6>(pairs[0]));
    let (pair_24, pair_34) = (spread::<0>(pairs[1]), spread::<4>(pairs[1]));
    let in_first_lane = by_word!(D, |c, d| 0x0100 + 0x0202 * d);
    let in_second_lane = by_word!(D, |c, d| 0x0908 + 0x0202 * d);
    let triple_123 = u64x2_shuffle::<0, 0>(triples[0], triples[0]);
    let triple_134 = u8x16_swizzle(triples[0], in_second_lane);
    let triple_234 = u8x16_swizzle(triples[1], in_first_lane);
    let triple_124 = u8x16_swizzle(triples[1], in_second_lane);

    let by_a = own_nibbles::<D>(v128_or(pair_13, triple_134), pair_14);
    let by_a = u16x8_mul(by_a, u16x8_splat(0x1111));
    let by_b = own_nibbles::<D>(v128_or(pair_23, triple_234), pair_24);
    let by_b = v128_and(v128_or(by_b, u16x8_shl(by_b, 6)), u8x16_splat(3));
    let by_b = u8x16_swizzle(u32x4_splat(0xfff0_0f00), by_b);
    let own_bit = by_word!(D, |c, d| 1 << (4 * d + c));
    let by_c_d = u16x8_eq(v128_and(pair_34, own_bit), own_bit);

    let by_a_b = v128_or(v128_or(pair_12, triple_123), triple_124);
    v128_or(v128_or(by_a_b, by_c_d), v128_or(by_a, by_b))
}

/// In each word, the nibble of `by_c` for block 3's rotation together with that of `by_d` for
/// block 4's. A multiplication brings them to the top.
#[inline(always)]
fn own_nibbles<const D: usize>(by_c: v128, by_d: v128) -> v128 {
    let by_c = u16x8_mul(by_c, by_word!(D, |c, d| 0x1000 >> (4 * c)));
    let by_d = u16x8_mul(by_d, by_word!(D, |c, d| 0x1000 >> (4 * d)));
    u16x8_shr(v128_or(by_c, by_d), 12)
}

impl RotationKernel for Simd128 {
    #[inline(always)]
    fn and(self, a: Wide, b: Wide) -> Wide {
        let (a, b) = (halves(a), halves(b));
        cast([v128_and(a[0], b[0]), v128_and(a[1], b[1])])
    }

    #[inline(always)]
    fn or(self, a: Wide, b: Wide) -> Wide {
        let (a, b) = (halves(a), halves(b));
        cast([v128_or(a[0], b[0]), v128_or(a[1], b[1])])
    }

    #[inline(always)]
    fn without(self, a: Wide, b: Wide) -> Wide {
        let (a, b) = (halves(a), halves(b));
        cast([v128_andnot(a[0], b[0]), v128_andnot(a[1], b[1])])
    }

    #[inline(always)]
    fn is_zero(self, bits: Wide) -> bool {
        let [low, high] = halves(bits);
        !v128_any_true(v128_or(low, high))
    }

    #[inline(always)]
    fn neighbours(self, rotations: Wide) -> Wide {
        let [low, high] = halves(rotations);
        let others = [neighbours_by_three_blocks(low), neighbours_by_three_blocks(high)];
        self.or(cast(others), cast([swap_lanes(v128_or(low, high)); 2]))
    }

    #[inline(always)]
    fn join(self, low: Half, high: Half) -> Wide {
        cast::<[v128; 2], _>([cast(low), cast(high)])
    }

    #[inline(always)]
    fn neighbours_of_halves(self, both: Wide) -> Wide {
        let [low, high] = halves(both);
        let others = [neighbours_by_three_blocks(low), neighbours_by_three_blocks(high)];
        self.or(cast(others), self.or(both, cast([swap_lanes(low), swap_lanes(high)])))
    }

    #[inline(always)]
    fn rotations_of(self, [first, second, triples]: [Wide; 3]) -> Wide {
        let (first, second, triples) = (halves(first), halves(second), halves(triples));
        let pairs = [fold_pairs(first[0], second[0]), fold_pairs(first[1], second[1])];
        cast([half_of_rotations::<0>(pairs, triples), half_of_rotations::<2>(pairs, triples)])
    }

    /// A word's bits are counted by one instruction, and a vector's by many.
    #[inline(always)]
    fn count(self, ways: [Wide; 3]) -> u32 {
        Portable.count(ways)
    }
}
