use super::board::TERNARY;
use super::{Block, Board, Cell, Pattern, Twist};

/// One of the eight symmetries of the square. Bit 0 mirrors left and right, bit 1 mirrors top and
/// bottom, and bit 2 then swaps rows with columns. So symmetry `n` carries block index `n` to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

/// Each pattern's eight images, in base three.
static IMAGES: [[u16; 8]; Pattern::COUNT] = {
    let mut table = [[0; 8]; Pattern::COUNT];
    const_for!(symmetry in 0..8 => {
        let mut targets = [0; 9];
        const_for!(offset in 0..9 => {
            targets[offset] = Symmetry::ALL[symmetry].offset(offset);
        });
        const_for!(bits in 0..Pattern::COUNT => {
            table[bits][symmetry] = TERNARY[Pattern::from_index(bits).permuted(&targets).index()];
        });
    });
    table
};

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry(0);
    pub const QUARTER_TURN: Symmetry = Symmetry(6);
    pub const ALL: [Symmetry; 8] = {
        let mut all = [Symmetry(0); 8];
        const_for!(index in 0..8 => { all[index] = Symmetry(index as u8) });
        all
    };

    #[inline]
    const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    /// The image of a row-major index on a square grid of the given size.
    const fn on_grid(self, index: usize, size: usize) -> usize {
        let (row, column) = (index / size, index % size);
        let column = if self.0 & 1 == 0 { column } else { size - 1 - column };
        let row = if self.0 & 2 == 0 { row } else { size - 1 - row };
        if self.0 & 4 == 0 { row * size + column } else { column * size + row }
    }

    #[inline]
    const fn offset(self, offset: usize) -> usize {
        self.on_grid(offset, 3)
    }

    pub const fn inverse(self) -> Symmetry {
        // Only the two quarter turns are not their own inverses.
        match self.0 {
            5 => Symmetry(6),
            6 => Symmetry(5),
            _ => self,
        }
    }

    #[inline]
    pub const fn block(self, block: Block) -> Block {
        Block::ALL[self.on_grid(block.index(), 2)]
    }

    #[inline]
    pub const fn cell(self, cell: Cell) -> Cell {
        Cell::in_block(self.block(cell.block()), self.offset(cell.offset()))
    }

    /// The image of a board. It goes cell by cell, so a search uses the tables below.
    pub fn board(self, board: Board) -> Board {
        let image = |stones: super::Stones| stones.cells().map(|cell| self.cell(cell)).collect();
        Board { mover: image(board.mover), opponent: image(board.opponent) }
    }

    pub fn twist(self, twist: Twist) -> Twist {
        let moved = Twist::new(self.block(twist.block()), twist.direction());
        let is_mirror = self.0.count_ones() % 2 == 1;
        if is_mirror { moved.inverse() } else { moved }
    }

    /// What one block looks like under this symmetry, as a number below [`Board::BLOCK_STATES`].
    #[inline(always)]
    pub fn block_state(self, mover: Pattern, opponent: Pattern) -> usize {
        let image = |pattern: Pattern| usize::from(IMAGES[pattern.index()][self.index()]);
        image(mover) + 2 * image(opponent)
    }

    /// The [`Board::key`] of the board's image.
    #[inline(always)]
    fn key(self, board: Board) -> u64 {
        let mut key = 0;
        for block in Block::ALL {
            let state = self.block_state(board.mover.pattern(block), board.opponent.pattern(block));
            key |= (state as u64) << (15 * self.block(block).index());
        }
        key
    }
}

impl Board {
    /// Whether the board is its own image under some symmetry.
    #[inline(always)]
    pub fn is_symmetric(self) -> bool {
        // Looking at one block first settles nearly every board.
        let state = |symmetry: Symmetry, block: Block| {
            symmetry.block_state(self.mover.pattern(block), self.opponent.pattern(block))
        };
        let first = Block::ALL[0];
        Symmetry::ALL[1..].iter().any(|&symmetry| {
            state(symmetry, first) == state(Symmetry::IDENTITY, symmetry.block(first))
                && symmetry.key(self) == self.key()
        })
    }

    /// The one key that all eight images of this board share, and the symmetry that leads to it.
    #[inline(always)]
    pub fn canonical_key(self) -> (u64, Symmetry) {
        let mut least = u64::MAX;
        for symmetry in Symmetry::ALL {
            least = least.min(symmetry.key(self) << 3 | u64::from(symmetry.0));
        }
        (least >> 3, Symmetry(least as u8 & 7))
    }
}
