//! The 32 lines in one vector, a byte each.

use bytemuck::{Pod, Zeroable, cast};

use super::Portable;
use crate::game::lines::{LINE_CELLS, LINE_COUNT};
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
    mover: [i8; 16],
    opponent: [i8; 16],
    /// What one more stone adds to a line of the mover's.
    growth: [i8; 16],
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
}

const EACH_BYTE: u64 = u64::MAX / 0xff;
const EACH_NIBBLE: u64 = u64::MAX / 0xf;

/// The portable kernels take eight lines at a time. Given bytes, the compiler takes one.
#[inline(always)]
fn words(counts: PerLine) -> [u64; 4] {
    cast::<_, [u64; 4]>(counts).map(u64::from_le)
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
    fn at_least(self, counts: PerLine, least: u8) -> u32 {
        // Carry each answer into its byte's top bit, then gather those.
        let mut lines = 0;
        for (index, word) in words(counts).into_iter().enumerate() {
            let tops = (word + EACH_BYTE * u64::from(128 - least)) >> 7 & EACH_BYTE;
            lines |= ((tops.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32) << (8 * index);
        }
        lines
    }

    #[inline(always)]
    fn either_has_five(self, counts: LineCounts) -> bool {
        // No smaller count has both the bit for one and the bit for four.
        let mut fives = 0;
        for (own, other) in words(counts.mover).into_iter().zip(words(counts.opponent)) {
            fives |= own & own >> 2 | other & other >> 2;
        }
        fives & EACH_BYTE != 0
    }

    #[inline(always)]
    fn weigh(self, counts: LineCounts, weights: &ByteWeights) -> i32 {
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
        let mut gains = [0; 256];
        for (line, cells) in LINE_CELLS.iter().enumerate() {
            let gain = match (counts.mover.0[line], counts.opponent.0[line]) {
                (own, 0) => weights.growth[usize::from(own)],
                (0, other) => weights.mover[usize::from(other)],
                _ => continue,
            };
            cells.iter().for_each(|cell| gains[cell.index()] += i32::from(gain));
        }
        // Of equal cells, the lowest bit, as in the vector version.
        let best = empty.cells().max_by_key(|&cell| (gains[cell.index()], !Stones::bit_of(cell)));
        best.map_or((0, Cell::from_index(0)), |cell| (gains[cell.index()], cell))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::*;
    use crate::game::lines::LINES;
    use crate::game::{Block, Pattern};
    use crate::simd::Avx2;

    /// For each half of the lines, four shuffles that fetch the lines through each cell. Cells lie
    /// as in [`Stones`], a byte for a bit; an index with its top bit set fetches zero.
    static LINES_THROUGH: [[[[u8; 32]; 2]; 4]; 2] = {
        let mut shuffles = [[[[0x80; 32]; 2]; 4]; 2];
        const_for!(index in 0..Cell::COUNT => {
            let (cell, mut found) = (Cell::from_index(index), [0; 2]);
            const_for!(line in 0..LINE_COUNT => {
                if LINES[line].contains(cell) {
                    let (half, bit) = (line / 16, Stones::bit_of(cell));
                    shuffles[half][found[half]][bit / 32][bit % 32] = (line % 16) as u8;
                    found[half] += 1;
                }
            });
        });
        shuffles
    };

    /// A byte of ones for each bit of a pattern.
    static BYTE_MASKS: [[u8; 16]; Pattern::COUNT] = {
        let mut masks = [[0; 16]; Pattern::COUNT];
        const_for!(bits in 0..Pattern::COUNT => {
            const_for!(offset in 0..9 => { masks[bits][offset] = (bits >> offset & 1) as u8 * 255 });
        });
        masks
    };

    /// Looks up `own` on the lines where `other` is zero, and gives zero elsewhere.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn on_open_lines(table: &[i8; 16], own: PerLine, other: PerLine) -> __m256i {
        // A negative index fetches zero.
        let index = _mm256_sub_epi8(cast(own), _mm256_slli_epi16(cast(other), 3));
        let table = _mm256_broadcastsi128_si256(cast(*table));
        _mm256_shuffle_epi8(table, index)
    }

    impl LineKernel for Avx2 {
        #[inline(always)]
        fn add(self, a: PerLine, b: PerLine) -> PerLine {
            // SAFETY: `self` proves AVX2.
            cast(unsafe { _mm256_add_epi8(cast(a), cast(b)) })
        }

        #[inline(always)]
        fn at_least(self, counts: PerLine, least: u8) -> u32 {
            // SAFETY: `self` proves AVX2.
            unsafe {
                let reached = _mm256_cmpgt_epi8(cast(counts), _mm256_set1_epi8(least as i8 - 1));
                _mm256_movemask_epi8(reached) as u32
            }
        }

        #[inline(always)]
        fn either_has_five(self, counts: LineCounts) -> bool {
            // SAFETY: `self` proves AVX2.
            let larger = unsafe { _mm256_max_epu8(cast(counts.mover), cast(counts.opponent)) };
            self.at_least(cast(larger), 5) != 0
        }

        #[inline(always)]
        fn weigh(self, counts: LineCounts, weights: &ByteWeights) -> i32 {
            // SAFETY: `self` proves AVX2.
            unsafe {
                let own = on_open_lines(&weights.mover, counts.mover, counts.opponent);
                let other = on_open_lines(&weights.opponent, counts.opponent, counts.mover);
                // The byte sum is unsigned, so each byte carries 128 too much.
                let biased = _mm256_xor_si256(_mm256_or_si256(own, other), _mm256_set1_epi8(-128));
                let sums = _mm256_sad_epu8(biased, _mm256_setzero_si256());
                let sums =
                    _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
                _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums))) - 128 * 32
            }
        }

        #[inline(always)]
        fn best_gain(
            self,
            counts: LineCounts,
            weights: &ByteWeights,
            empty: Stones,
        ) -> (i32, Cell) {
            // SAFETY: `self` proves AVX2.
            unsafe {
                let grown = on_open_lines(&weights.growth, counts.mover, counts.opponent);
                let blocked = on_open_lines(&weights.mover, counts.opponent, counts.mover);
                let by_line = _mm256_or_si256(grown, blocked);
                let halves = [
                    _mm256_permute4x64_epi64(by_line, 0x44),
                    _mm256_permute4x64_epi64(by_line, 0xee),
                ];
                // Start from one, so that an empty cell that gains nothing beats a full one.
                let mut by_cell = [_mm256_set1_epi8(1); 2];
                for (blocks, gains) in by_cell.iter_mut().enumerate() {
                    for (half, shuffles) in halves.into_iter().zip(&LINES_THROUGH) {
                        for shuffle in shuffles {
                            *gains = _mm256_add_epi8(
                                *gains,
                                _mm256_shuffle_epi8(half, cast(shuffle[blocks])),
                            );
                        }
                    }
                    let left = BYTE_MASKS[empty.pattern(Block::ALL[2 * blocks]).index()];
                    let right = BYTE_MASKS[empty.pattern(Block::ALL[2 * blocks + 1]).index()];
                    *gains = _mm256_and_si256(*gains, _mm256_set_m128i(cast(right), cast(left)));
                }
                let most = _mm256_max_epu8(by_cell[0], by_cell[1]);
                let most =
                    _mm_max_epu8(_mm256_castsi256_si128(most), _mm256_extracti128_si256(most, 1));
                // The only horizontal instruction finds a minimum, of 16-bit lanes.
                let flipped = _mm_xor_si128(most, _mm_set1_epi8(-1));
                let flipped = _mm_minpos_epu16(_mm_min_epu8(flipped, _mm_srli_epi16(flipped, 8)));
                let most = !(_mm_cvtsi128_si32(flipped) as u8);
                let top = _mm256_movemask_epi8(_mm256_cmpeq_epi8(
                    by_cell[0],
                    _mm256_set1_epi8(most as i8),
                ));
                let bottom = _mm256_movemask_epi8(_mm256_cmpeq_epi8(
                    by_cell[1],
                    _mm256_set1_epi8(most as i8),
                ));
                let bit = (u64::from(top as u32) | u64::from(bottom as u32) << 32).trailing_zeros()
                    as usize;
                (i32::from(most) - 1, Cell::in_block(Block::ALL[bit / 16 % 4], bit % 16))
            }
        }
    }
}
