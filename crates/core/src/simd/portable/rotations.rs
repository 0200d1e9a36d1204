use super::Portable;
use crate::simd::rotations::{Half, RotationKernel, Wide};

/// `array::from_fn` would leave a call for each lane.
#[inline(always)]
fn by_lane(lane: impl Fn(usize) -> u64) -> Wide {
    Wide([lane(0), lane(1), lane(2), lane(3)])
}

/// The rotations that are one twist of block 1, 2 or 3 from any of those in one lane.
#[inline(always)]
fn neighbours_by_three_blocks(bits: u64) -> u64 {
    // Both neighbours of an even rotation are the odd ones, and the other way round.
    let along = |stride: u32, first: u64| {
        let folded = bits | bits >> (2 * stride);
        let swapped = (folded & first) << stride | folded >> stride & first;
        swapped | swapped << (2 * stride)
    };
    along(1, 0x1111_1111_1111_1111)
        | along(4, 0x000f_000f_000f_000f)
        | bits.rotate_left(16)
        | bits.rotate_right(16)
}

impl RotationKernel for Portable {
    #[inline(always)]
    fn and(self, a: Wide, b: Wide) -> Wide {
        by_lane(|lane| a.0[lane] & b.0[lane])
    }

    #[inline(always)]
    fn or(self, a: Wide, b: Wide) -> Wide {
        by_lane(|lane| a.0[lane] | b.0[lane])
    }

    #[inline(always)]
    fn without(self, a: Wide, b: Wide) -> Wide {
        by_lane(|lane| a.0[lane] & !b.0[lane])
    }

    #[inline(always)]
    fn is_zero(self, bits: Wide) -> bool {
        bits.0[0] | bits.0[1] | bits.0[2] | bits.0[3] == 0
    }

    #[inline(never)]
    fn neighbours(self, rotations: Wide) -> Wide {
        let lane = |lane: usize| rotations.0[lane % 4];
        by_lane(
            #[inline(always)]
            |d| neighbours_by_three_blocks(lane(d)) | lane(d + 1) | lane(d + 3),
        )
    }

    #[inline(always)]
    fn join(self, [a, b]: Half, [c, d]: Half) -> Wide {
        Wide([a, b, c, d])
    }

    #[inline(always)]
    fn neighbours_of_halves(self, Wide(lanes): Wide) -> Wide {
        by_lane(
            #[inline(always)]
            |i| neighbours_by_three_blocks(lanes[i]) | lanes[i] | lanes[i ^ 1],
        )
    }

    #[inline(never)]
    fn rotations_of(self, [first, second, triples]: [Wide; 3]) -> Wide {
        const EACH_WORD: u64 = 0x0001_0001_0001_0001;
        let fold = |words: u64| (words | words >> 16) & 0xffff;
        let pair =
            |lane: usize| fold(first.0[lane] | first.0[lane] >> 32 | second.0[lane] & 0xffff_ffff);
        let diagonal = |lane: usize| fold(second.0[lane] >> 32);
        let nibbles_to_words = |nibbles: u64| {
            let bytes = (nibbles | nibbles << 24) & 0x0000_00ff_0000_00ff;
            (bytes | bytes << 12) & (0xf * EACH_WORD)
        };
        let bits_to_nibbles = |bits: u64| {
            let pairs = (bits | bits << 6) & (0x0303 * EACH_WORD);
            (pairs | pairs << 3) & (0x1111 * EACH_WORD)
        };
        by_lane(
            #[inline(always)]
            |d| {
                let word = |lane: usize| triples.0[lane] >> (16 * d) & 0xffff;
                let nibble = |word: u64| word >> (4 * d) & 0xf;
                let by_a = nibbles_to_words(pair(1) | word(1)) | (nibble(diagonal(0)) * EACH_WORD);
                let by_b = nibbles_to_words(diagonal(1) | word(2)) | (nibble(pair(2)) * EACH_WORD);
                let by_c = nibbles_to_words(bits_to_nibbles(nibble(pair(3))));
                ((pair(0) | word(3)) * EACH_WORD)
                    | triples.0[0]
                    | (by_a * 0x1111)
                    | (bits_to_nibbles(by_b) * 0xf)
                    | (by_c * 0xffff)
            },
        )
    }

    #[inline(never)]
    fn count(self, ways: [Wide; 3]) -> u32 {
        ways.iter().flat_map(|wide| wide.0).map(u64::count_ones).sum()
    }
}
