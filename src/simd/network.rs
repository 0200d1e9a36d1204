//! The hidden layer of the learned heuristic.

use bytemuck::{Pod, Zeroable};

use super::Portable;

/// Hidden units for each of the eight symmetries.
pub(crate) const FILTERS: usize = 32;
/// What 1.0 is in the hidden layer's fixed-point numbers.
pub(crate) const ONE: i16 = 96;
/// Output weights within this keep the products in 16 bits and the sum in 32.
pub(crate) const OUTPUT_LIMIT: i16 = i16::MAX / ONE;

/// A number for each filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Filters(pub [i16; FILTERS]);

/// What one block adds to the hidden units of each symmetry, were it the top left block.
pub(crate) type Embedding = [Filters; 8];

pub(crate) trait NetworkKernel: Copy {
    /// Adds block `b` to the hidden units: those of symmetry `s` get `embedding[s ^ b]`.
    fn accumulate(self, hidden: Embedding, embedding: &Embedding, block: usize) -> Embedding;

    /// `Σ output × clamp(hidden, 0, ONE)²`.
    fn activate(self, hidden: Embedding, output: &Filters) -> i32;
}

impl NetworkKernel for Portable {
    #[inline(always)]
    fn accumulate(self, mut hidden: Embedding, embedding: &Embedding, block: usize) -> Embedding {
        for (symmetry, units) in hidden.iter_mut().enumerate() {
            for (unit, input) in units.0.iter_mut().zip(embedding[symmetry ^ block].0) {
                *unit = unit.wrapping_add(input);
            }
        }
        hidden
    }

    #[inline(always)]
    fn activate(self, hidden: Embedding, output: &Filters) -> i32 {
        let mut sums = [0_i32; FILTERS];
        for units in hidden {
            for (filter, sum) in sums.iter_mut().enumerate() {
                let unit = units.0[filter].clamp(0, ONE);
                *sum = sum
                    .wrapping_add(i32::from(unit.wrapping_mul(output.0[filter])) * i32::from(unit));
            }
        }
        sums.iter().sum()
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Embedding, FILTERS, Filters, NetworkKernel, ONE};
    use crate::simd::Avx2;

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
}
