//! Terms that see one twist ahead.

use super::lines::WideLines;
use crate::game::Twist;
use crate::simd::{Cpu, Node};

/// The open lines of the eight boards that are one twist away, all added up.
#[inline(always)]
pub(super) fn weigh_lines(weights: &WideLines, cpu: impl Cpu, node: &Node) -> i32 {
    let mut total = 0;
    for twist in Twist::ALL {
        total += weights.weigh(cpu, node.turned(cpu, twist).counts);
    }
    total
}

/// The first weight if the mover can win at once; otherwise less the second if the opponent
/// threatens to.
#[inline(always)]
pub(super) fn weigh_threats(weights: &[i32; 2], cpu: impl Cpu, node: &Node) -> i32 {
    if node.wins_in_one(cpu) {
        weights[0]
    } else if node.passed().wins_in_one(cpu) {
        -weights[1]
    } else {
        0
    }
}
