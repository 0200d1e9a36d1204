//! The open lines of the eight boards that are one twist away, all added up.

use super::feature::Feature;
use super::lines::OpenLines;
use crate::game::Twist;
use crate::simd::{Cpu, Node};

#[derive(Clone)]
pub(super) struct TwistLines(OpenLines);

impl Feature for TwistLines {
    fn new(weights: &[i32]) -> TwistLines {
        TwistLines(OpenLines::new(weights))
    }

    #[inline(always)]
    fn score(&self, cpu: impl Cpu, node: &Node) -> i32 {
        let mut total = 0;
        for twist in Twist::ALL {
            total += self.0.score(cpu, &node.turned(cpu, twist));
        }
        total
    }

    fn max_score(sizes: &[i64]) -> i64 {
        8 * OpenLines::max_score(sizes)
    }

    fn label(index: usize) -> String {
        OpenLines::label(index) + " after a twist"
    }
}
