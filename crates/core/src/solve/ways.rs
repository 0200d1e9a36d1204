//! Sets of rotations and sets of ways, as laid out in [`crate::simd::rotations`].

use std::ops::{BitAnd, BitOr, Sub};
use std::sync::LazyLock;

use crate::game::lines::LINE_CELLS;
use crate::game::{Cell, Direction, Stones, Twist};
use crate::simd::Cpu;
use crate::simd::rotations::{Bits, Wide};

/// A set of the 256 ways to turn the blocks.
pub(super) type Rotations<C> = Bits<C>;

/// The set that holds only the position as it stands, with no block turned.
pub(super) const UNROTATED: Wide = Wide([1, 0, 0, 0]);

/// The rotations that take an even and an odd number of twists.
pub(super) const BY_PARITY: [Wide; 2] = {
    let (even, odd) = (0x5a5a_a5a5_5a5a_a5a5, 0xa5a5_5a5a_a5a5_5a5a);
    [Wide([even, odd, even, odd]), Wide([odd, even, odd, even])]
};

/// A set of the 704 ways to make five.
#[derive(Clone, Copy)]
pub(super) struct Ways<C>([Bits<C>; 3], C);

impl<C: Cpu> Ways<C> {
    #[inline(always)]
    pub fn none(cpu: C) -> Ways<C> {
        Ways([cpu.bits(Wide::default()); 3], cpu)
    }

    /// For each cell, the ways that need it.
    pub fn through_each_cell(cpu: C) -> [Ways<C>; Cell::COUNT] {
        THROUGH.map(|vectors| Ways(vectors.map(|wide| cpu.bits(wide)), cpu))
    }

    /// The ways that need any of `cells`.
    #[inline(always)]
    pub fn touching(cpu: C, cells: Stones, through: &[Ways<C>; Cell::COUNT]) -> Ways<C> {
        let mut ways = Ways::none(cpu);
        for cell in cells.cells() {
            ways = ways | through[cell.index()];
        }
        ways
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.0[0] | self.0[1] | self.0[2]).is_empty()
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.1.count(self.wides())
    }

    /// The rotations in which one of these ways is in a row.
    #[inline(always)]
    pub fn rotations(self) -> Rotations<C> {
        self.1.bits(self.1.rotations_of(self.wides()))
    }

    #[inline(always)]
    fn wides(self) -> [Wide; 3] {
        [self.0[0].wide, self.0[1].wide, self.0[2].wide]
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl<C: Cpu> $trait for Ways<C> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c], [x, y, z]) = (self.0, other.0);
                Ways([a.$method(x), b.$method(y), c.$method(z)], self.1)
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(Sub, sub);

/// The first bit of each line that crosses these blocks (by index).
fn slots(blocks: &[usize]) -> Vec<usize> {
    let pair = |lane: usize| [0, 16, 32, 48, 256, 272].map(|bit| 64 * lane + bit).to_vec();
    let diagonal = |lane: usize| vec![288 + 64 * lane, 304 + 64 * lane];
    let triple = |lane: usize| vec![512 + 64 * lane];
    match blocks {
        [0, 1] => pair(0),
        [0, 2] => pair(1),
        [1, 3] => pair(2),
        [2, 3] => pair(3),
        [0, 3] => diagonal(0),
        [1, 2] => diagonal(1),
        [0, 1, 2] => triple(0),
        [0, 2, 3] => triple(1),
        [1, 2, 3] => triple(2),
        _ => triple(3),
    }
}

static THROUGH: LazyLock<[[Wide; 3]; Cell::COUNT]> = LazyLock::new(|| {
    let mut through = [[Wide::default(); 3]; Cell::COUNT];
    let mut taken = Vec::new();
    for line in LINE_CELLS {
        let crosses = |block: &usize| line.iter().any(|cell| cell.block().index() == *block);
        let blocks: Vec<usize> = (0..4).filter(crosses).collect();
        let free = slots(&blocks).into_iter().find(|slot| !taken.contains(slot));
        let first_bit = free.expect("the layout has a slot for every line");
        taken.push(first_bit);
        for way in 0..1 << (2 * blocks.len()) {
            for cell in line {
                let place =
                    blocks.iter().take_while(|&&block| block < cell.block().index()).count();
                let undo = Twist::new(cell.block(), Direction::Left);
                let source = (0..way >> (2 * place) & 3).fold(cell, |cell, _| undo.carry(cell));
                let bit = first_bit + way;
                through[source.index()][bit / 256].0[bit / 64 % 4] |= 1 << (bit % 64);
            }
        }
    }
    through
});
