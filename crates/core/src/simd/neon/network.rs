use std::arch::aarch64::*;

use bytemuck::{cast, cast_ref};

use super::Neon;
use crate::simd::network::{Embedding, Filters, Hidden, NetworkKernel, ONE, Siblings};

/// The units of eight filters, for one pair of symmetries.
type Units = [int16x8_t; 2];

impl Neon {
    #[inline(always)]
    fn widening_add(self, [low, high]: Units, inputs: int8x16_t) -> Units {
        // SAFETY: `self` proves NEON.
        unsafe { [vaddw_s8(low, vget_low_s8(inputs)), vaddw_high_s8(high, inputs)] }
    }

    /// Adds to `sums` what eight filters give, from their units for all the symmetries.
    #[inline(always)]
    fn add_squares(self, sums: int32x4_t, units: [Units; 4], weights: int16x8_t) -> int32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe {
            // Four squares fit 16 bits.
            let (mut low, mut high) = (vdupq_n_u16(0), vdupq_n_u16(0));
            for [first, second] in units {
                // Narrowing clamps at zero.
                let units = vqmovun_high_s16(vqmovun_s16(first), second);
                let units = vminq_u8(units, vdupq_n_u8(ONE as u8));
                low = vmlal_u8(low, vget_low_u8(units), vget_low_u8(units));
                high = vmlal_high_u8(high, units, units);
            }
            let sums = vmlaq_s32(sums, cast(vpaddlq_u16(low)), vmovl_s16(vget_low_s16(weights)));
            vmlaq_s32(sums, cast(vpaddlq_u16(high)), vmovl_high_s16(weights))
        }
    }

    /// [`NetworkKernel::activate_each`] for two groups of eight filters. The first sets the sums.
    #[inline(always)]
    fn activate_half<const FROM: usize>(
        self,
        boards: &Siblings,
        output: &Filters,
        sums: &mut [i32; 9],
    ) {
        let (bias, output): (&[Units; 4], &[int16x8_t; 4]) =
            (cast_ref(boards.bias), cast_ref(output));
        let add_block = |mut hidden: [[Units; 4]; 2], embedding, block: usize| {
            for (group, pairs) in hidden.iter_mut().enumerate() {
                for (symmetry, units) in pairs.iter_mut().enumerate() {
                    let inputs = inputs(embedding)[symmetry ^ block][FROM + group];
                    *units = self.widening_add(*units, inputs);
                }
            }
            hidden
        };
        let mut shared = [[bias[FROM]; 4], [bias[FROM + 1]; 4]];
        for block in 1..4 {
            shared = add_block(shared, boards.others[block - 1], block);
        }
        for (sum, first) in sums.iter_mut().zip(boards.firsts) {
            let [low, high] = add_block(shared, first, 0);
            let squares = self.add_squares(cast([0; 4]), low, output[FROM]);
            let part = self.total(self.add_squares(squares, high, output[FROM + 1]));
            *sum = if FROM == 0 { part } else { *sum + part };
        }
    }

    #[inline(always)]
    fn total(self, sums: int32x4_t) -> i32 {
        // SAFETY: `self` proves NEON.
        unsafe { vaddvq_s32(sums) }
    }
}

/// By pair of symmetries, then by eight filters.
#[inline(always)]
fn inputs(embedding: &Embedding) -> &[[int8x16_t; 4]; 4] {
    cast_ref(embedding)
}

impl NetworkKernel for Neon {
    #[inline(always)]
    fn accumulate(self, hidden: Hidden, embedding: &Embedding, block: usize) -> Hidden {
        let mut hidden: [[Units; 4]; 4] = cast(hidden);
        for (symmetry, groups) in hidden.iter_mut().enumerate() {
            for (group, units) in groups.iter_mut().enumerate() {
                *units = self.widening_add(*units, inputs(embedding)[symmetry ^ block][group]);
            }
        }
        cast(hidden)
    }

    #[inline(always)]
    fn activate(self, hidden: Hidden, output: &Filters) -> i32 {
        let ([a, b, c, d], output): ([[Units; 4]; 4], [int16x8_t; 4]) =
            (cast(hidden), cast(*output));
        let mut sums = cast([0; 4]);
        for group in 0..4 {
            sums = self.add_squares(sums, [a[group], b[group], c[group], d[group]], output[group]);
        }
        self.total(sums)
    }

    /// Takes half of the filters at a time, so that what the boards share stays in registers.
    #[inline(always)]
    fn activate_each(self, boards: &Siblings, output: &Filters, sums: &mut [i32; 9]) {
        self.activate_half::<0>(boards, output, sums);
        self.activate_half::<2>(boards, output, sums);
    }
}
