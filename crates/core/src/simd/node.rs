//! A board together with its line counts, kept up to date move by move.

use crate::game::lines::{LINE_COUNT, LINES};
use crate::game::{Board, Cell, Pattern, Score, Twist};
use crate::simd::Cpu;
use crate::simd::lines::{LineCounts, PerLine};

/// For each cell, a one on each line through it.
static ON_LINES: [PerLine; Cell::COUNT] = {
    let mut table = [PerLine([0; LINE_COUNT]); Cell::COUNT];
    const_for!(cell in 0..Cell::COUNT => {
        const_for!(line in 0..LINE_COUNT => {
            table[cell].0[line] = LINES[line].contains(Cell::from_index(cell)) as u8;
        });
    });
    table
};

/// What each twist adds to one side's counts, by that side's stones in the block.
static TWIST_CHANGES: [[PerLine; Pattern::COUNT]; 8] = {
    let mut table = [[PerLine([0; LINE_COUNT]); Pattern::COUNT]; 8];
    const_for!(twist in 0..8 => {
        const_for!(offset in 0..9 => {
            let from = Cell::in_block(Twist::ALL[twist].block(), offset);
            let to = Twist::ALL[twist].carry(from);
            // The patterns whose last stone is this one. A stone is on few lines, and going through
            // those alone saves seconds of compiling.
            let first = 1 << offset;
            const_for!(rest in 0..first => { table[twist][first + rest] = table[twist][rest] });
            const_for!(line in 0..LINE_COUNT => {
                let change = ON_LINES[to.index()].0[line].wrapping_sub(ON_LINES[from.index()].0[line]);
                if change != 0 {
                    const_for!(bits in first..2 * first => {
                        table[twist][bits].0[line] = table[twist][bits].0[line].wrapping_add(change);
                    });
                }
            });
        });
    });
    table
};

/// A position as the tree searches hold it.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub counts: LineCounts,
    pub board: Board,
    pub stones: u8,
    /// The mover has placed its stone and has yet to twist.
    pub twist_pending: bool,
}

impl Node {
    #[inline(always)]
    pub fn new(cpu: impl Cpu, board: Board) -> Node {
        let mut counts = [PerLine([0; LINE_COUNT]); 2];
        for (counts, stones) in counts.iter_mut().zip([board.mover, board.opponent]) {
            for cell in stones.cells() {
                *counts = cpu.add(*counts, ON_LINES[cell.index()]);
            }
        }
        let counts = LineCounts { mover: counts[0], opponent: counts[1] };
        Node { counts, board, stones: board.stone_count(), twist_pending: false }
    }

    /// The mover's stone on an empty cell, with the twist still to come.
    #[inline(always)]
    pub fn placed(&self, cpu: impl Cpu, cell: Cell) -> Node {
        Node {
            counts: LineCounts {
                mover: cpu.add(self.counts.mover, ON_LINES[cell.index()]),
                ..self.counts
            },
            board: self.board.placed(cell),
            stones: self.stones + 1,
            twist_pending: true,
        }
    }

    /// One block turned, with the same side to move.
    #[inline(always)]
    pub fn turned(&self, cpu: impl Cpu, twist: Twist) -> Node {
        let [own, other] = self.changes(twist);
        let counts = LineCounts {
            mover: cpu.add(self.counts.mover, *own),
            opponent: cpu.add(self.counts.opponent, *other),
        };
        Node { counts, board: self.board.twisted(twist), ..*self }
    }

    /// What a twist adds to the mover's counts and to the opponent's.
    #[inline(always)]
    fn changes(&self, twist: Twist) -> [&'static PerLine; 2] {
        let (table, Board { mover, opponent }) = (&TWIST_CHANGES[twist.index()], self.board);
        [
            &table[mover.pattern(twist.block()).index()],
            &table[opponent.pattern(twist.block()).index()],
        ]
    }

    /// The same stones with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Node {
        let counts = LineCounts { mover: self.counts.opponent, opponent: self.counts.mover };
        Node { counts, board: self.board.passed(), stones: self.stones, twist_pending: false }
    }

    /// The twist that ends the mover's turn.
    #[inline(always)]
    pub fn twisted(&self, cpu: impl Cpu, twist: Twist) -> Node {
        self.turned(cpu, twist).passed()
    }

    /// A key that is equal for two children of one node exactly when they are the same. It is
    /// cheaper than a full key.
    #[inline(always)]
    pub fn key_among_siblings(&self) -> u64 {
        let Board { mover, opponent } = self.board;
        match self.twist_pending {
            // A placement that wins is a child of its own, even if a twist gives the same board.
            true => !mover.packed_with_turned(opponent),
            false => opponent.packed_with_turned(mover),
        }
    }

    #[inline(always)]
    pub fn mover_has_five(&self, cpu: impl Cpu) -> bool {
        cpu.has_five(self.counts.mover)
    }

    #[inline(always)]
    pub fn opponent_has_five(&self, cpu: impl Cpu) -> bool {
        cpu.has_five(self.counts.opponent)
    }

    /// Whether the mover has a line that lacks one stone at most, as the blocks lie.
    #[inline(always)]
    pub fn mover_has_four(&self, cpu: impl Cpu) -> bool {
        cpu.has_open_four(self.counts)
    }

    /// Whether the mover can win with its next stone and twist.
    #[inline(always)]
    pub fn wins_in_one(&self, cpu: impl Cpu) -> bool {
        let mut changes = [[&ON_LINES[0]; 2]; 8];
        for twist in Twist::ALL {
            changes[twist.index()] = self.changes(twist);
        }
        cpu.has_winning_four(self.counts, &changes)
    }

    /// [`Node::wins_in_one`] as a real call, for a hot function that seldom needs it and should
    /// stay small.
    #[inline(always)]
    pub fn wins_in_one_out_of_line(self, cpu: impl Cpu) -> bool {
        cpu.enter(
            #[inline(always)]
            move || self.wins_in_one(cpu),
        )
    }

    /// The mover's score if the game is over.
    #[inline(always)]
    pub fn final_score(&self, cpu: impl Cpu) -> Option<Score> {
        if cpu.either_has_five(self.counts) {
            return Some(match (self.mover_has_five(cpu), self.opponent_has_five(cpu)) {
                (true, true) => Score::TIE,
                (true, false) => Score::win_at(self.stones),
                (false, _) => -Score::win_at(self.stones),
            });
        }
        (usize::from(self.stones) == Cell::COUNT && !self.twist_pending).then_some(Score::TIE)
    }
}
