//! The kernels for x86-64 with AVX2.
#![allow(unsafe_code)]

mod lines;
mod network;
mod rotations;
mod sparse;

use super::Cpu;

/// Exists only where AVX2, BMI1, BMI2, LZCNT and POPCNT have been detected.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Cpu for Avx2 {
    const NAME: &str = "avx2";

    #[inline(always)]
    fn enter_with<S, R>(self, state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline(never)]
        fn compiled_for_avx2<S, R>(state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
            work(state)
        }
        // SAFETY: `self` proves that the features were detected.
        unsafe { compiled_for_avx2(state, work) }
    }
}

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        let is_there = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        is_there.then_some(Avx2(()))
    }
}
