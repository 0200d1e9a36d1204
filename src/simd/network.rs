//! The hidden layer of the learned heuristic.

use bytemuck::{Pod, Zeroable};

/// Hidden units for each of the eight symmetries.
pub(crate) const FILTERS: usize = 32;
/// What 1.0 is in the hidden layer's fixed-point numbers.
pub(crate) const ONE: i16 = 96;
/// Output weights within this keep the products in 16 bits and the sum in 32.
pub(crate) const OUTPUT_LIMIT: i16 = i16::MAX / ONE;

/// A number for each filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Filters(pub [i16; FILTERS]);

/// What one block adds to the hidden units of each symmetry, were it the top left block.
pub(crate) type Embedding = [Filters; 8];

pub(crate) trait NetworkKernel: Copy {
    /// Adds block `b` to the hidden units: those of symmetry `s` get `embedding[s ^ b]`.
    fn accumulate(self, hidden: Embedding, embedding: &Embedding, block: usize) -> Embedding;

    /// `Σ output × clamp(hidden, 0, ONE)²`.
    fn activate(self, hidden: Embedding, output: &Filters) -> i32;
}
