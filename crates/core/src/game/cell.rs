use std::fmt::{self, Write};

/// One of the four 3×3 blocks, numbered 1 and 2 along the top, 3 and 4 along the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u8);

impl Block {
    /// Blocks 1 to 4.
    pub const ALL: [Block; 4] = [Block(0), Block(1), Block(2), Block(3)];

    /// The block with this number, if it is 1 to 4.
    pub fn new(number: u8) -> Option<Block> {
        (1..=4).contains(&number).then(|| Block(number - 1))
    }

    #[inline]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        (self.0 & 3) as usize
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(char::from(b'1' + self.0))
    }
}

/// One of the 36 cells, written `BLOCK/POSITION`. Cells sort in the natural order:
/// `1/1, 2/1, 3/1, 4/1, 1/2, …`.
///
/// ```
/// # use pentago_core as pentago;
/// let cell = pentago::Cell::at(5, 1).unwrap();
/// assert_eq!(cell.to_string(), "3/8");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u8);

impl Cell {
    #[doc(hidden)]
    pub const COUNT: usize = 36;

    /// The cell at a position of a block, if the position is 1 to 9.
    pub fn new(block: Block, position: u8) -> Option<Cell> {
        (1..=9).contains(&position).then(|| Cell::in_block(block, usize::from(position) - 1))
    }

    /// The cell in a row from the top and a column from the left, if both are 0 to 5.
    pub fn at(row: usize, column: usize) -> Option<Cell> {
        (row < 6 && column < 6).then(|| Cell::on_grid(row, column))
    }

    /// All cells, in the natural order.
    #[inline]
    pub fn all() -> impl Iterator<Item = Cell> {
        (0..Cell::COUNT).map(Cell::from_index)
    }

    /// The block that holds this cell.
    #[inline]
    pub const fn block(self) -> Block {
        Block(self.0 & 3)
    }

    /// The row, 0 to 5 from the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.block().index() / 2 * 3 + self.offset() / 3
    }

    /// The column, 0 to 5 from the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.block().index() % 2 * 3 + self.offset() % 3
    }

    #[inline]
    #[doc(hidden)]
    pub const fn on_grid(row: usize, column: usize) -> Cell {
        Cell::in_block(Block::ALL[row / 3 * 2 + column / 3], row % 3 * 3 + column % 3)
    }

    #[inline]
    #[doc(hidden)]
    pub const fn in_block(block: Block, offset: usize) -> Cell {
        Cell::from_index(offset * 4 + block.index())
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Cell {
        Cell(index as u8)
    }

    /// The place in the natural order, 0 to 35.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The position in the block, counted from 0.
    #[inline]
    #[doc(hidden)]
    pub const fn offset(self) -> usize {
        self.index() / 4
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.block().fmt(f)?;
        f.write_char('/')?;
        f.write_char(char::from(b'1' + self.offset() as u8))
    }
}
