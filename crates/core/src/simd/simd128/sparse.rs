use std::arch::wasm32::*;

use bytemuck::cast;

use super::Simd128;
use crate::simd::shuffle::ByteShuffle;

impl ByteShuffle for Simd128 {
    #[inline(always)]
    fn present(self, bytes: &[u8; 16]) -> u16 {
        !u8x16_bitmask(u8x16_eq(cast(*bytes), u8x16_splat(0)))
    }

    #[inline(always)]
    fn shuffle(self, bytes: &[u8; 16], indices: [u64; 2]) -> [u8; 16] {
        cast(u8x16_swizzle(cast(*bytes), cast(indices)))
    }
}
