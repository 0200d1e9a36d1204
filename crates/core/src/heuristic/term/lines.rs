//! Open lines: a line that holds stones of one side alone is worth a weight for their number.

use super::feature::{Feature, largest};
use crate::simd::lines::ByteWeights;
use crate::simd::{Cpu, Node};

/// Weights of any size, as two digits in base 255.
#[derive(Clone)]
pub(super) struct OpenLines {
    low: ByteWeights,
    high: Option<ByteWeights>,
}

impl Feature for OpenLines {
    fn new(weights: &[i32]) -> OpenLines {
        let high = std::array::from_fn(|index| (weights[index] + 127).div_euclid(255) as i8);
        let low = std::array::from_fn(|index| ((weights[index] + 127).rem_euclid(255) - 127) as i8);
        OpenLines {
            low: ByteWeights::new(low),
            high: (high != [0; 4]).then(|| ByteWeights::new(high)),
        }
    }

    #[inline(always)]
    fn score(&self, cpu: impl Cpu, node: &Node) -> i32 {
        match &self.high {
            Some(high) => {
                cpu.score_lines(node.counts, &self.low) + 255 * cpu.score_lines(node.counts, high)
            }
            None => cpu.score_lines(node.counts, &self.low),
        }
    }

    fn max_score(sizes: &[i64]) -> i64 {
        32 * largest(sizes)
    }

    fn label(index: usize) -> String {
        format!("open lines of {}", index + 1)
    }
}
