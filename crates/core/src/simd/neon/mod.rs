//! The kernels for 64-bit ARM with NEON. Its vectors have 128 bits, so most things take two.
#![allow(unsafe_code)]

/// A constant vector with `byte(index)` in each place.
macro_rules! by_byte {
    (|$index:ident| $byte:expr) => {
        bytemuck::cast::<[u8; 16], _>(const {
            let mut bytes = [0; 16];
            const_for!($index in 0..16 => { bytes[$index] = ($byte) as u8 });
            bytes
        })
    };
}

mod lines;
mod network;
mod rotations;
mod sparse;

use std::arch::aarch64::*;

use super::Cpu;

/// Exists only where NEON has been detected, and the bytes of a word are in the usual order.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Cpu for Neon {
    const NAME: &str = "neon";

    /// The compiler already uses NEON everywhere.
    #[inline(never)]
    fn enter_with<S, R>(self, state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
        work(state)
    }
}

impl Neon {
    pub(super) fn detect() -> Option<Neon> {
        cfg!(all(target_feature = "neon", target_endian = "little")).then_some(Neon(()))
    }

    /// A bit for each byte of four masks.
    #[inline(always)]
    fn bits_of(self, [a, b, c, d]: [uint8x16_t; 4]) -> u64 {
        let own_bit = by_byte!(|index| 1 << (index % 8));
        // SAFETY: `self` proves NEON.
        unsafe {
            let low = vpaddq_u8(vandq_u8(a, own_bit), vandq_u8(b, own_bit));
            let high = vpaddq_u8(vandq_u8(c, own_bit), vandq_u8(d, own_bit));
            let nibbles = vpaddq_u8(low, high);
            vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(nibbles, nibbles)), 0)
        }
    }
}
