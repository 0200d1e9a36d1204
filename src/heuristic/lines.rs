//! Open lines: a line that holds stones of one side alone is worth a weight for their number.

use super::Evaluate;
use crate::game::{Cell, Score};
use crate::simd::lines::{ByteWeights, LineCounts};
use crate::simd::{Cpu, Node};

/// Line weights that fit a byte, so that one shuffle applies them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ByteLines {
    weights: [i8; 4],
    tables: ByteWeights,
    suit_best_gain: bool,
}

impl ByteLines {
    /// `None` if a weight is beyond ±127.
    pub fn new(weights: [i32; 4]) -> Option<ByteLines> {
        weights.iter().all(|weight| weight.abs() <= 127).then(|| {
            let weights = weights.map(|weight| weight as i8);
            let tables = ByteWeights::new(weights);
            ByteLines { weights, tables, suit_best_gain: tables.suit_best_gain() }
        })
    }

    pub fn weights(&self) -> [i32; 4] {
        self.weights.map(i32::from)
    }
}

impl Evaluate for &ByteLines {
    #[inline(always)]
    fn evaluate(self, cpu: impl Cpu, node: &Node) -> Score {
        Score::new(cpu.weigh(node.counts, &self.tables))
    }

    #[inline(always)]
    fn best_placement(self, cpu: impl Cpu, node: &Node) -> Option<(Score, Cell)> {
        if !self.suit_best_gain {
            return None;
        }
        let (gain, cell) = cpu.best_gain(node.counts, &self.tables, node.board.empty());
        Some((self.evaluate(cpu, node).plus(gain), cell))
    }
}

/// Line weights of any size, as two digits in base 255.
#[derive(Clone, Copy, Debug)]
pub(super) struct WideLines {
    low: ByteWeights,
    high: Option<ByteWeights>,
}

impl WideLines {
    pub fn new(weights: [i32; 4]) -> WideLines {
        let high = weights.map(|weight| (weight + 127).div_euclid(255) as i8);
        let low = weights.map(|weight| ((weight + 127).rem_euclid(255) - 127) as i8);
        WideLines {
            low: ByteWeights::new(low),
            high: (high != [0; 4]).then(|| ByteWeights::new(high)),
        }
    }

    #[inline(always)]
    pub fn weigh(&self, cpu: impl Cpu, counts: LineCounts) -> i32 {
        match &self.high {
            Some(high) => cpu.weigh(counts, &self.low) + 255 * cpu.weigh(counts, high),
            None => cpu.weigh(counts, &self.low),
        }
    }
}
