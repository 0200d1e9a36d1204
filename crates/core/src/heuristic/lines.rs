//! The fastest heuristic: the `lines` term alone, with small weights.

use super::Evaluate;
use crate::game::lines::LINE_COUNT;
use crate::game::{Cell, Score, Stones};
use crate::simd::lines::ByteWeights;
use crate::simd::{Cpu, Node};

/// Line weights that fit a byte, so that one shuffle applies them.
#[derive(Clone, Copy, Debug)]
pub struct ByteLines {
    weights: [i8; 4],
    tables: ByteWeights,
    supports_best_gain: bool,
    /// Every score is a multiple of this.
    pub unit: i32,
}

impl ByteLines {
    /// No score lies further from zero.
    pub const LIMIT: i32 = 127 * LINE_COUNT as i32;

    /// `None` if a weight is beyond ±127.
    pub fn new(weights: [i32; 4]) -> Option<ByteLines> {
        weights.iter().all(|weight| weight.abs() <= 127).then(|| {
            let divides_all = |unit: &i32| weights.iter().all(|weight| weight % unit == 0);
            let unit = (1..=127).rfind(divides_all).unwrap_or(1);
            let weights = weights.map(|weight| weight as i8);
            let tables = ByteWeights::new(weights);
            ByteLines { weights, tables, supports_best_gain: tables.supports_best_gain(), unit }
        })
    }

    /// The most that one stone of the mover's on one of `cells` adds, and that cell. It needs
    /// [`Evaluate::has_fast_placements`].
    #[inline(always)]
    pub fn best_gain(&self, cpu: impl Cpu, node: &Node, cells: Stones) -> (i32, Cell) {
        cpu.best_gain(node.counts, &self.tables, cells)
    }

    pub fn weights(&self) -> [i32; 4] {
        self.weights.map(i32::from)
    }
}

impl Evaluate for ByteLines {
    const IS_CHEAP: bool = true;

    #[inline(always)]
    fn evaluate(self, cpu: impl Cpu, node: &Node) -> Score {
        Score::new(cpu.score_lines(node.counts, &self.tables))
    }

    #[inline(always)]
    fn has_fast_placements(self) -> bool {
        self.supports_best_gain
    }

    #[inline(always)]
    fn best_placement(self, cpu: impl Cpu, node: &Node, cells: Stones) -> Option<(Score, Cell)> {
        if !self.supports_best_gain {
            return None;
        }
        let (gain, cell) = self.best_gain(cpu, node, cells);
        Some((self.evaluate(cpu, node) + gain, cell))
    }

    #[inline(always)]
    fn placements_above(self, cpu: impl Cpu, node: &Node, score: Score) -> Stones {
        let needed = score.points() + 1 - self.evaluate(cpu, node).points();
        node.board.empty()
            & cpu.cells_gaining(node.counts, &self.tables, needed.clamp(0, 254) as u8)
    }
}
