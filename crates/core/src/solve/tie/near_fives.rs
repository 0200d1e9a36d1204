//! The *near fives*: the sets of five cells that are in a row, or would be after one twist.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::bits::members;
use crate::game::lines::LINES;
use crate::game::{Block, Board, Pattern, Stones, Twist};

const COUNT: usize = 156;
const WORDS: usize = COUNT.div_ceil(64);
/// What an open five adds to a side's chances, by its stones. It only orders moves.
const WEIGHTS: [u8; 6] = [1, 3, 9, 27, 60, 60];

/// A bit for each twist.
pub(super) type Twists = u8;

/// The bits of [`Twists`], and a ninth bit for no twist at all.
type Alignments = u16;
const UNTWISTED: Alignments = 1 << 8;

pub(super) struct NearFives {
    fives: Vec<Stones>,
    /// For each five, the twists that put it in a row.
    alignments: Vec<Alignments>,
    /// For each five and each bit of [`Stones`], all ones if that cell is on it.
    cells: Vec<[u8; 64]>,
    /// For each block and pattern, a bit for each five that it touches.
    touched: Vec<[[u64; WORDS]; Pattern::COUNT]>,
    /// The fives that are near after a twist, with the twists that make them so.
    after_twist: Vec<(Stones, Twists)>,
}

/// The near fives that are still open to the side to move.
pub(super) struct OpenFives {
    pub weight: u32,
    /// For each bit of [`Stones`], the weight of those through it, up to 255.
    pub weight_through: [u8; 64],
    /// The empty cells that lie on every five that lacks at most one stone.
    pub saving_cells: Stones,
    /// The twists that put any five that lacks at most one stone in a row.
    pub threats: Alignments,
}

impl NearFives {
    pub fn get() -> &'static NearFives {
        static NEAR_FIVES: LazyLock<NearFives> = LazyLock::new(NearFives::new);
        &NEAR_FIVES
    }

    fn new() -> NearFives {
        let mut fives = LINES.to_vec();
        fives.extend(LINES.iter().flat_map(|line| Twist::ALL.map(|twist| line.twisted(twist))));
        fives.sort_by_key(|five| five.bits());
        fives.dedup();
        assert_eq!(fives.len(), COUNT);
        let cells_of =
            |five: &Stones| std::array::from_fn(|bit| (five.bits() >> bit & 1) as u8 * u8::MAX);
        let touched_by = |block: Block, pattern: usize| {
            let mut touched = [0; WORDS];
            for (index, five) in fives.iter().enumerate() {
                touched[index / 64] |=
                    u64::from(five.pattern(block).index() & pattern != 0) << (index % 64);
            }
            touched
        };
        let alignments_of = |five: &Stones| {
            let aligning = Twist::ALL.into_iter().filter(|&twist| five.twisted(twist).has_five());
            aligning.fold(if five.has_five() { UNTWISTED } else { 0 }, |all, twist| {
                all | 1 << twist.index()
            })
        };
        let mut after_twist = BTreeMap::<u64, Twists>::new();
        for twist in Twist::ALL {
            for five in &fives {
                *after_twist.entry(five.twisted(twist.inverse()).bits()).or_default() |=
                    1 << twist.index();
            }
        }
        NearFives {
            alignments: fives.iter().map(alignments_of).collect(),
            cells: fives.iter().map(cells_of).collect(),
            touched: Block::ALL
                .map(|block| std::array::from_fn(|pattern| touched_by(block, pattern)))
                .to_vec(),
            after_twist: after_twist
                .into_iter()
                .map(|(five, twists)| (Stones::from_bits(five), twists))
                .collect(),
            fives,
        }
    }

    /// Calls `visit` with the index and the cells of each five that is free of `blockers`.
    #[inline(always)]
    pub fn for_each_free(&self, blockers: Stones, mut visit: impl FnMut(usize, Stones)) {
        for word in 0..WORDS {
            let mut free = u64::MAX >> (64 * (word + 1)).saturating_sub(COUNT);
            for block in Block::ALL {
                free &= !self.touched[block.index()][blockers.pattern(block).index()][word];
            }
            for bit in members(free) {
                visit(64 * word + bit, self.fives[64 * word + bit]);
            }
        }
    }

    #[inline(always)]
    pub fn open(&self, board: Board) -> OpenFives {
        let mut open = OpenFives {
            weight: 0,
            weight_through: [0; 64],
            saving_cells: board.empty(),
            threats: 0,
        };
        self.for_each_free(
            board.opponent,
            #[inline(always)]
            |index, five| {
                let stones = (five & board.mover).count();
                let weight = WEIGHTS[usize::from(stones)];
                open.weight += u32::from(weight);
                for (sum, is_on) in open.weight_through.iter_mut().zip(&self.cells[index]) {
                    *sum = sum.saturating_add(is_on & weight);
                }
                if stones >= 4 {
                    open.saving_cells = open.saving_cells & five;
                    open.threats |= self.alignments[index];
                }
            },
        );
        open
    }

    /// Whether the side to move has five, or makes five without doing so for the other side too.
    #[inline(always)]
    pub fn wins_at_once(&self, board: Board) -> bool {
        let threats = self.open(board).threats;
        threats != 0 && {
            let mut shared = 0;
            self.for_each_free(!board.opponent, |index, _| shared |= self.alignments[index]);
            threats & (UNTWISTED | !shared) != 0
        }
    }

    /// The fives that the side not to move could make in its next move, each with the twists of the
    /// side to move that would allow it.
    #[inline(always)]
    pub fn counter_threats(&self, board: Board) -> Vec<(Stones, Twists)> {
        let mut threats = Vec::new();
        for &(five, twists) in &self.after_twist {
            if (five & board.opponent).count() >= 4 && five & board.mover == Stones::NONE {
                threats.push((five, twists));
            }
        }
        threats
    }
}
