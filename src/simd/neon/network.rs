use std::arch::aarch64::*;

use bytemuck::cast;

use super::Neon;
use crate::simd::network::{Embedding, Filters, Hidden, NetworkKernel, ONE};

/// For each pair of symmetries, the units of eight filters at a time.
type Vectors = [[[int16x8_t; 2]; 4]; 4];

impl NetworkKernel for Neon {
    #[inline(always)]
    fn accumulate(self, hidden: Hidden, embedding: &Embedding, block: usize) -> Hidden {
        let mut hidden: Vectors = cast(hidden);
        for (symmetry, vectors) in hidden.iter_mut().enumerate() {
            let inputs: [int8x16_t; 4] = cast(embedding.0[symmetry ^ block]);
            for (index, [low, high]) in vectors.iter_mut().enumerate() {
                // SAFETY: `self` proves NEON.
                unsafe {
                    *low = vaddw_s8(*low, vget_low_s8(inputs[index]));
                    *high = vaddw_high_s8(*high, inputs[index]);
                }
            }
        }
        cast(hidden)
    }

    #[inline(always)]
    fn activate(self, hidden: Hidden, output: &Filters) -> i32 {
        let (hidden, output): (Vectors, [int16x8_t; 4]) = (cast(hidden), cast(*output));
        // SAFETY: `self` proves NEON.
        unsafe {
            let mut sums = vdupq_n_s32(0);
            for (index, &weights) in output.iter().enumerate() {
                // Four squares fit 16 bits.
                let (mut low, mut high) = (vdupq_n_u16(0), vdupq_n_u16(0));
                for vectors in &hidden {
                    // Narrowing clamps at zero.
                    let units = vqmovun_high_s16(vqmovun_s16(vectors[index][0]), vectors[index][1]);
                    let units = vminq_u8(units, vdupq_n_u8(ONE as u8));
                    low = vmlal_u8(low, vget_low_u8(units), vget_low_u8(units));
                    high = vmlal_high_u8(high, units, units);
                }
                sums = vmlaq_s32(sums, cast(vpaddlq_u16(low)), vmovl_s16(vget_low_s16(weights)));
                sums = vmlaq_s32(sums, cast(vpaddlq_u16(high)), vmovl_high_s16(weights));
            }
            vaddvq_s32(sums)
        }
    }
}
