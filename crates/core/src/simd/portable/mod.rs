//! The kernels in plain Rust, for any processor. The tests compare the others with these.

mod lines;
mod network;
mod rotations;
mod sparse;

use super::Cpu;

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    const NAME: &str = "portable";

    #[inline(never)]
    fn enter_with<S, R>(self, state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
        work(state)
    }
}
