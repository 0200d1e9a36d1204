//! Sets of *rotations*: the 256 ways to turn the four blocks, a bit each.
//!
//! With blocks 1 to 4 turned right `a`, `b`, `c` and `d` times, the bit is `a + 4b + 16c + 64d`.
//!
//! A *way* is a line together with a rotation of each block that it crosses: five cells that would
//! be in a row after those rotations. The 28 lines across two blocks have 16 ways each, a 16-bit
//! word, and the four across three blocks have 64. All 704 fit three vectors, shown here by 64-bit
//! lane with the blocks crossed and the number of lines:
//!
//! ```text
//! 0:  1·2 ×4           1·3 ×4           2·4 ×4    3·4 ×4
//! 1:  1·2 ×2, 1·4 ×2   1·3 ×2, 2·3 ×2   2·4 ×2    3·4 ×2
//! 2:  1·2·3            1·3·4            2·3·4     1·2·4
//! ```
//!
//! Within a line's bits, the rotation of the lowest block changes fastest.

use std::ops::{BitAnd, BitOr, Sub};

use bytemuck::{Pod, Zeroable};

/// 256 bits as they are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Wide(pub [u64; 4]);

impl Wide {
    pub const FULL: Wide = Wide([u64::MAX; 4]);

    /// Packs a set whose rotations all have the same parity into 128 bits.
    #[inline(always)]
    pub fn half(self) -> Half {
        [self.0[0] | self.0[1], self.0[2] | self.0[3]]
    }
}

/// A set of the 128 rotations of one parity. The parity implies whether `d` is odd, so the bit is
/// `a + 4b + 16c + 64(d / 2)`.
pub(crate) type Half = [u64; 2];

/// 256 bits with the set operations of a processor. `a - b` is the bits of `a` outside `b`.
#[derive(Clone, Copy, Debug)]
pub struct Bits<C> {
    pub wide: Wide,
    cpu: C,
}

pub trait RotationKernel: Copy {
    fn and(self, a: Wide, b: Wide) -> Wide;
    fn or(self, a: Wide, b: Wide) -> Wide;
    fn without(self, a: Wide, b: Wide) -> Wide;
    fn is_zero(self, bits: Wide) -> bool;

    /// The rotations that are one twist from any of `rotations`.
    fn neighbours(self, rotations: Wide) -> Wide;

    /// Two halves side by side.
    fn join(self, low: Half, high: Half) -> Wide;

    /// [`RotationKernel::neighbours`] for each of two halves.
    fn neighbours_of_halves(self, halves: Wide) -> Wide;

    /// The rotations in which any of `ways` is in a row.
    fn rotations_of(self, ways: [Wide; 3]) -> Wide;

    /// The number of bits set in all three vectors together.
    fn count(self, ways: [Wide; 3]) -> u32;

    /// A hint that `bits` will soon be read.
    #[inline(always)]
    fn prefetch(self, _bits: &Wide) {}

    #[inline(always)]
    fn bits(self, wide: Wide) -> Bits<Self> {
        Bits { wide, cpu: self }
    }
}

impl<C: RotationKernel> Bits<C> {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.cpu.is_zero(self.wide)
    }

    #[inline(always)]
    pub fn neighbours(self) -> Self {
        self.cpu.bits(self.cpu.neighbours(self.wide))
    }

    /// Every rotation with block 4 turned right `times` more. An odd number flips the parity.
    #[inline(always)]
    pub fn shifted(self, times: usize) -> Self {
        let lane = |index: usize| self.wide.0[(index + 4 - times) % 4];
        self.cpu.bits(Wide([lane(0), lane(1), lane(2), lane(3)]))
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $kernel:ident) => {
        impl<C: RotationKernel> $trait for Bits<C> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.cpu.bits(self.cpu.$kernel(self.wide, other.wide))
            }
        }
    };
}
operator!(BitAnd, bitand, and);
operator!(BitOr, bitor, or);
operator!(Sub, sub, without);
