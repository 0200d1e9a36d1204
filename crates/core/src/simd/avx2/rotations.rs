use std::arch::x86_64::*;

use bytemuck::cast;

use super::Avx2;
use crate::simd::rotations::{Half, RotationKernel, Wide};

/// A constant with `word(c, d)` in the 16 bits that belong to those rotations of blocks 3 and 4.
macro_rules! by_word {
    (|$c:ident, $d:ident| $word:expr) => {
        cast::<[u16; 16], __m256i>(const {
            let mut words = [0; 16];
            const_for!($d in 0..4 => { const_for!($c in 0..4 => { words[4 * $d + $c] = ($word) as u16 }) });
            words
        })
    };
}

/// A shuffle index that fetches a whole word from the same 128-bit half.
const fn word_at(index: usize) -> usize {
    0x0100 + 0x0202 * (index % 8)
}

impl Avx2 {
    /// The rotations that are one twist of block 1, 2 or 3 from any of `rotations`.
    #[inline(always)]
    fn neighbours_by_three_blocks(self, rotations: Wide) -> Wide {
        const BLOCK_1: [u8; 16] = {
            let mut table = [0; 16];
            const_for!(bits in 0..16 => {
                table[bits] = (bits & 0b0101 != 0) as u8 * 0b1010 + (bits & 0b1010 != 0) as u8 * 0b0101;
            });
            table
        };
        // SAFETY: `self` proves AVX2.
        unsafe {
            let rotations: __m256i = cast(rotations);
            let low = _mm256_and_si256(rotations, _mm256_set1_epi8(0xf));
            let high = _mm256_and_si256(_mm256_srli_epi16(rotations, 4), _mm256_set1_epi8(0xf));
            let table = _mm256_broadcastsi128_si256(cast(BLOCK_1));
            // Block 2's neighbours are the other nibble of this byte and of the next.
            let other_byte = by_word!(|c, d| (word_at(4 * d + c) as u16).swap_bytes());
            let both_high = _mm256_or_si256(high, _mm256_shuffle_epi8(high, other_byte));
            let both_low = _mm256_or_si256(low, _mm256_shuffle_epi8(low, other_byte));
            let new_low = _mm256_or_si256(_mm256_shuffle_epi8(table, low), both_high);
            let new_high = _mm256_or_si256(_mm256_shuffle_epi8(table, high), both_low);
            let blocks_1_2 = _mm256_or_si256(new_low, _mm256_slli_epi16(new_high, 4));
            let block_3 = _mm256_or_si256(
                _mm256_shuffle_epi8(rotations, by_word!(|c, d| word_at(4 * d + (c + 1) % 4))),
                _mm256_shuffle_epi8(rotations, by_word!(|c, d| word_at(4 * d + (c + 3) % 4))),
            );
            cast(_mm256_or_si256(blocks_1_2, block_3))
        }
    }
}

impl RotationKernel for Avx2 {
    #[inline(always)]
    fn and(self, a: Wide, b: Wide) -> Wide {
        // SAFETY: `self` proves AVX2.
        cast(unsafe { _mm256_and_si256(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn or(self, a: Wide, b: Wide) -> Wide {
        // SAFETY: `self` proves AVX2.
        cast(unsafe { _mm256_or_si256(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn without(self, a: Wide, b: Wide) -> Wide {
        // SAFETY: `self` proves AVX2.
        cast(unsafe { _mm256_andnot_si256(cast(b), cast(a)) })
    }

    #[inline(always)]
    fn is_zero(self, bits: Wide) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(cast(bits), cast(bits)) == 1 }
    }

    #[inline(always)]
    fn prefetch(self, bits: &Wide) {
        // SAFETY: `self` proves AVX2, and the address is that of a reference.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(bits).cast()) }
    }

    #[inline(always)]
    fn neighbours(self, rotations: Wide) -> Wide {
        // SAFETY: `self` proves AVX2.
        let block_4 = unsafe {
            _mm256_or_si256(
                _mm256_permute4x64_epi64(cast(rotations), 0b00_11_10_01),
                _mm256_permute4x64_epi64(cast(rotations), 0b10_01_00_11),
            )
        };
        self.or(self.neighbours_by_three_blocks(rotations), cast(block_4))
    }

    #[inline(always)]
    fn join(self, low: Half, high: Half) -> Wide {
        // SAFETY: `self` proves AVX2.
        cast(unsafe { _mm256_set_m128i(cast(high), cast(low)) })
    }

    #[inline(always)]
    fn neighbours_of_halves(self, halves: Wide) -> Wide {
        // SAFETY: `self` proves AVX2.
        let other_lane = cast(unsafe { _mm256_shuffle_epi32(cast(halves), 0b01_00_11_10) });
        self.or(self.neighbours_by_three_blocks(halves), self.or(halves, other_lane))
    }

    #[inline(always)]
    fn rotations_of(self, [first, second, triples]: [Wide; 3]) -> Wide {
        // SAFETY: `self` proves AVX2.
        unsafe {
            // Fold each group of lines into the lowest word of its lane; the diagonals go to the
            // third.
            let halves = _mm256_or_si256(cast(first), _mm256_srli_epi64(cast(first), 32));
            let halves = _mm256_blend_epi32(halves, _mm256_setzero_si256(), 0b1010_1010);
            let halves = _mm256_or_si256(halves, cast(second));
            let folded = _mm256_or_si256(halves, _mm256_srli_epi32(halves, 16));
            let low = _mm256_permute4x64_epi64(folded, 0x44);
            let high = _mm256_permute4x64_epi64(folded, 0xee);
            let pair_12 = _mm256_shuffle_epi8(low, by_word!(|c, d| word_at(0)));
            let pair_14 = _mm256_shuffle_epi8(low, by_word!(|c, d| word_at(2)));
            let pair_13 = _mm256_shuffle_epi8(low, by_word!(|c, d| word_at(4)));
            let pair_23 = _mm256_shuffle_epi8(low, by_word!(|c, d| word_at(6)));
            let pair_24 = _mm256_shuffle_epi8(high, by_word!(|c, d| word_at(0)));
            let pair_34 = _mm256_shuffle_epi8(high, by_word!(|c, d| word_at(4)));

            let low = _mm256_permute4x64_epi64(cast(triples), 0x44);
            let high = _mm256_permute4x64_epi64(cast(triples), 0xee);
            let triple_123 = _mm256_unpacklo_epi64(low, low);
            let triple_134 = _mm256_shuffle_epi8(low, by_word!(|c, d| word_at(4 + d)));
            let triple_234 = _mm256_shuffle_epi8(high, by_word!(|c, d| word_at(d)));
            let triple_124 = _mm256_shuffle_epi8(high, by_word!(|c, d| word_at(4 + d)));

            // A multiplication brings the nibble for block 3's or block 4's rotation to the top.
            let (raise_c, raise_d) =
                (by_word!(|c, d| 0x1000 >> (4 * c)), by_word!(|c, d| 0x1000 >> (4 * d)));
            let by_a = _mm256_mullo_epi16(_mm256_or_si256(pair_13, triple_134), raise_c);
            let by_a =
                _mm256_srli_epi16(_mm256_or_si256(by_a, _mm256_mullo_epi16(pair_14, raise_d)), 12);
            let by_a = _mm256_mullo_epi16(by_a, _mm256_set1_epi16(0x1111));
            let by_b = _mm256_mullo_epi16(_mm256_or_si256(pair_23, triple_234), raise_c);
            let by_b =
                _mm256_srli_epi16(_mm256_or_si256(by_b, _mm256_mullo_epi16(pair_24, raise_d)), 12);
            let by_b = _mm256_and_si256(
                _mm256_or_si256(by_b, _mm256_slli_epi16(by_b, 6)),
                _mm256_set1_epi8(3),
            );
            let by_b = _mm256_shuffle_epi8(_mm256_set1_epi32(0xfff0_0f00_u32 as i32), by_b);
            let own_bit = by_word!(|c, d| 1 << (4 * d + c));
            let by_c_d = _mm256_cmpeq_epi16(_mm256_and_si256(pair_34, own_bit), own_bit);

            let by_a_b = _mm256_or_si256(_mm256_or_si256(pair_12, triple_123), triple_124);
            cast(_mm256_or_si256(_mm256_or_si256(by_a_b, by_c_d), _mm256_or_si256(by_a, by_b)))
        }
    }

    #[inline(always)]
    fn count(self, [a, b, c]: [Wide; 3]) -> u32 {
        // A full adder leaves two vectors to count instead of three.
        // SAFETY: `self` proves AVX2.
        let (ones, twos): ([u64; 4], [u64; 4]) = unsafe {
            let either = _mm256_xor_si256(cast(a), cast(b));
            let twos = _mm256_or_si256(
                _mm256_and_si256(cast(a), cast(b)),
                _mm256_and_si256(either, cast(c)),
            );
            (cast(_mm256_xor_si256(either, cast(c))), cast(twos))
        };
        (0..4).map(|lane| ones[lane].count_ones() + 2 * twos[lane].count_ones()).sum()
    }
}
