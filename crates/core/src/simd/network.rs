//! The hidden layer of a network.
//!
//! Each filter has a unit for each of the eight symmetries. Those of symmetries `s` and `s + 4` lie
//! side by side, so that one instruction squares both and adds them.

use bytemuck::{Pod, Zeroable};

/// Hidden units for each of the eight symmetries.
pub(crate) const FILTERS: usize = 32;
/// What 1.0 is in the hidden layer's fixed-point numbers.
pub(crate) const ONE: i16 = 96;
/// Output weights within this keep the sum in 32 bits.
pub(crate) const OUTPUT_LIMIT: i16 = i16::MAX / ONE;

/// A number for each filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Filters(pub [i16; FILTERS]);

/// The units of two symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct UnitPairs(pub [[i16; 2]; FILTERS]);

pub(crate) type Hidden = [UnitPairs; 4];

/// What one block adds to the hidden units, were it the top left block.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Embedding(pub [[[i8; 2]; FILTERS]; 4]);

/// Up to nine boards that differ in their first block alone.
pub struct Siblings<'a> {
    pub bias: &'a UnitPairs,
    pub firsts: &'a [&'a Embedding],
    pub others: [&'a Embedding; 3],
}

pub trait NetworkKernel: Copy {
    /// Adds block `b` to the hidden units: `hidden[s]` gets `embedding[s ^ b]`.
    fn accumulate(self, hidden: Hidden, embedding: &Embedding, block: usize) -> Hidden;

    /// `Σ output × clamp(hidden, 0, ONE)²`.
    fn activate(self, hidden: Hidden, output: &Filters) -> i32;

    /// Sets `sums[i]` to [`Self::activate`] of the board with `firsts[i]` as its first block.
    #[inline(always)]
    fn activate_each(self, boards: &Siblings, output: &Filters, sums: &mut [i32; 9]) {
        let mut shared = [*boards.bias; 4];
        for block in 1..4 {
            shared = self.accumulate(shared, boards.others[block - 1], block);
        }
        for (sum, first) in sums.iter_mut().zip(boards.firsts) {
            *sum = self.activate(self.accumulate(shared, first, 0), output);
        }
    }
}
