//! The kernels in plain Rust, for any processor. The tests compare the others with these.
//!
//! Some long ones are not inlined. Beside their own time a call costs little, and each copy is slow
//! to compile.

mod lines;
mod network;
mod rotations;
mod sparse;

use super::Cpu;

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    const NAME: &str = "portable";
    const HAS_VECTORS: bool = false;

    #[inline(never)]
    fn enter_with<S, R>(self, state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
        work(state)
    }
}
