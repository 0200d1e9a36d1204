use std::arch::x86_64::*;

use bytemuck::cast;

use super::Avx2;
use crate::game::{Block, Cell, Stones};
use crate::simd::cell_tables::{BYTE_MASKS, LINES_THROUGH};
use crate::simd::lines::{ByteWeights, LineCounts, LineKernel, PerLine};

/// Looks up `own` on the lines where `other` is zero, and gives zero elsewhere.
#[inline]
#[target_feature(enable = "avx2")]
fn on_open_lines(table: &[i8; 16], own: PerLine, other: PerLine) -> __m256i {
    // A negative index fetches zero.
    let index = _mm256_sub_epi8(cast(own), _mm256_slli_epi16(cast(other), 3));
    let table = _mm256_broadcastsi128_si256(cast(*table));
    _mm256_shuffle_epi8(table, index)
}

impl Avx2 {
    /// One more than what a stone of the mover's adds on each cell, so that an empty cell that
    /// gains nothing beats one that is masked out. Cells lie as in [`Stones`], a byte for a bit.
    #[inline(always)]
    fn gains_by_cell(self, counts: LineCounts, weights: &ByteWeights) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let grown = on_open_lines(&weights.growth, counts.mover, counts.opponent);
            let blocked = on_open_lines(&weights.mover, counts.opponent, counts.mover);
            let by_line = _mm256_or_si256(grown, blocked);
            let halves =
                [_mm256_permute4x64_epi64(by_line, 0x44), _mm256_permute4x64_epi64(by_line, 0xee)];
            let mut by_cell = [_mm256_set1_epi8(1); 2];
            for (blocks, gains) in by_cell.iter_mut().enumerate() {
                for (half, shuffles) in halves.into_iter().zip(&LINES_THROUGH) {
                    for shuffle in shuffles {
                        *gains = _mm256_add_epi8(
                            *gains,
                            _mm256_shuffle_epi8(half, cast(shuffle[blocks])),
                        );
                    }
                }
            }
            by_cell
        }
    }
}

impl LineKernel for Avx2 {
    #[inline(always)]
    fn add(self, a: PerLine, b: PerLine) -> PerLine {
        // SAFETY: `self` proves AVX2.
        cast(unsafe { _mm256_add_epi8(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn has_five(self, counts: PerLine) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_epi8(_mm256_cmpgt_epi8(cast(counts), _mm256_set1_epi8(4))) != 0 }
    }

    #[inline(always)]
    fn has_open_four(self, counts: LineCounts) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let lead = _mm256_sub_epi8(cast(counts.mover), cast(counts.opponent));
            _mm256_movemask_epi8(_mm256_cmpgt_epi8(lead, _mm256_set1_epi8(3))) != 0
        }
    }

    #[inline(always)]
    fn either_has_five(self, counts: LineCounts) -> bool {
        // SAFETY: `self` proves AVX2.
        let larger = unsafe { _mm256_max_epu8(cast(counts.mover), cast(counts.opponent)) };
        self.has_five(cast(larger))
    }

    #[inline(always)]
    fn score_lines(self, counts: LineCounts, weights: &ByteWeights) -> i32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let own = on_open_lines(&weights.mover, counts.mover, counts.opponent);
            let other = on_open_lines(&weights.opponent, counts.opponent, counts.mover);
            // The byte sum is unsigned, so each byte carries 128 too much.
            let biased = _mm256_xor_si256(_mm256_or_si256(own, other), _mm256_set1_epi8(-128));
            let sums = _mm256_sad_epu8(biased, _mm256_setzero_si256());
            let sums =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
            _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums))) - 128 * 32
        }
    }

    #[inline(always)]
    fn best_gain(self, counts: LineCounts, weights: &ByteWeights, empty: Stones) -> (i32, Cell) {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let mut by_cell = self.gains_by_cell(counts, weights);
            for (blocks, gains) in by_cell.iter_mut().enumerate() {
                let left = BYTE_MASKS[empty.pattern(Block::ALL[2 * blocks]).index()];
                let right = BYTE_MASKS[empty.pattern(Block::ALL[2 * blocks + 1]).index()];
                *gains = _mm256_and_si256(*gains, _mm256_set_m128i(cast(right), cast(left)));
            }
            let most = _mm256_max_epu8(by_cell[0], by_cell[1]);
            let most =
                _mm_max_epu8(_mm256_castsi256_si128(most), _mm256_extracti128_si256(most, 1));
            // The only horizontal instruction finds a minimum, of 16-bit lanes.
            let flipped = _mm_xor_si128(most, _mm_set1_epi8(-1));
            let flipped = _mm_minpos_epu16(_mm_min_epu8(flipped, _mm_srli_epi16(flipped, 8)));
            let most = !(_mm_cvtsi128_si32(flipped) as u8);
            let top =
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(by_cell[0], _mm256_set1_epi8(most as i8)));
            let bottom =
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(by_cell[1], _mm256_set1_epi8(most as i8)));
            let bit =
                (u64::from(top as u32) | u64::from(bottom as u32) << 32).trailing_zeros() as usize;
            (i32::from(most) - 1, Cell::in_block(Block::ALL[bit / 16 % 4], bit % 16))
        }
    }

    #[inline(always)]
    fn cells_gaining(self, counts: LineCounts, weights: &ByteWeights, least: u8) -> Stones {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (bar, mut bits) = (_mm256_set1_epi8((least + 1) as i8), 0);
            for (blocks, gains) in self.gains_by_cell(counts, weights).into_iter().enumerate() {
                let reaches = _mm256_cmpeq_epi8(_mm256_max_epu8(gains, bar), gains);
                bits |= u64::from(_mm256_movemask_epi8(reaches) as u32) << (32 * blocks);
            }
            Stones::from_bits(bits)
        }
    }
}
