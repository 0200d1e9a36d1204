use bytemuck::cast;

use super::Portable;
use crate::game::lines::LINE_CELLS;
use crate::game::{Cell, Stones};
use crate::simd::lines::{
    ByteWeights, LineCounts, LineKernel, PerLine, TwistChanges, winning_four_by_twist,
};

const EACH_BYTE: u64 = u64::MAX / 0xff;
const EACH_NIBBLE: u64 = u64::MAX / 0xf;

/// The counts as words of eight lines each. Given bytes, the compiler would handle one line at a
/// time.
#[inline(always)]
fn words(counts: PerLine) -> [u64; 4] {
    let [a, b, c, d]: [u64; 4] = cast(counts);
    [u64::from_le(a), u64::from_le(b), u64::from_le(c), u64::from_le(d)]
}

/// Not zero if a count is five: no smaller one has both the bit for one and the bit for four.
#[inline(always)]
fn fives(counts: PerLine) -> u64 {
    let [a, b, c, d] = words(counts);
    (a & a >> 2 | b & b >> 2 | c & c >> 2 | d & d >> 2) & EACH_BYTE
}

/// For one to four stones, how many lines hold that many of `own` and none of `other`, as nibbles
/// that are yet to be added up.
#[inline(always)]
fn open_lines(own: PerLine, other: PerLine) -> [u64; 4] {
    let nibbles = |[a, b, c, d]: [u64; 4]| [a | b << 4, c | d << 4];
    let mut found = [0; 4];
    for (own, other) in nibbles(words(own)).into_iter().zip(nibbles(words(other))) {
        let open = !(other | other >> 1 | other >> 2) & EACH_NIBBLE;
        let (ones, twos, fours) = (own & open, own >> 1 & open, own >> 2 & open);
        found[0] += ones & !twos & !fours;
        found[1] += twos & !ones;
        found[2] += twos & ones;
        found[3] += fours & !ones;
    }
    found
}

/// By cell, what one more stone of the mover's adds.
fn gains(counts: LineCounts, weights: &ByteWeights) -> [i32; Cell::COUNT] {
    let mut gains = [0; Cell::COUNT];
    for (line, cells) in LINE_CELLS.iter().enumerate() {
        let gain = match (counts.mover.0[line], counts.opponent.0[line]) {
            (own, 0) => weights.growth[usize::from(own)],
            (0, other) => weights.mover[usize::from(other)],
            _ => continue,
        };
        cells.iter().for_each(|cell| gains[cell.index()] += i32::from(gain));
    }
    gains
}

impl LineKernel for Portable {
    #[inline(always)]
    fn add(self, a: PerLine, b: PerLine) -> PerLine {
        // Top bits are added apart, so that no carry reaches the next line.
        const TOPS: u64 = EACH_BYTE << 7;
        let (mut sums, others): ([u64; 4], [u64; 4]) = (cast(a), cast(b));
        for (sum, other) in sums.iter_mut().zip(others) {
            *sum = ((*sum & !TOPS) + (other & !TOPS)) ^ ((*sum ^ other) & TOPS);
        }
        cast(sums)
    }

    #[inline(always)]
    fn has_five(self, counts: PerLine) -> bool {
        fives(counts) != 0
    }

    #[inline(always)]
    fn has_open_four(self, counts: LineCounts) -> bool {
        // A line with four stones has room for only one more, so the lowest bit of the opponent's
        // count is enough.
        let mut fours = 0;
        for (own, other) in words(counts.mover).into_iter().zip(words(counts.opponent)) {
            fours |= own >> 2 & !other;
        }
        fours & EACH_BYTE != 0
    }

    #[inline(always)]
    fn either_has_five(self, counts: LineCounts) -> bool {
        fives(counts.mover) | fives(counts.opponent) != 0
    }

    #[inline(never)]
    fn has_winning_four(self, counts: LineCounts, changes: &TwistChanges) -> bool {
        winning_four_by_twist(self, counts, changes)
    }

    #[inline(always)]
    fn score_lines(self, counts: LineCounts, weights: &ByteWeights) -> i32 {
        let own = open_lines(counts.mover, counts.opponent);
        let other = open_lines(counts.opponent, counts.mover);
        let mut total = 0;
        for (index, &weight) in weights.mover[1..5].iter().enumerate() {
            // Each nibble carries two too many, which keeps it from going negative.
            let lead = own[index] + 2 * EACH_NIBBLE - other[index];
            let lead = ((lead + (lead >> 4)) & (0xf * EACH_BYTE)).wrapping_mul(EACH_BYTE) >> 56;
            total += i32::from(weight) * (lead as i32 - 2 * 16);
        }
        total
    }

    fn best_gain(self, counts: LineCounts, weights: &ByteWeights, empty: Stones) -> (i32, Cell) {
        let gains = gains(counts, weights);
        // Of equal cells, the lowest bit, as in the vector version.
        let best = empty.cells().max_by_key(|&cell| (gains[cell.index()], !Stones::bit_of(cell)));
        best.map_or((0, Cell::from_index(0)), |cell| (gains[cell.index()], cell))
    }

    fn cells_gaining(self, counts: LineCounts, weights: &ByteWeights, least: u8) -> Stones {
        let gains = gains(counts, weights);
        Cell::all().filter(|cell| gains[cell.index()] >= least.into()).collect()
    }
}
