//! The ways to move the stones of a block: the right ones, and those that programs get by mistake.

use std::sync::LazyLock;

use pentago_core::game::{Block, Direction, Stones};

/// The cells around a block's centre, clockwise.
const RING: [usize; 8] = [0, 1, 2, 5, 8, 7, 6, 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// Steps of 45 degrees, clockwise.
    steps: u8,
    /// The block is mirrored first.
    is_mirrored: bool,
}

/// What a twist may do in place of a quarter turn, the commonest first. Each is given as for R.
const MISTAKES: [(Turn, &str); 8] = [
    (Turn::by(6), "it turns the other way, with left and right the wrong way round"),
    (
        Turn::by(1),
        "it turns the block by 45 degrees and not 90, so each stone moves one cell round and not two",
    ),
    (Turn::by(7), "it turns the block by 45 degrees and not 90, and the wrong way round as well"),
    (Turn::by(4), "it turns the block by 180 degrees and not 90"),
    (Turn::mirror(0), MIRRORS),
    (Turn::mirror(2), MIRRORS),
    (Turn::mirror(4), MIRRORS),
    (Turn::mirror(6), MIRRORS),
];
const MIRRORS: &str = "it mirrors the block, where it should turn it";

impl Turn {
    const fn by(steps: u8) -> Turn {
        Turn { steps, is_mirrored: false }
    }

    const fn mirror(steps: u8) -> Turn {
        Turn { steps, is_mirrored: true }
    }

    pub fn quarter(direction: Direction) -> Turn {
        Turn::by(2).towards(direction)
    }

    /// The wrong turns for a twist in this direction, each with what to tell its author.
    pub fn mistakes(direction: Direction) -> [(Turn, &'static str); 8] {
        MISTAKES.map(|(turn, words)| (turn.towards(direction), words))
    }

    fn towards(self, direction: Direction) -> Turn {
        if direction == Direction::Right { self } else { self.inverse() }
    }

    pub fn inverse(self) -> Turn {
        if self.is_mirrored { self } else { Turn::by((8 - self.steps) % 8) }
    }

    pub fn apply(self, stones: Stones, block: Block) -> Stones {
        static TABLES: LazyLock<[[u16; 512]; 16]> = LazyLock::new(|| {
            std::array::from_fn(|index| {
                let turn = Turn { steps: index as u8 % 8, is_mirrored: index >= 8 };
                std::array::from_fn(|pattern| turn.moved(pattern as u16))
            })
        });
        let table = &TABLES[self.steps as usize + 8 * self.is_mirrored as usize];
        let shift = 16 * block.index();
        let before = stones.bits() >> shift & 511;
        Stones::from_bits(stones.bits() ^ (before ^ table[before as usize] as u64) << shift)
    }

    /// For a block's nine bits.
    fn moved(self, pattern: u16) -> u16 {
        (0..8).fold(pattern & 1 << 4, |moved, place| {
            let target = usize::from(self.steps) + if self.is_mirrored { 8 - place } else { place };
            moved | (pattern >> RING[place] & 1) << RING[target % 8]
        })
    }
}

/// The fives that appear if `block` is left as it is, or turned rightly or wrongly. Where there
/// are none, a program whose twists are wrong still answers as if they were right.
pub fn fives_after_any_turn(stones: Stones, block: Block) -> usize {
    let turns = MISTAKES.iter().map(|mistake| mistake.0).chain([Turn::by(0), Turn::by(2)]);
    turns.filter(|turn| turn.apply(stones, block).fives() != Stones::NONE).count()
}

#[cfg(test)]
mod tests {
    use pentago_core::game::{Cell, Twist};

    use super::*;

    #[test]
    fn a_quarter_turn_is_the_games_twist_and_two_turns_of_45_degrees() {
        for (twist, cell) in Twist::ALL.into_iter().flat_map(|t| Cell::all().map(move |c| (t, c))) {
            let (stone, block) = (Stones::NONE.with(cell), twist.block());
            let eighth = Turn::by(1).towards(twist.direction());
            assert_eq!(Turn::quarter(twist.direction()).apply(stone, block), stone.twisted(twist));
            assert_eq!(eighth.apply(eighth.apply(stone, block), block), stone.twisted(twist));
        }
    }
}
