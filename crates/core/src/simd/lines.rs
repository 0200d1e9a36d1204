//! The 32 lines in one vector, a byte each.

use bytemuck::{Pod, Zeroable};

use crate::game::lines::LINE_COUNT;
use crate::game::{Cell, Stones};

/// A byte for each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct PerLine(pub [u8; LINE_COUNT]);

/// How many stones each side has on each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineCounts {
    pub mover: PerLine,
    pub opponent: PerLine,
}

/// What a line is worth by its number of stones, when the other side has none on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteWeights {
    pub(super) mover: [i8; 16],
    pub(super) opponent: [i8; 16],
    /// What one more stone adds to a line of the mover's.
    pub(super) growth: [i8; 16],
    /// What a line is worth, and what one more stone of the mover's adds, by
    /// `mover + 6 × opponent`.
    #[cfg(target_arch = "aarch64")]
    pub(super) by_both_counts: [[i8; 32]; 2],
}

impl ByteWeights {
    /// From the weights of one to four stones, each within ±127.
    pub const fn new(weights: [i8; 4]) -> ByteWeights {
        let [mut mover, mut opponent, mut growth] = [[0; 16]; 3];
        const_for!(stones in 1..5 => {
            mover[stones] = weights[stones - 1];
            opponent[stones] = -weights[stones - 1];
            growth[stones - 1] = mover[stones].wrapping_sub(mover[stones - 1]);
        });
        ByteWeights {
            mover,
            opponent,
            growth,
            #[cfg(target_arch = "aarch64")]
            by_both_counts: {
                let [mut worth, mut gain] = [[0; 32]; 2];
                const_for!(stones in 0..5 => {
                    (worth[6 * stones], gain[6 * stones]) = (opponent[stones], mover[stones]);
                    (worth[stones], gain[stones]) = (mover[stones], growth[stones]);
                });
                [worth, gain]
            },
        }
    }

    /// Whether [`LineKernel::best_gain`] can use these weights: the gain on the seven lines
    /// through a cell must be neither negative nor too much for a byte.
    pub fn supports_best_gain(&self) -> bool {
        self.mover[..5].is_sorted() && self.mover[4] <= 36
    }
}

/// What each twist adds to the mover's counts and to the opponent's.
pub(crate) type TwistChanges<'a> = [[&'a PerLine; 2]; 8];

pub trait LineKernel: Copy {
    /// Adds byte by byte. It wraps, so that a byte can hold a negative change.
    fn add(self, a: PerLine, b: PerLine) -> PerLine;

    fn has_five(self, counts: PerLine) -> bool;

    /// Whether the mover has four or five on a line on which the opponent has none.
    fn has_open_four(self, counts: LineCounts) -> bool;

    fn either_has_five(self, counts: LineCounts) -> bool;

    /// Whether the mover has an open four as the blocks lie, or after a twist that leaves the
    /// opponent without five.
    #[inline(always)]
    fn has_winning_four(self, counts: LineCounts, changes: &TwistChanges) -> bool {
        winning_four_by_twist(self, counts, changes)
    }

    /// The weights of the mover's open lines less those of the opponent's.
    fn score_lines(self, counts: LineCounts, weights: &ByteWeights) -> i32;

    /// The most that one stone of the mover's on an `empty` cell adds to
    /// [`LineKernel::score_lines`], and a cell where it does. No such stone may make five.
    fn best_gain(self, counts: LineCounts, weights: &ByteWeights, empty: Stones) -> (i32, Cell);

    /// The cells on which such a stone would add `least` or more, which is at most 254.
    fn cells_gaining(self, counts: LineCounts, weights: &ByteWeights, least: u8) -> Stones;
}

/// [`LineKernel::has_winning_four`], one twist at a time.
#[inline(always)]
pub(super) fn winning_four_by_twist(
    cpu: impl LineKernel,
    counts: LineCounts,
    changes: &TwistChanges,
) -> bool {
    let mut wins = cpu.has_open_four(counts);
    for &[own, other] in changes {
        let (mover, opponent) = (cpu.add(counts.mover, *own), cpu.add(counts.opponent, *other));
        wins |= cpu.has_open_four(LineCounts { mover, opponent }) && !cpu.has_five(opponent);
    }
    wins
}
