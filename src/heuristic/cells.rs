//! Cell weights: each stone is worth what its cell is.

use crate::game::{Block, Board, Cell, Pattern, Symmetry};

/// The sum of the weights under each pattern of each block.
#[derive(Clone, Debug)]
pub(super) struct CellWeights(Box<[[i32; Pattern::COUNT]; 4]>);

/// `weights` are by rows from the top.
fn weight_of(weights: &[i32], cell: Cell) -> i32 {
    weights[cell.row() * 6 + cell.column()]
}

pub(super) fn is_symmetric(weights: &[i32]) -> bool {
    let agrees = |cell| {
        Symmetry::ALL
            .iter()
            .all(|symmetry| weight_of(weights, symmetry.cell(cell)) == weight_of(weights, cell))
    };
    Cell::all().all(agrees)
}

impl CellWeights {
    pub fn new(weights: &[i32]) -> CellWeights {
        let sum = |block: Block, bits: usize| {
            let offsets = (0..9).filter(|offset| bits >> offset & 1 == 1);
            offsets.map(|offset| weight_of(weights, Cell::in_block(block, offset))).sum()
        };
        CellWeights(Box::new(Block::ALL.map(|block| std::array::from_fn(|bits| sum(block, bits)))))
    }

    #[inline(always)]
    pub fn weigh(&self, board: Board) -> i32 {
        let mut total = 0;
        for (block, sums) in Block::ALL.into_iter().zip(self.0.iter()) {
            total += sums[board.mover.pattern(block).index()]
                - sums[board.opponent.pattern(block).index()];
        }
        total
    }
}
