//! The open lines of the eight boards that are one twist away, all added up.

use super::feature::Weigh;
use super::lines::OpenLines;
use crate::game::Twist;
use crate::simd::{Cpu, Node};

#[derive(Clone)]
pub(super) struct TwistLines(OpenLines);

impl Weigh for TwistLines {
    fn new(weights: &[i32]) -> TwistLines {
        TwistLines(OpenLines::new(weights))
    }

    #[inline(always)]
    fn weigh(&self, cpu: impl Cpu, node: &Node) -> i32 {
        let mut total = 0;
        for twist in Twist::ALL {
            total += self.0.weigh(cpu, &node.turned(cpu, twist));
        }
        total
    }

    fn reach(sizes: &[i64]) -> i64 {
        8 * OpenLines::reach(sizes)
    }

    fn label(index: usize) -> String {
        OpenLines::label(index) + " after a twist"
    }
}
