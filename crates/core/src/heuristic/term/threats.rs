//! Threats: the first weight is added if the mover can win at once. Otherwise the second is
//! subtracted if the opponent threatens to.

use super::feature::{Feature, largest};
use crate::simd::{Cpu, Node};

#[derive(Clone)]
pub(super) struct Threats {
    win: i32,
    threat: i32,
}

impl Feature for Threats {
    /// A win in one is a certainty.
    const FIXED: Option<(usize, i64)> = Some((0, 20_000));

    fn new(weights: &[i32]) -> Threats {
        Threats { win: weights[0], threat: weights[1] }
    }

    #[inline(always)]
    fn score(&self, cpu: impl Cpu, node: &Node) -> i32 {
        if node.wins_in_one(cpu) {
            self.win
        } else if node.passed().wins_in_one(cpu) {
            -self.threat
        } else {
            0
        }
    }

    fn max_score(sizes: &[i64]) -> i64 {
        largest(sizes)
    }

    fn label(index: usize) -> String {
        ["can win at once", "is threatened"][index].to_owned()
    }
}
