//! Having the move is worth a weight.

use super::feature::{Feature, largest};
use crate::simd::{Cpu, Node};

#[derive(Clone)]
pub(super) struct Tempo(i32);

impl Feature for Tempo {
    fn new(weights: &[i32]) -> Tempo {
        Tempo(weights[0])
    }

    #[inline(always)]
    fn score(&self, _: impl Cpu, _: &Node) -> i32 {
        self.0
    }

    fn max_score(sizes: &[i64]) -> i64 {
        largest(sizes)
    }

    fn label(_: usize) -> String {
        "has the move".to_owned()
    }
}
