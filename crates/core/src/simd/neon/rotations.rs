use std::arch::aarch64::*;
use std::arch::asm;

use bytemuck::cast;

use super::Neon;
use crate::simd::rotations::{Half, RotationKernel, Wide};

#[inline(always)]
fn halves(bits: Wide) -> [uint8x16_t; 2] {
    cast(bits)
}

/// The rotations in one byte that are a twist of block 1 or 2 from those in `byte`.
const fn neighbours_within(byte: usize) -> usize {
    let folded = byte | (byte & 0x33) << 2 | (byte & 0xcc) >> 2;
    (folded & 0x55) << 1 | (folded & 0xaa) >> 1 | (byte as u8).rotate_left(4) as usize
}

impl Neon {
    /// The rotations that are one twist of block 1, 2 or 3 from any of `rotations`. If `OWN` is 1,
    /// `rotations` itself is included.
    #[inline(always)]
    fn neighbours_by_three_blocks<const OWN: usize>(self, rotations: uint8x16_t) -> uint8x16_t {
        let of_low = by_byte!(|nibble| neighbours_within(nibble) | (OWN * nibble));
        let of_high = by_byte!(|nibble| neighbours_within(nibble << 4) | (OWN * (nibble << 4)));
        // SAFETY: `self` proves NEON.
        unsafe {
            let (low, high) = (vandq_u8(rotations, vdupq_n_u8(0xf)), vshrq_n_u8(rotations, 4));
            let within = vorrq_u8(vqtbl1q_u8(of_low, low), vqtbl1q_u8(of_high, high));
            // Block 2's other neighbour is the other nibble of the next byte.
            let across = vrev16q_u8(vsliq_n_u8(high, rotations, 4));
            let words = vorrq_u8(rotations, cast(vrev64q_u32(cast(rotations))));
            vorrq_u8(vorrq_u8(within, across), cast(vrev32q_u16(cast(words))))
        }
    }

    #[inline(always)]
    fn swap_lanes(self, lanes: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe { vextq_u8(lanes, lanes, 8) }
    }

    /// A word for each of the pairs of blocks 1·2, 1·3, 2·4, 3·4, 1·4 and 2·3, with all its lines.
    #[inline(always)]
    fn fold_pairs(self, first: Wide, second: Wide) -> uint8x16_t {
        let ([a, b], [c, d]): ([uint32x4_t; 2], [uint32x4_t; 2]) = (cast(first), cast(second));
        // SAFETY: `self` proves NEON.
        unsafe {
            let straight =
                vorrq_u32(vorrq_u32(vuzp1q_u32(a, b), vuzp2q_u32(a, b)), vuzp1q_u32(c, d));
            let (straight, diagonal) = (cast(straight), cast(vuzp2q_u32(c, d)));
            cast(vorrq_u16(vuzp1q_u16(straight, diagonal), vuzp2q_u16(straight, diagonal)))
        }
    }

    /// For each rotation of blocks 3 and 4, a byte with the rotations of block 1 or 2 that make
    /// five. The arguments hold the bytes of that block's ways with block 3, and with block 4.
    #[inline(always)]
    fn own_nibbles(self, by_c: uint8x16_t, by_d: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe {
            let by_c = vshlq_u8(by_c, by_byte!(|rotation| -4 * (rotation % 2) as i8));
            let by_d = vshlq_u8(by_d, by_byte!(|rotation| -4 * (rotation / 4 % 2) as i8));
            vandq_u8(vorrq_u8(by_c, by_d), vdupq_n_u8(0xf))
        }
    }
}

impl RotationKernel for Neon {
    #[inline(always)]
    fn and(self, a: Wide, b: Wide) -> Wide {
        let (a, b) = (halves(a), halves(b));
        // SAFETY: `self` proves NEON.
        cast(unsafe { [vandq_u8(a[0], b[0]), vandq_u8(a[1], b[1])] })
    }

    #[inline(always)]
    fn or(self, a: Wide, b: Wide) -> Wide {
        let (a, b) = (halves(a), halves(b));
        // SAFETY: `self` proves NEON.
        cast(unsafe { [vorrq_u8(a[0], b[0]), vorrq_u8(a[1], b[1])] })
    }

    #[inline(always)]
    fn without(self, a: Wide, b: Wide) -> Wide {
        let (a, b) = (halves(a), halves(b));
        // SAFETY: `self` proves NEON.
        cast(unsafe { [vbicq_u8(a[0], b[0]), vbicq_u8(a[1], b[1])] })
    }

    #[inline(always)]
    fn is_zero(self, bits: Wide) -> bool {
        let [low, high] = halves(bits);
        // SAFETY: `self` proves NEON.
        unsafe { vmaxvq_u32(cast(vorrq_u8(low, high))) == 0 }
    }

    #[inline(always)]
    fn prefetch(self, bits: &Wide) {
        // SAFETY: a prefetch changes nothing, and the address is that of a reference.
        unsafe {
            asm!("prfm pldl2keep, [{}]", in(reg) bits, options(nostack, readonly, preserves_flags));
        }
    }

    #[inline(always)]
    fn neighbours(self, rotations: Wide) -> Wide {
        let [low, high] = halves(rotations);
        // SAFETY: `self` proves NEON.
        let block_4 = self.swap_lanes(unsafe { vorrq_u8(low, high) });
        let others =
            [self.neighbours_by_three_blocks::<0>(low), self.neighbours_by_three_blocks::<0>(high)];
        self.or(cast(others), cast([block_4; 2]))
    }

    #[inline(always)]
    fn join(self, low: Half, high: Half) -> Wide {
        cast::<[uint8x16_t; 2], _>([cast(low), cast(high)])
    }

    #[inline(always)]
    fn neighbours_of_halves(self, both: Wide) -> Wide {
        let [low, high] = halves(both);
        let others =
            [self.neighbours_by_three_blocks::<1>(low), self.neighbours_by_three_blocks::<1>(high)];
        self.or(cast(others), cast([self.swap_lanes(low), self.swap_lanes(high)]))
    }

    #[inline(always)]
    fn rotations_of(self, [first, second, triples]: [Wide; 3]) -> Wide {
        let (pairs, [low, high]) = (self.fold_pairs(first, second), halves(triples));
        // SAFETY: `self` proves NEON.
        unsafe {
            // Until the end, byte `c + 4d` is for those rotations of blocks 3 and 4.
            let pair_13 = vqtbl1q_u8(pairs, by_byte!(|rotation| 2 + rotation % 4 / 2));
            let pair_24 = vqtbl1q_u8(pairs, by_byte!(|rotation| 4 + rotation / 8));
            let pair_34 = vqtbl1q_u8(pairs, by_byte!(|rotation| 6 + rotation / 8));
            let pair_14 = vqtbl1q_u8(pairs, by_byte!(|rotation| 8 + rotation / 8));
            let pair_23 = vqtbl1q_u8(pairs, by_byte!(|rotation| 10 + rotation % 4 / 2));
            let (triple_134, triple_234) = (vzip2q_u8(low, low), vzip1q_u8(high, high));

            let by_a = self.own_nibbles(vorrq_u8(pair_13, triple_134), pair_14);
            let by_b = self.own_nibbles(vorrq_u8(pair_23, triple_234), pair_24);
            let by_c_d = vtstq_u8(pair_34, by_byte!(|rotation| 1 << (rotation % 8)));
            let in_both_bytes = vorrq_u8(vsliq_n_u8(by_a, by_a, 4), by_c_d);
            let even = vqtbl1q_u8(by_byte!(|bits| bits % 2 * 0xf + bits / 2 % 2 * 0xf0), by_b);
            let odd = vqtbl1q_u8(by_byte!(|bits| bits / 4 % 2 * 0xf + bits / 8 * 0xf0), by_b);
            let (even, odd) = (vorrq_u8(even, in_both_bytes), vorrq_u8(odd, in_both_bytes));

            let pair_12 = cast(vdupq_laneq_u16(cast(pairs), 0));
            let by_a_b_c = vorrq_u8(pair_12, cast(vdupq_laneq_u64(cast(low), 0)));
            let triple_124 = [
                vqtbl1q_u8(high, by_byte!(|byte| 8 + byte / 8 * 2 + byte % 2)),
                vqtbl1q_u8(high, by_byte!(|byte| 12 + byte / 8 * 2 + byte % 2)),
            ];
            let by_a_b = self.or(cast(triple_124), cast([by_a_b_c; 2]));
            self.or(cast([vzip1q_u8(even, odd), vzip2q_u8(even, odd)]), by_a_b)
        }
    }

    #[inline(always)]
    fn count(self, ways: [Wide; 3]) -> u32 {
        let vectors: [uint8x16_t; 6] = cast(ways);
        // SAFETY: `self` proves NEON.
        unsafe {
            let mut counts = vdupq_n_u8(0);
            for vector in vectors {
                counts = vaddq_u8(counts, vcntq_u8(vector));
            }
            vaddlvq_u8(counts).into()
        }
    }
}
