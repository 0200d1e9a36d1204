use std::arch::x86_64::*;

use bytemuck::cast;

use super::Avx2;
use crate::simd::network::{Embedding, FILTERS, Filters, NetworkKernel, ONE};

/// The vectors that hold one symmetry's filters.
type Vectors = [__m256i; FILTERS / 16];

impl NetworkKernel for Avx2 {
    #[inline(always)]
    fn accumulate(self, hidden: Embedding, embedding: &Embedding, block: usize) -> Embedding {
        let mut hidden: [Vectors; 8] = cast(hidden);
        for (symmetry, vectors) in hidden.iter_mut().enumerate() {
            let inputs: Vectors = cast(embedding[symmetry ^ block]);
            for (index, units) in vectors.iter_mut().enumerate() {
                // SAFETY: `self` proves AVX2.
                *units = unsafe { _mm256_add_epi16(*units, inputs[index]) };
            }
        }
        cast(hidden)
    }

    #[inline(always)]
    fn activate(self, hidden: Embedding, output: &Filters) -> i32 {
        let (hidden, output): ([Vectors; 8], Vectors) = (cast(hidden), cast(*output));
        // SAFETY: `self` proves AVX2.
        unsafe {
            let mut sums = _mm256_setzero_si256();
            for vectors in &hidden {
                for (index, &units) in vectors.iter().enumerate() {
                    let units = _mm256_max_epi16(units, _mm256_setzero_si256());
                    let units = _mm256_min_epi16(units, _mm256_set1_epi16(ONE));
                    let weighted = _mm256_mullo_epi16(units, output[index]);
                    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(weighted, units));
                }
            }
            let sums =
                _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
            let sums = _mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums));
            _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_srli_epi64(sums, 32)))
        }
    }
}
