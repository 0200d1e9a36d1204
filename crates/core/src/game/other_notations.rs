//! The notations of other programs.

use super::{Cell, Color, Diagram, Move, ParsePositionError, Twist};

/// A notation in which the same text could be meant another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    OpenSpiel,
    /// OpenSpiel's letters, with the row and the column swapped.
    Pentagod,
    OpenSpielNumbers,
    PerfectPentago,
}

impl Notation {
    /// Which reading is taken.
    pub fn assumption(self) -> &'static str {
        match self {
            Notation::OpenSpiel => {
                "read as OpenSpiel's moves: a column a-f, then a row 1-6 (pentagod swaps the two)"
            }
            Notation::Pentagod => "read as pentagod's moves: a row a-f, then a column 1-6",
            Notation::OpenSpielNumbers => "read as OpenSpiel's action numbers",
            Notation::PerfectPentago => {
                "read as perfect-pentago.net's board numbers, where black moves first"
            }
        }
    }

    /// What pentagod means by the letters that OpenSpiel writes for a move.
    pub fn as_pentagod_means(mv: Move) -> Move {
        Move { cell: Cell::on_grid(mv.cell.column(), mv.cell.row()), ..mv }
    }
}

/// OpenSpiel counts the blocks clockwise. This turns its twists into ours, and ours into its.
const OPEN_SPIEL_TWISTS: [usize; 8] = [0, 1, 2, 3, 6, 7, 4, 5];

#[inline]
fn open_spiel_move(row: usize, column: usize, twist: usize) -> Option<Move> {
    Some(Move::new(Cell::at(row, column)?, Twist::ALL[*OPEN_SPIEL_TWISTS.get(twist)?]))
}

#[doc(hidden)]
impl Move {
    /// OpenSpiel numbers the moves from 0: eight twists for each cell, row by row.
    pub const ACTIONS: usize = 288;

    #[inline]
    pub fn from_action(action: usize) -> Option<Move> {
        open_spiel_move(action / 48, action / 8 % 6, action % 8)
    }

    /// A placement without a twist has the first number of its cell.
    #[inline]
    pub fn action(self) -> usize {
        let twist = OPEN_SPIEL_TWISTS[self.twist.map_or(0, Twist::index)];
        self.cell.row() * 48 + self.cell.column() * 8 + twist
    }
}

/// A move such as `c6s`: the column, the row, and a letter from `s` for the twist.
pub(super) fn open_spiel_word(word: &str) -> Option<Move> {
    let [column, row, twist] = *word.as_bytes() else { return None };
    let from = |first: u8, byte: u8| usize::from(byte.to_ascii_lowercase().wrapping_sub(first));
    open_spiel_move(from(b'1', row), from(b'a', column), from(b's', twist))
}

/// A game or a board that is written in numbers alone.
pub enum NumericGame {
    Actions(Vec<Move>),
    /// The last is the board itself, and any others are its history. Never empty.
    Boards(Vec<Diagram>),
}

impl NumericGame {
    /// `None` if the text is not numbers. Several small ones are taken for OpenSpiel's.
    pub fn parse(text: &str) -> Option<Result<NumericGame, ParsePositionError>> {
        let (is_address, text) = match text.split_once('#') {
            Some((site, rest)) if site.is_empty() || site.contains("perfect-pentago") => {
                (true, rest)
            }
            _ => (false, text),
        };
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']');
        let words = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty()));
        let number = |word: &&str| word.strip_suffix('m').unwrap_or(word).parse::<u64>().ok();
        let numbers: Vec<u64> = words.iter().map(number).collect::<Option<_>>()?;
        let is_midway = words.last()?.ends_with('m');
        let are_small = numbers.iter().all(|&number| number < Move::ACTIONS as u64);
        if numbers.len() > 1 && are_small && !is_address && !text.contains('m') {
            let moves = numbers.iter().map(|&number| Move::from_action(number as usize));
            return Some(Ok(NumericGame::Actions(moves.collect::<Option<_>>()?)));
        }
        let boards = numbers.into_iter().map(numbered_board).collect::<Result<Vec<_>, _>>();
        Some(boards.and_then(|boards| {
            let last = boards[boards.len() - 1];
            match is_midway && !last.white.has_five() && !last.black.has_five() {
                true => Err(ParsePositionError::PendingTwist),
                false => Ok(NumericGame::Boards(boards)),
            }
        }))
    }
}

/// Each block is 16 bits that hold nine digits in base three. Blocks and digits both run up the
/// columns, from the bottom left.
fn numbered_board(number: u64) -> Result<Diagram, ParsePositionError> {
    let block = |index: usize| (number >> (16 * index)) & 0xffff;
    if (0..4).any(|index| block(index) >= 3_u64.pow(9)) {
        return Err(ParsePositionError::Number(number));
    }
    Ok(Diagram::from_fn(|cell| {
        let (x, y) = (cell.column(), 5 - cell.row());
        let digit = block(2 * (x / 3) + y / 3) / 3_u64.pow((3 * (x % 3) + y % 3) as u32) % 3;
        [None, Some(Color::Black), Some(Color::White)][digit as usize]
    }))
}
