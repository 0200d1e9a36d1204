use std::arch::x86_64::*;

use bytemuck::cast;

use super::Avx2;
use crate::simd::shuffle::ByteShuffle;

impl ByteShuffle for Avx2 {
    #[inline(always)]
    fn present(self, bytes: &[u8; 16]) -> u16 {
        // SAFETY: `self` proves AVX2.
        !unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(cast(*bytes), _mm_setzero_si128())) } as u16
    }

    #[inline(always)]
    fn shuffle(self, bytes: &[u8; 16], indices: [u64; 2]) -> [u8; 16] {
        // SAFETY: `self` proves AVX2.
        cast(unsafe { _mm_shuffle_epi8(cast(*bytes), cast(indices)) })
    }
}
