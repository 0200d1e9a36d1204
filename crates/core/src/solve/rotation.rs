//! A rotation: one of the 256 ways to turn the four blocks.

use crate::game::{Block, Board, Cell, Direction, Twist};
use crate::simd::rotations::Wide;

/// Two bits for each block: how many times it is turned right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rotation(u8);

impl Rotation {
    pub const NONE: Rotation = Rotation(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The members of a set.
    #[inline(always)]
    pub fn each_of(mut set: Wide) -> impl Iterator<Item = Rotation> {
        let mut lane = 0;
        std::iter::from_fn(move || {
            while *set.0.get(lane)? == 0 {
                lane += 1;
            }
            let bit = set.0[lane].trailing_zeros() as u8;
            set.0[lane] &= set.0[lane] - 1;
            Some(Rotation((lane as u8) << 6 | bit))
        })
    }

    #[inline(always)]
    pub fn is_in(self, set: Wide) -> bool {
        set.0[self.index() / 64] >> (self.0 % 64) & 1 == 1
    }

    #[inline(always)]
    fn add_to(self, set: &mut Wide) {
        set.0[self.index() / 64] |= 1 << (self.0 % 64);
    }

    #[inline(always)]
    pub fn alone(self) -> Wide {
        let mut set = Wide::default();
        self.add_to(&mut set);
        set
    }

    #[inline(always)]
    fn right_turns(self, block: Block) -> u8 {
        self.0 >> (2 * block.index()) & 3
    }

    /// This rotation and then the other.
    #[inline(always)]
    fn then(self, other: Rotation) -> Rotation {
        const LOW: u8 = 0x55;
        Rotation(((self.0 & LOW) + (other.0 & LOW)) ^ ((self.0 ^ other.0) & !LOW))
    }

    #[inline(always)]
    pub fn inverse(self) -> Rotation {
        Rotation(!self.0).then(Rotation(0x55))
    }

    #[inline(always)]
    pub fn twisted(self, twist: Twist) -> Rotation {
        let right_turns = if twist.direction() == Direction::Right { 1 } else { 3 };
        self.then(Rotation(right_turns << (2 * twist.block().index())))
    }

    /// Applies this rotation after each member of a set.
    #[inline(always)]
    pub fn after_each_of(self, set: Wide) -> Wide {
        let mut moved = Wide::default();
        Rotation::each_of(set).for_each(|rotation| rotation.then(self).add_to(&mut moved));
        moved
    }

    #[inline(always)]
    pub fn board(self, board: Board) -> Board {
        self.apply(board, Board::twisted)
    }

    /// The cell that this rotation moves `cell` to.
    #[inline(always)]
    pub fn cell(self, cell: Cell) -> Cell {
        self.apply(cell, |cell, twist| twist.carry(cell))
    }

    #[inline(always)]
    fn apply<T>(self, mut thing: T, twisted: impl Fn(T, Twist) -> T) -> T {
        for block in Block::ALL {
            let [left, right] =
                [Direction::Left, Direction::Right].map(|way| Twist::new(block, way));
            thing = match self.right_turns(block) {
                0 => thing,
                1 => twisted(thing, right),
                2 => twisted(twisted(thing, right), right),
                _ => twisted(thing, left),
            };
        }
        thing
    }

    /// The key that all rotations of a board share, and the rotation that gives the board with that
    /// key.
    #[inline(always)]
    pub fn to_canonical(mut board: Board) -> (u64, Rotation) {
        let mut least = [u64::MAX; 4];
        for right_turns in 0..4 {
            let key = board.key();
            for block in Block::ALL {
                let state = key >> (15 * block.index()) & 0x7fff;
                least[block.index()] = least[block.index()].min(state << 2 | right_turns);
                board = board.twisted(Twist::new(block, Direction::Right));
            }
        }
        let (mut key, mut rotation) = (0, 0);
        for (block, least) in least.into_iter().enumerate() {
            key |= least >> 2 << (15 * block);
            rotation |= (least as u8 & 3) << (2 * block);
        }
        (key, Rotation(rotation))
    }
}

/// The one rotation that a twist of the unrotated board leads to.
pub(super) fn rotation_after(twist: Twist) -> Wide {
    Rotation::NONE.twisted(twist).alone()
}
