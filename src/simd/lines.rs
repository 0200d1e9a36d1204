//! The 32 lines in one vector, a byte each.

use bytemuck::{Pod, Zeroable};

use crate::game::lines::LINE_COUNT;
use crate::game::{Cell, Stones};

/// A byte for each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct PerLine(pub [u8; LINE_COUNT]);

/// How many stones each side has on each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineCounts {
    pub mover: PerLine,
    pub opponent: PerLine,
}

/// What a line is worth by its number of stones, when the other side has none on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ByteWeights {
    pub(super) mover: [i8; 16],
    pub(super) opponent: [i8; 16],
    /// What one more stone adds to a line of the mover's.
    pub(super) growth: [i8; 16],
}

impl ByteWeights {
    /// From the weights of one to four stones, each within ±127.
    pub const fn new(weights: [i8; 4]) -> ByteWeights {
        let mut tables = ByteWeights { mover: [0; 16], opponent: [0; 16], growth: [0; 16] };
        const_for!(stones in 1..5 => {
            tables.mover[stones] = weights[stones - 1];
            tables.opponent[stones] = -weights[stones - 1];
            tables.growth[stones - 1] = tables.mover[stones].wrapping_sub(tables.mover[stones - 1]);
        });
        tables
    }

    /// Whether [`LineKernel::best_gain`] can use these weights: the gain on the seven lines
    /// through a cell must be neither negative nor too much for a byte.
    pub fn suit_best_gain(&self) -> bool {
        self.mover[..5].is_sorted() && self.mover[4] <= 36
    }
}

pub(crate) trait LineKernel: Copy {
    /// Wrapping, so that a byte can hold a negative change.
    fn add(self, a: PerLine, b: PerLine) -> PerLine;

    /// A bit for each line on which the count is at least `least`.
    fn at_least(self, counts: PerLine, least: u8) -> u32;

    fn either_has_five(self, counts: LineCounts) -> bool;

    /// The weights of the mover's open lines less those of the opponent's.
    fn weigh(self, counts: LineCounts, weights: &ByteWeights) -> i32;

    /// The most that one stone of the mover's on an `empty` cell adds to [`LineKernel::weigh`],
    /// and a cell where it does. No such stone may make five.
    fn best_gain(self, counts: LineCounts, weights: &ByteWeights, empty: Stones) -> (i32, Cell);

    /// The cells on which such a stone would add `least` or more, which is at most 254.
    fn gains_of(self, counts: LineCounts, weights: &ByteWeights, least: u8) -> Stones;
}
