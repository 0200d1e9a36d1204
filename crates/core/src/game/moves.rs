use std::fmt::{self, Write};

use super::{Block, Cell};

/// The way that a block turns, as the board is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `L`, counter-clockwise.
    Left,
    /// `R`, clockwise.
    Right,
}

/// A quarter turn of one block, written `1R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Twist(u8);

impl Twist {
    /// The eight twists in the natural order: `1L 1R 2L 2R 3L 3R 4L 4R`.
    pub const ALL: [Twist; 8] =
        [Twist(0), Twist(1), Twist(2), Twist(3), Twist(4), Twist(5), Twist(6), Twist(7)];

    /// The twist that turns `block` in `direction`.
    #[inline]
    pub const fn new(block: Block, direction: Direction) -> Twist {
        Twist(block.index() as u8 * 2 + direction as u8)
    }

    /// The block that turns.
    #[inline]
    pub const fn block(self) -> Block {
        Block::ALL[self.index() / 2]
    }

    /// The way that it turns.
    #[inline]
    pub const fn direction(self) -> Direction {
        if self.0 & 1 == 0 { Direction::Left } else { Direction::Right }
    }

    /// The twist that undoes this one.
    #[inline]
    pub const fn inverse(self) -> Twist {
        Twist(self.0 ^ 1)
    }

    #[inline]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    /// Where this twist carries a stone on `cell`.
    #[inline(always)]
    pub(crate) const fn carry(self, cell: Cell) -> Cell {
        CARRIED[self.index()][cell.index()]
    }
}

static CARRIED: [[Cell; Cell::COUNT]; 8] = {
    let mut table = [[Cell::from_index(0); Cell::COUNT]; 8];
    const_for!(twist in 0..8 => {
        const_for!(index in 0..Cell::COUNT => {
            let cell = Cell::from_index(index);
            let turned = Cell::in_block(cell.block(), Twist::ALL[twist].direction().carry(cell.offset()));
            table[twist][index] = if cell.block().index() == twist / 2 { turned } else { cell };
        });
    });
    table
};

impl Direction {
    /// Where a turn carries the stone at `offset` (0 to 8) in its block.
    pub(super) const fn carry(self, offset: usize) -> usize {
        let (row, column) = (offset / 3, offset % 3);
        match self {
            Direction::Left => (2 - column) * 3 + row,
            Direction::Right => column * 3 + (2 - row),
        }
    }
}

impl fmt::Display for Twist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["1L", "1R", "2L", "2R", "3L", "3R", "4L", "4R"][self.index()])
    }
}

/// A placement and the twist after it, written `3/8 1R`.
///
/// ```
/// # use pentago_core as pentago;
/// let mv: pentago::Move = "3/8, 1r".parse()?;
/// assert_eq!(mv.to_string(), "3/8 1R");
/// # Ok::<(), pentago::ParseMoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// Where the stone goes.
    pub cell: Cell,
    /// `None` for a placement that wins, which ends the game before any twist.
    pub twist: Option<Twist>,
}

impl Move {
    /// Where the stone lies once the move is made.
    #[doc(hidden)]
    pub fn landing(self) -> Cell {
        self.twist.map_or(self.cell, |twist| twist.carry(self.cell))
    }

    #[inline]
    #[doc(hidden)]
    pub const fn new(cell: Cell, twist: Twist) -> Move {
        Move { cell, twist: Some(twist) }
    }

    #[inline]
    #[doc(hidden)]
    pub const fn placement(cell: Cell) -> Move {
        Move { cell, twist: None }
    }

    /// The move as one word, `3/8-1R`, for the engine protocol.
    #[doc(hidden)]
    pub fn token(self) -> String {
        self.to_string().replace(' ', "-")
    }

    /// The moves joined by `;`, as in CSV files.
    #[doc(hidden)]
    pub fn join(moves: &[Move]) -> String {
        let mut text = String::with_capacity(7 * moves.len());
        for mv in moves {
            text.extend((!text.is_empty()).then_some(';'));
            let _ = write!(text, "{mv}");
        }
        text
    }

    /// The moves joined by `; `, for use in a sentence.
    #[doc(hidden)]
    pub fn join_for_text(moves: &[Move]) -> String {
        Move::join(moves).replace(';', "; ")
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell.fmt(f)?;
        self.twist.map_or(Ok(()), |twist| f.write_char(' ').and_then(|()| twist.fmt(f)))
    }
}
