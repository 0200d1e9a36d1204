use std::arch::x86_64::*;

use bytemuck::cast;

use super::Avx2;
use crate::simd::network::{Embedding, Filters, Hidden, NetworkKernel, ONE};

impl NetworkKernel for Avx2 {
    #[inline(always)]
    fn accumulate(self, hidden: Hidden, embedding: &Embedding, block: usize) -> Hidden {
        let mut hidden: [[__m256i; 4]; 4] = cast(hidden);
        for (symmetry, vectors) in hidden.iter_mut().enumerate() {
            let inputs: [__m128i; 4] = cast(embedding.0[symmetry ^ block]);
            for (index, units) in vectors.iter_mut().enumerate() {
                // SAFETY: `self` proves AVX2.
                *units = unsafe { _mm256_add_epi16(*units, _mm256_cvtepi8_epi16(inputs[index])) };
            }
        }
        cast(hidden)
    }

    #[inline(always)]
    fn activate(self, hidden: Hidden, output: &Filters) -> i32 {
        let (hidden, output): ([[[__m256i; 2]; 2]; 4], [__m256i; 2]) =
            (cast(hidden), cast(*output));
        // SAFETY: `self` proves AVX2.
        unsafe {
            let mut sums = _mm256_setzero_si256();
            for vectors in &hidden {
                for (index, &[low, high]) in vectors.iter().enumerate() {
                    // Packing clamps at zero, and swaps the middle quarters.
                    let units = _mm256_packus_epi16(low, high);
                    let weights = _mm256_permute4x64_epi64(output[index], 0b11_01_10_00);
                    let units = _mm256_min_epu8(units, _mm256_set1_epi8(ONE as i8));
                    let squares = _mm256_maddubs_epi16(units, units);
                    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(squares, weights));
                }
            }
            let sums =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
            let sums = _mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums));
            _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_srli_epi64(sums, 32)))
        }
    }
}
