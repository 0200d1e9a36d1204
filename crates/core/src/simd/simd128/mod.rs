//! The kernels for WebAssembly with 128-bit vectors. Unlike NEON it cannot reduce a vector or look
//! up in two, so these follow the AVX2 kernels, a half at a time.

mod lines;
mod network;
mod rotations;
mod sparse;

use std::arch::wasm32::*;

use super::Cpu;

/// A module that has these instructions loads only where they exist, so nothing is detected.
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

impl Cpu for Simd128 {
    const NAME: &str = "simd128";

    #[inline(never)]
    fn enter_with<S, R>(self, state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
        work(state)
    }
}

#[inline(always)]
fn swap_lanes(lanes: v128) -> v128 {
    u64x2_shuffle::<1, 0>(lanes, lanes)
}

/// Swaps the two 32-bit halves of each lane.
#[inline(always)]
fn swap_within_lanes(lanes: v128) -> v128 {
    u32x4_shuffle::<1, 0, 3, 2>(lanes, lanes)
}

/// The sum of four 32-bit numbers.
#[inline(always)]
fn total(sums: v128) -> i32 {
    let sums = i32x4_add(sums, swap_lanes(sums));
    i32x4_extract_lane::<0>(i32x4_add(sums, swap_within_lanes(sums)))
}
