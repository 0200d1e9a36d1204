//! How the fives on the board affect a position's value in a sweep.

use crate::simd::Cpu;
use crate::simd::rotations::{Bits, Half, Wide};

/// The rotations in which one side has five, for each set of cells that it can hold on a level.
#[derive(Default)]
pub(super) struct Fives {
    /// By outer subset: where its entries start, one for each inner subset of the right size.
    pub starts: Vec<usize>,
    pub after_twist: Vec<Half>,
    /// Only for the side that has just moved.
    pub before_twist: Vec<Half>,
}

/// The fives of one tile, by the rank of a side's inner stones.
#[derive(Clone, Copy)]
pub(super) struct TileFives<'a, C> {
    cpu: C,
    own: &'a [Half],
    placed: &'a [Half],
    other: &'a [Half],
}

/// The ranks of the last mover's stones and of the other side's, for each half of a vector.
pub(super) type Ranks = [[usize; 2]; 2];

impl<'a, C: Cpu> TileFives<'a, C> {
    /// `last` is the side that has just moved.
    #[inline(always)]
    pub fn new(cpu: C, fives: &'a [Fives; 2], outer: [usize; 2], last: usize) -> Self {
        let start = |side: usize| fives[side].starts[outer[side]];
        let own = &fives[last].after_twist[start(last)..];
        TileFives {
            cpu,
            own,
            placed: &fives[last].before_twist[start(last)..][..own.len()],
            other: &fives[1 - last].after_twist[start(1 - last)..],
        }
    }

    /// The rotations after the twist in which the last mover succeeds, given those in which a reply
    /// refutes it. In the halves that `tie_suffices` covers, it need only avoid losing.
    #[inline(always)]
    pub fn successes(
        self,
        [own, other]: Ranks,
        refuted: Bits<C>,
        tie_suffices: Bits<C>,
    ) -> Bits<C> {
        let (own, other) = (self.pair(self.own, own), self.pair(self.other, other));
        (((self.cpu.bits(Wide::FULL) - refuted) | own) - other) | (own & tie_suffices)
    }

    /// The successes with no five on the board. The other successes follow from the fives alone.
    #[inline(always)]
    pub fn quiet_successes(self, [own, other]: Ranks, refuted: Bits<C>) -> Bits<C> {
        self.cpu.bits(Wide::FULL)
            - (refuted | self.pair(self.own, own) | self.pair(self.other, other))
    }

    /// The rotations before the twist in which the last mover succeeds.
    #[inline(always)]
    pub fn before_twist(self, [own, _]: Ranks, successes: Bits<C>) -> Wide {
        self.cpu.or(self.cpu.neighbours_of_halves(successes.wide), self.pair(self.placed, own).wide)
    }

    #[inline(always)]
    fn pair(self, fives: &[Half], [low, high]: [usize; 2]) -> Bits<C> {
        self.cpu.bits(self.cpu.join(fives[low], fives[high]))
    }
}
