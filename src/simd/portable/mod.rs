//! The kernels in plain Rust, for any processor. Tests hold the others against these.

mod lines;
mod network;
mod turns;

use super::Cpu;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}
