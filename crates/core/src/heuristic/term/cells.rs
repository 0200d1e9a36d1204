//! Cell weights: each stone is worth what its cell is.

use super::feature::Feature;
use crate::game::{Block, Cell, Pattern};
use crate::simd::{Cpu, Node};

/// The sum of the weights under each pattern of each block.
#[derive(Clone)]
pub(super) struct CellWeights(Box<[[i32; Pattern::COUNT]; 4]>);

impl Feature for CellWeights {
    fn new(weights: &[i32]) -> CellWeights {
        let sum = |block: Block, bits: usize| {
            let offsets = (0..9).filter(|offset| bits >> offset & 1 == 1);
            let cells = offsets.map(|offset| Cell::in_block(block, offset));
            cells.map(|cell| weights[cell.row() * 6 + cell.column()]).sum()
        };
        let mut sums = Box::new([[0; Pattern::COUNT]; 4]);
        for (index, slot) in sums.as_flattened_mut().iter_mut().enumerate() {
            *slot = sum(Block::ALL[index / Pattern::COUNT], index % Pattern::COUNT);
        }
        CellWeights(sums)
    }

    #[inline(always)]
    fn score(&self, _: impl Cpu, node: &Node) -> i32 {
        let mut total = 0;
        for (block, sums) in Block::ALL.into_iter().zip(self.0.iter()) {
            total += sums[node.board.mover.pattern(block).index()]
                - sums[node.board.opponent.pattern(block).index()];
        }
        total
    }

    fn max_score(sizes: &[i64]) -> i64 {
        sizes.iter().sum()
    }

    fn label(index: usize) -> String {
        format!("cell {}", Cell::on_grid(index / 6, index % 6))
    }
}
