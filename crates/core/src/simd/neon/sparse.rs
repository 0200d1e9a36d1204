use std::arch::aarch64::*;

use bytemuck::cast;

use super::Neon;
use crate::simd::shuffle::ByteShuffle;

impl ByteShuffle for Neon {
    #[inline(always)]
    fn present(self, bytes: &[u8; 16]) -> u16 {
        // SAFETY: `self` proves NEON.
        let is_present = unsafe { vtstq_u8(cast(*bytes), cast(*bytes)) };
        self.bits_of([is_present; 4]) as u16
    }

    #[inline(always)]
    fn shuffle(self, bytes: &[u8; 16], indices: [u64; 2]) -> [u8; 16] {
        // SAFETY: `self` proves NEON.
        cast(unsafe { vqtbl1q_u8(cast(*bytes), cast(indices)) })
    }
}
