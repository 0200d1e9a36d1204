//! The yardstick: the `minimax` crate's iterative search on a straightforward bitboard Pentago,
//! with the `lines` heuristic.

use std::sync::LazyLock;

use minimax::{Evaluation, Evaluator, Game, IterativeOptions, IterativeSearch, Winner};
use pentago::{Block, Cell, Move, Position, Twist};

/// The size of the table that `pvs` has by default.
const TABLE_BYTES: usize = 32 << 20;

/// Sixteen bits for each block, of which nine are used.
fn bit(cell: Cell) -> u64 {
    1 << (16 * (cell.row() / 3 * 2 + cell.column() / 3) + cell.row() % 3 * 3 + cell.column() % 3)
}

struct Tables {
    lines: [u64; 32],
    /// Each pattern of a block after a turn to the left and to the right.
    turned: [[u16; 512]; 2],
    cells: Vec<(Cell, u64)>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let line = |start: Cell, (down, right): (usize, isize)| {
        (0..5)
            .map(|step| {
                Cell::at(
                    start.row() + step * down,
                    start.column().checked_add_signed(step as isize * right)?,
                )
                .map(bit)
            })
            .sum::<Option<u64>>()
    };
    let lines: Vec<u64> = Cell::all()
        .flat_map(|start| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| line(start, way)))
        .flatten()
        .collect();
    let turn = |targets: [usize; 9]| {
        std::array::from_fn(|bits| {
            (0..9).map(|from| (bits as u16 >> from & 1) << targets[from]).sum()
        })
    };
    Tables {
        lines: lines.try_into().expect("there are 32 lines"),
        turned: [turn([6, 3, 0, 7, 4, 1, 8, 5, 2]), turn([2, 5, 8, 1, 4, 7, 0, 3, 6])],
        cells: Cell::all().map(|cell| (cell, bit(cell))).collect(),
    }
});

fn has_five(stones: u64) -> bool {
    TABLES.lines.iter().any(|&line| line & !stones == 0)
}

#[derive(Clone, Copy)]
pub struct State {
    mover: u64,
    opponent: u64,
}

impl From<&Position> for State {
    fn from(position: &Position) -> State {
        let stones =
            |color| Cell::all().filter(|&cell| position.stone(cell) == Some(color)).map(bit).sum();
        State { mover: stones(position.side_to_move()), opponent: stones(!position.side_to_move()) }
    }
}

/// The cell's place in the natural order, and the twist's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ply(u8, u8);

impl From<Ply> for Move {
    fn from(Ply(cell, twist): Ply) -> Move {
        Move {
            cell: TABLES.cells[usize::from(cell)].0,
            twist: Twist::ALL.get(usize::from(twist)).copied(),
        }
    }
}

const NO_TWIST: u8 = 2 * Block::ALL.len() as u8;

pub struct Pentago;

impl Game for Pentago {
    type S = State;
    type M = Ply;

    fn generate_moves(state: &State, moves: &mut Vec<Ply>) -> Option<Winner> {
        // Above the leaves, this is how the crate learns that the game is over.
        if let Some(winner) = Self::get_winner(state) {
            return Some(winner);
        }
        for (index, &(_, bit)) in (0..)
            .zip(&TABLES.cells)
            .filter(|(_, (_, bit))| (state.mover | state.opponent) & bit == 0)
        {
            if has_five(state.mover | bit) {
                moves.push(Ply(index, NO_TWIST));
            } else {
                moves.extend((0..NO_TWIST).map(|twist| Ply(index, twist)));
            }
        }
        None
    }

    fn apply(state: &mut State, Ply(cell, twist): Ply) -> Option<State> {
        let (turned, shift) = (&TABLES.turned[usize::from(twist % 2)], 16 * (twist / 2 % 4));
        let turn = |stones: u64| match twist {
            NO_TWIST => stones,
            _ => {
                stones & !(511 << shift)
                    | u64::from(turned[(stones >> shift & 511) as usize]) << shift
            }
        };
        Some(State {
            mover: turn(state.opponent),
            opponent: turn(state.mover | TABLES.cells[usize::from(cell)].1),
        })
    }

    fn get_winner(state: &State) -> Option<Winner> {
        match (has_five(state.mover), has_five(state.opponent)) {
            (true, true) => Some(Winner::Draw),
            (true, false) => Some(Winner::PlayerToMove),
            (false, true) => Some(Winner::PlayerJustMoved),
            (false, false) => {
                ((state.mover | state.opponent).count_ones() == 36).then_some(Winner::Draw)
            }
        }
    }

    fn zobrist_hash(state: &State) -> u64 {
        let mix = |bits: u64| {
            let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            bits ^ bits >> 31
        };
        mix(mix(state.mover.wrapping_add(1)) ^ state.opponent)
    }
}

pub struct Lines;

impl Evaluator for Lines {
    type G = Pentago;

    fn evaluate(&self, state: &State) -> Evaluation {
        let worth =
            |own: u64, other: u64| if own != 0 && other == 0 { 1 << own.count_ones() } else { 0 };
        TABLES
            .lines
            .iter()
            .map(|line| (state.mover & line, state.opponent & line))
            .map(|(own, other)| worth(own, other) - worth(other, own))
            .sum()
    }
}

/// The crate's search with its default options and an empty table.
pub fn search() -> IterativeSearch<Lines> {
    IterativeSearch::new(Lines, IterativeOptions::new().with_table_byte_size(TABLE_BYTES))
}
