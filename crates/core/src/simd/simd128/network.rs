use std::arch::wasm32::*;

use bytemuck::{cast, cast_ref};

use super::{Simd128, total};
use crate::simd::network::{Embedding, FILTERS, Filters, Hidden, NetworkKernel, ONE, Siblings};

/// A vector holds the pairs of units of four filters.
const GROUPS: usize = FILTERS / 4;

/// What a block adds to one group of filters, for each pair of symmetries.
#[inline(always)]
fn add_block(mut units: [v128; 4], embedding: &Embedding, block: usize, group: usize) -> [v128; 4] {
    let inputs: &[[u64; GROUPS]; 4] = cast_ref(embedding);
    for (symmetry, units) in units.iter_mut().enumerate() {
        let bytes = u64x2(inputs[symmetry ^ block][group], 0);
        *units = i16x8_add(*units, i16x8_extend_low_i8x16(bytes));
    }
    units
}

/// What each filter of a group adds to the output.
#[inline(always)]
fn weighted_squares(units: [v128; 4], output: &Filters, group: usize) -> v128 {
    let mut squares = i32x4_splat(0);
    for units in units {
        let units = i16x8_min(i16x8_max(units, i16x8_splat(0)), i16x8_splat(ONE));
        squares = i32x4_add(squares, i32x4_dot_i16x8(units, units));
    }
    let weights: &[u64; GROUPS] = cast_ref(output);
    i32x4_mul(squares, i32x4_extend_low_i16x8(u64x2(weights[group], 0)))
}

impl NetworkKernel for Simd128 {
    #[inline(always)]
    fn accumulate(self, hidden: Hidden, embedding: &Embedding, block: usize) -> Hidden {
        let [mut a, mut b, mut c, mut d]: [[v128; GROUPS]; 4] = cast(hidden);
        for group in 0..GROUPS {
            [a[group], b[group], c[group], d[group]] =
                add_block([a[group], b[group], c[group], d[group]], embedding, block, group);
        }
        cast([a, b, c, d])
    }

    #[inline(always)]
    fn activate(self, hidden: Hidden, output: &Filters) -> i32 {
        let [a, b, c, d]: [[v128; GROUPS]; 4] = cast(hidden);
        let mut sums = i32x4_splat(0);
        for group in 0..GROUPS {
            let units = [a[group], b[group], c[group], d[group]];
            sums = i32x4_add(sums, weighted_squares(units, output, group));
        }
        total(sums)
    }

    /// Takes a group of filters at a time, so that what the boards share stays in registers.
    #[inline(always)]
    fn activate_each(self, boards: &Siblings, output: &Filters, sums: &mut [i32; 9]) {
        let bias: &[v128; GROUPS] = cast_ref(boards.bias);
        let mut parts = [i32x4_splat(0); 9];
        for (group, &bias) in bias.iter().enumerate() {
            let mut shared = [bias; 4];
            for block in 1..4 {
                shared = add_block(shared, boards.others[block - 1], block, group);
            }
            for (part, first) in parts.iter_mut().zip(boards.firsts) {
                let units = add_block(shared, first, 0, group);
                *part = i32x4_add(*part, weighted_squares(units, output, group));
            }
        }
        for (sum, &part) in sums.iter_mut().zip(&parts[..boards.firsts.len()]) {
            *sum = total(part);
        }
    }
}
