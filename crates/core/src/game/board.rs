use super::{Block, Cell, Move, Pattern, Stones, Twist};

/// The stones as a search sees them: the mover's and the opponent's, whatever their colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub mover: Stones,
    pub opponent: Stones,
}

/// A pattern's bits read as digits in base three.
pub(super) static TERNARY: [u16; Pattern::COUNT] = {
    let mut table = [0; Pattern::COUNT];
    const_for!(bits in 1..Pattern::COUNT => { table[bits] = table[bits / 2] * 3 + bits as u16 % 2 });
    table
};

impl Board {
    /// The ways to fill one block with two colours: 3⁹, which fits in 15 bits.
    pub const BLOCK_STATES: usize = 19_683;

    #[inline(always)]
    pub fn empty(self) -> Stones {
        !(self.mover | self.opponent)
    }

    #[inline(always)]
    pub fn stone_count(self) -> u8 {
        (self.mover | self.opponent).count()
    }

    #[inline(always)]
    pub fn placed(self, cell: Cell) -> Board {
        Board { mover: self.mover.with(cell), ..self }
    }

    #[inline(always)]
    pub fn twisted(self, twist: Twist) -> Board {
        Board { mover: self.mover.twisted(twist), opponent: self.opponent.twisted(twist) }
    }

    /// The same stones with the other side to move.
    #[inline(always)]
    pub fn passed(self) -> Board {
        Board { mover: self.opponent, opponent: self.mover }
    }

    /// The board after a move, with the other side to move. The move is not checked.
    #[inline(always)]
    pub fn after(self, mv: Move) -> Board {
        let placed = self.placed(mv.cell);
        mv.twist.map_or(placed, |twist| placed.twisted(twist)).passed()
    }

    /// The whole board in 60 bits, 15 for each block. Different boards have different keys.
    #[inline(always)]
    pub fn key(self) -> u64 {
        let mut key = 0;
        for block in Block::ALL {
            let digits = TERNARY[self.mover.pattern(block).index()]
                + 2 * TERNARY[self.opponent.pattern(block).index()];
            key |= u64::from(digits) << (15 * block.index());
        }
        key
    }
}
