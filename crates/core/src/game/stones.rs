//! The bitboard. Each block has a 16-bit lane and uses its low nine bits, so a block's stones
//! index a table directly:
//!
//! ```text
//!  0  1  2 | 16 17 18
//!  3  4  5 | 19 20 21
//!  6  7  8 | 22 23 24
//! ---------+---------
//! 32 33 34 | 48 49 50
//! 35 36 37 | 51 52 53
//! 38 39 40 | 54 55 56
//! ```

use std::ops::{BitAnd, BitOr, Not};

use super::lines::{LINE_COUNT, LINES};
use super::{Block, Cell, Direction, Twist};
use crate::bits;

/// One colour's stones in one block: nine bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(u16);

impl Pattern {
    pub const COUNT: usize = 512;

    #[inline]
    pub const fn from_index(index: usize) -> Pattern {
        Pattern(index as u16)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Pattern::COUNT
    }

    #[inline(always)]
    pub const fn turned(self, direction: Direction) -> Pattern {
        Pattern(TURNED[direction as usize][self.index()])
    }

    /// The pattern with each stone moved from offset `i` to `targets[i]`.
    pub(super) const fn permuted(self, targets: &[usize; 9]) -> Pattern {
        let mut bits = 0;
        let mut offset = 0;
        while offset < 9 {
            bits |= (self.0 >> offset & 1) << targets[offset];
            offset += 1;
        }
        Pattern(bits)
    }
}

static TURNED: [[u16; Pattern::COUNT]; 2] =
    [turn_table(Direction::Left), turn_table(Direction::Right)];

const fn turn_table(direction: Direction) -> [u16; Pattern::COUNT] {
    let mut targets = [0; 9];
    const_for!(offset in 0..9 => { targets[offset] = direction.carry(offset) });
    let mut table = [0; Pattern::COUNT];
    const_for!(bits in 0..Pattern::COUNT => {
        table[bits] = Pattern::from_index(bits).permuted(&targets).0;
    });
    table
}

/// A pattern's bits four apart, which lets four blocks interleave into the natural order.
static SPREAD: [u64; Pattern::COUNT] = {
    let mut table = [0; Pattern::COUNT];
    const_for!(bits in 1..Pattern::COUNT => { table[bits] = table[bits / 2] << 4 | bits as u64 & 1 });
    table
};

/// By a block's stones, the lines that lack none in that block, a bit each.
static UNBROKEN_LINES: [[u32; Pattern::COUNT]; 4] = {
    let mut table = [[0; Pattern::COUNT]; 4];
    const_for!(block in 0..4 => {
        let mut through = [0; 9];
        const_for!(line in 0..LINE_COUNT => {
            let cells = LINES[line].pattern(Block::ALL[block]).0 as u32;
            const_for!(offset in 0..9 => { through[offset] |= (cells >> offset & 1) << line });
        });
        let full = Pattern::COUNT - 1;
        table[block][full] = u32::MAX;
        const_for!(empty in 1..Pattern::COUNT => {
            let (first, others) = (empty.trailing_zeros() as usize, empty & (empty - 1));
            table[block][full - empty] = table[block][full - others] & !through[first];
        });
    });
    table
};

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stones(u64);

impl Stones {
    pub const NONE: Stones = Stones(0);
    pub const ALL: Stones = Stones(0x01ff_01ff_01ff_01ff);

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Bits that stand for no cell are dropped.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Stones {
        Stones(bits & Stones::ALL.0)
    }

    #[inline(always)]
    pub const fn with(self, cell: Cell) -> Stones {
        Stones(self.0 | 1 << Stones::bit_of(cell))
    }

    #[inline(always)]
    pub const fn without(self, cell: Cell) -> Stones {
        Stones(self.0 & !(1 << Stones::bit_of(cell)))
    }

    #[inline(always)]
    pub const fn bit_of(cell: Cell) -> usize {
        cell.block().index() * 16 + cell.offset()
    }

    #[inline(always)]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> Stones::bit_of(cell) & 1 == 1
    }

    #[inline]
    pub fn contains_all(self, other: Stones) -> bool {
        self & other == other
    }

    /// Packs two sets into one word, which tells apart boards whose `others` differ only by twists.
    /// The last edge and corner of each block of `others` are left out: a twist keeps the number of
    /// stones on edges and on corners, so the rest imply them.
    #[inline(always)]
    pub const fn packed_with_turned(self, others: Stones) -> u64 {
        self.0 | (others.0 & 0x007f_007f_007f_007f) << 9
    }

    #[inline(always)]
    pub const fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    #[inline(always)]
    pub const fn pattern(self, block: Block) -> Pattern {
        Pattern((self.0 >> (16 * block.index())) as u16)
    }

    #[inline(always)]
    pub const fn twisted(self, twist: Twist) -> Stones {
        let before = self.pattern(twist.block());
        let change = before.0 ^ before.turned(twist.direction()).0;
        Stones(self.0 ^ (change as u64) << (16 * twist.block().index()))
    }

    /// The lines that are complete, a bit each.
    pub fn complete_lines(self) -> u32 {
        let unbroken =
            |index: usize| UNBROKEN_LINES[index][self.pattern(Block::ALL[index]).index()];
        unbroken(0) & unbroken(1) & unbroken(2) & unbroken(3)
    }

    /// The cells of every complete line.
    pub fn fives(self) -> Stones {
        bits::members(self.complete_lines().into())
            .fold(Stones::NONE, |cells, line| cells | LINES[line])
    }

    pub fn has_five(self) -> bool {
        self.complete_lines() != 0
    }

    /// The cells in the natural order.
    #[inline(always)]
    pub fn cells(self) -> Cells {
        let spread = |index: usize| SPREAD[self.pattern(Block::ALL[index]).index()] << index;
        Cells(spread(0) | spread(1) | spread(2) | spread(3))
    }
}

/// Yields cells in the natural order.
#[derive(Clone)]
pub struct Cells(u64);

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.0 == 0 {
            return None;
        }
        let cell = Cell::from_index(self.0.trailing_zeros() as usize);
        self.0 &= self.0 - 1;
        Some(cell)
    }
}

impl FromIterator<Cell> for Stones {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Stones {
        cells.into_iter().fold(Stones::NONE, Stones::with)
    }
}

impl BitOr for Stones {
    type Output = Stones;

    #[inline]
    fn bitor(self, other: Stones) -> Stones {
        Stones(self.0 | other.0)
    }
}

impl BitAnd for Stones {
    type Output = Stones;

    #[inline]
    fn bitand(self, other: Stones) -> Stones {
        Stones(self.0 & other.0)
    }
}

impl Not for Stones {
    type Output = Stones;

    #[inline]
    fn not(self) -> Stones {
        Stones(self.0 ^ Stones::ALL.0)
    }
}
