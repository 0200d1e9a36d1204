//! All 256 ways to turn the four blocks, a bit each.
//!
//! With blocks 1 to 4 turned right `a`, `b`, `c` and `d` times, the bit is `a + 4b + 16c + 64d`.
//!
//! A *way* is a line together with a turn of each block that it crosses: five cells that would be
//! in a row after those turns. The 28 lines across two blocks have 16 ways each, a 16-bit word, and
//! the four across three blocks have 64. All 704 fit three vectors, shown here by 64-bit lane with
//! the blocks crossed and the number of lines:
//!
//! ```text
//! 0:  1·2 ×4           1·3 ×4           2·4 ×4    3·4 ×4
//! 1:  1·2 ×2, 1·4 ×2   1·3 ×2, 2·3 ×2   2·4 ×2    3·4 ×2
//! 2:  1·2·3            1·3·4            2·3·4     1·2·4
//! ```
//!
//! Within a line's bits, the turn of the lowest block changes fastest.

use std::ops::{BitAnd, BitOr, Sub};

use bytemuck::{Pod, Zeroable};

use super::Portable;

/// 256 bits as they are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Wide(pub [u64; 4]);

/// 256 bits with the set operations of a processor. `a - b` is the bits of `a` outside `b`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bits<C> {
    pub wide: Wide,
    cpu: C,
}

pub(crate) trait TurnKernel: Copy {
    fn and(self, a: Wide, b: Wide) -> Wide;
    fn or(self, a: Wide, b: Wide) -> Wide;
    fn without(self, a: Wide, b: Wide) -> Wide;
    fn is_zero(self, bits: Wide) -> bool;

    /// The turns that are one twist from any of `turns`.
    fn neighbours(self, turns: Wide) -> Wide;

    /// The turns in which any of `ways` is in a row.
    fn turns_of(self, ways: [Wide; 3]) -> Wide;

    /// The bits set in all three vectors together.
    fn count(self, ways: [Wide; 3]) -> u32;

    /// A hint that `bits` will soon be read.
    #[inline(always)]
    fn prefetch(self, _bits: &Wide) {}

    #[inline(always)]
    fn bits(self, wide: Wide) -> Bits<Self> {
        Bits { wide, cpu: self }
    }
}

impl<C: TurnKernel> Bits<C> {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.cpu.is_zero(self.wide)
    }

    #[inline(always)]
    pub fn neighbours(self) -> Self {
        self.cpu.bits(self.cpu.neighbours(self.wide))
    }

    /// Every turn with block 4 turned right `times` more. An odd number flips the parity.
    #[inline(always)]
    pub fn shifted(self, times: usize) -> Self {
        let lane = |index: usize| self.wide.0[(index + 4 - times) % 4];
        self.cpu.bits(Wide([lane(0), lane(1), lane(2), lane(3)]))
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $kernel:ident) => {
        impl<C: TurnKernel> $trait for Bits<C> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.cpu.bits(self.cpu.$kernel(self.wide, other.wide))
            }
        }
    };
}
operator!(BitAnd, bitand, and);
operator!(BitOr, bitor, or);
operator!(Sub, sub, without);

impl TurnKernel for Portable {
    #[inline(always)]
    fn and(self, a: Wide, b: Wide) -> Wide {
        Wide(std::array::from_fn(|lane| a.0[lane] & b.0[lane]))
    }

    #[inline(always)]
    fn or(self, a: Wide, b: Wide) -> Wide {
        Wide(std::array::from_fn(|lane| a.0[lane] | b.0[lane]))
    }

    #[inline(always)]
    fn without(self, a: Wide, b: Wide) -> Wide {
        Wide(std::array::from_fn(|lane| a.0[lane] & !b.0[lane]))
    }

    #[inline(always)]
    fn is_zero(self, bits: Wide) -> bool {
        bits.0[0] | bits.0[1] | bits.0[2] | bits.0[3] == 0
    }

    #[inline(always)]
    fn neighbours(self, turns: Wide) -> Wide {
        // Both neighbours of an even turn are the odd ones, and the other way round.
        let along = |bits: u64, stride: u32, first: u64| {
            let folded = bits | bits >> (2 * stride);
            let swapped = (folded & first) << stride | folded >> stride & first;
            swapped | swapped << (2 * stride)
        };
        Wide(std::array::from_fn(|lane| {
            let bits = turns.0[lane];
            along(bits, 1, 0x1111_1111_1111_1111)
                | along(bits, 4, 0x000f_000f_000f_000f)
                | bits.rotate_left(16)
                | bits.rotate_right(16)
                | turns.0[(lane + 1) % 4]
                | turns.0[(lane + 3) % 4]
        }))
    }

    #[inline(always)]
    fn turns_of(self, [first, second, triples]: [Wide; 3]) -> Wide {
        const EACH_WORD: u64 = 0x0001_0001_0001_0001;
        let fold = |words: u64| (words | words >> 16) & 0xffff;
        let pair =
            |lane: usize| fold(first.0[lane] | first.0[lane] >> 32 | second.0[lane] & 0xffff_ffff);
        let diagonal = |lane: usize| fold(second.0[lane] >> 32);
        let nibbles_to_words = |nibbles: u64| {
            let bytes = (nibbles | nibbles << 24) & 0x0000_00ff_0000_00ff;
            (bytes | bytes << 12) & (0xf * EACH_WORD)
        };
        let bits_to_nibbles = |bits: u64| {
            let pairs = (bits | bits << 6) & (0x0303 * EACH_WORD);
            (pairs | pairs << 3) & (0x1111 * EACH_WORD)
        };
        Wide(std::array::from_fn(|d| {
            let word = |lane: usize| triples.0[lane] >> (16 * d) & 0xffff;
            let nibble = |word: u64| word >> (4 * d) & 0xf;
            let by_a = nibbles_to_words(pair(1) | word(1)) | (nibble(diagonal(0)) * EACH_WORD);
            let by_b = nibbles_to_words(diagonal(1) | word(2)) | (nibble(pair(2)) * EACH_WORD);
            let by_c = nibbles_to_words(bits_to_nibbles(nibble(pair(3))));
            ((pair(0) | word(3)) * EACH_WORD)
                | triples.0[0]
                | (by_a * 0x1111)
                | (bits_to_nibbles(by_b) * 0xf)
                | (by_c * 0xffff)
        }))
    }

    #[inline(always)]
    fn count(self, ways: [Wide; 3]) -> u32 {
        ways.iter().flat_map(|wide| wide.0).map(u64::count_ones).sum()
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{TurnKernel, Wide};
    use crate::simd::Avx2;

    /// A constant with `word(c, d)` in the 16 bits that belong to those turns of blocks 3 and 4.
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

    impl TurnKernel for Avx2 {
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
        fn neighbours(self, turns: Wide) -> Wide {
            const BLOCK_1: [u8; 16] = {
                let mut table = [0; 16];
                const_for!(bits in 0..16 => {
                    table[bits] = (bits & 0b0101 != 0) as u8 * 0b1010 + (bits & 0b1010 != 0) as u8 * 0b0101;
                });
                table
            };
            // SAFETY: `self` proves AVX2.
            unsafe {
                let turns: __m256i = cast(turns);
                let low = _mm256_and_si256(turns, _mm256_set1_epi8(0xf));
                let high = _mm256_and_si256(_mm256_srli_epi16(turns, 4), _mm256_set1_epi8(0xf));
                let table = _mm256_broadcastsi128_si256(cast(BLOCK_1));
                // Block 2's neighbours are the other nibble of this byte and of the next.
                let other_byte = by_word!(|c, d| (word_at(4 * d + c) as u16).swap_bytes());
                let both_high = _mm256_or_si256(high, _mm256_shuffle_epi8(high, other_byte));
                let both_low = _mm256_or_si256(low, _mm256_shuffle_epi8(low, other_byte));
                let new_low = _mm256_or_si256(_mm256_shuffle_epi8(table, low), both_high);
                let new_high = _mm256_or_si256(_mm256_shuffle_epi8(table, high), both_low);
                let blocks_1_2 = _mm256_or_si256(new_low, _mm256_slli_epi16(new_high, 4));
                let block_3 = _mm256_or_si256(
                    _mm256_shuffle_epi8(turns, by_word!(|c, d| word_at(4 * d + (c + 1) % 4))),
                    _mm256_shuffle_epi8(turns, by_word!(|c, d| word_at(4 * d + (c + 3) % 4))),
                );
                let block_4 = _mm256_or_si256(
                    _mm256_permute4x64_epi64(turns, 0b00_11_10_01),
                    _mm256_permute4x64_epi64(turns, 0b10_01_00_11),
                );
                cast(_mm256_or_si256(blocks_1_2, _mm256_or_si256(block_3, block_4)))
            }
        }

        #[inline(always)]
        fn turns_of(self, [first, second, triples]: [Wide; 3]) -> Wide {
            // SAFETY: `self` proves AVX2.
            unsafe {
                // Fold each group of lines into the lowest word of its lane; the diagonals go to the third.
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

                // A multiplication brings the nibble for block 3's or block 4's turn to the top.
                let (raise_c, raise_d) =
                    (by_word!(|c, d| 0x1000 >> (4 * c)), by_word!(|c, d| 0x1000 >> (4 * d)));
                let by_a = _mm256_mullo_epi16(_mm256_or_si256(pair_13, triple_134), raise_c);
                let by_a = _mm256_srli_epi16(
                    _mm256_or_si256(by_a, _mm256_mullo_epi16(pair_14, raise_d)),
                    12,
                );
                let by_a = _mm256_mullo_epi16(by_a, _mm256_set1_epi16(0x1111));
                let by_b = _mm256_mullo_epi16(_mm256_or_si256(pair_23, triple_234), raise_c);
                let by_b = _mm256_srli_epi16(
                    _mm256_or_si256(by_b, _mm256_mullo_epi16(pair_24, raise_d)),
                    12,
                );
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
}
