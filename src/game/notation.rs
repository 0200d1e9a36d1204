//! Reading moves and positions as people write them.

use std::str::FromStr;

use super::{Block, Board, Cell, Color, Direction, Move, Position, Stones, Twist};

/// Why a text is not a [`Move`] or a [`Twist`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// The text does not have the shape of a move.
    #[error("a move is BLOCK/POSITION and then a twist, as in 3/8 1R")]
    Shape,
    /// The twist does not have the shape of one.
    #[error("a twist is a block and then L or R, as in 1R")]
    Twist,
    /// The block is not 1 to 4.
    #[error("there is no block {0}: blocks are 1 to 4")]
    Block(char),
    /// The position is not 1 to 9.
    #[error("there is no position {0}: positions are 1 to 9")]
    Position(char),
}

fn significant_characters(text: &str) -> Vec<char> {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase()).collect()
}

fn digit(character: char) -> Option<u8> {
    character.to_digit(10).map(|digit| digit as u8)
}

fn block(character: char) -> Result<Block, ParseMoveError> {
    digit(character).and_then(Block::new).ok_or(ParseMoveError::Block(character))
}

fn twist(characters: &[char]) -> Result<Twist, ParseMoveError> {
    match *characters {
        [number @ '0'..='9', 'L'] => Ok(Twist::new(block(number)?, Direction::Left)),
        [number @ '0'..='9', 'R'] => Ok(Twist::new(block(number)?, Direction::Right)),
        _ => Err(ParseMoveError::Twist),
    }
}

impl FromStr for Twist {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Twist, ParseMoveError> {
        twist(&significant_characters(text))
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        let characters = significant_characters(text);
        let [number @ '0'..='9', '/', position @ '0'..='9', ref rest @ ..] = *characters else {
            return Err(ParseMoveError::Shape);
        };
        let block = block(number)?;
        let cell = digit(position)
            .and_then(|position| Cell::new(block, position))
            .ok_or(ParseMoveError::Position(position))?;
        match rest {
            [] => Ok(Move::placement(cell)),
            [',' | '-', rest @ ..] | rest => Ok(Move::new(cell, twist(rest)?)),
        }
    }
}

/// Why a text is not a [`Position`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// A character is no cell.
    #[error("{0:?} is not a cell: write w, b, or . for an empty one")]
    Character(char),
    /// There are not 36 cells.
    #[error("a position has 36 cells and then the side to move, but this has {0} cells")]
    CellCount(usize),
    /// A row (from 1) has this many cells instead of six.
    #[error("row {0} has {1} cells instead of 6")]
    RowLength(usize, usize),
    /// White's and black's stones cannot come from taking turns.
    #[error("{0} white and {1} black stones cannot come from taking turns")]
    StoneCounts(u8, u8),
    /// The side to move has the extra stone.
    #[error("{} cannot be on move: it has one stone more than the other side", .0.name())]
    WrongSide(Color),
    /// The stone counts are equal and no side is given.
    #[error("the stone counts are equal, so add the side to move: w or b")]
    MissingSide,
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Position, ParsePositionError> {
        let (cells, side) = cells_and_side(text)?;
        let stones = |color| -> Stones {
            let owned = |cell: &Cell| cells[cell.row() * 6 + cell.column()] == Some(color);
            Cell::all().filter(owned).collect()
        };
        Position::from_stones(stones(Color::White), stones(Color::Black), side)
    }
}

impl Position {
    fn from_stones(
        white: Stones,
        black: Stones,
        side: Option<Color>,
    ) -> Result<Position, ParsePositionError> {
        let board = Board { mover: white, opponent: black };
        let with_side =
            |side| Position::new(if side == Color::White { board } else { board.passed() }, side);
        let due = match i32::from(white.count()) - i32::from(black.count()) {
            0 => None,
            1 => Some(Color::Black),
            -1 => Some(Color::White),
            _ => return Err(ParsePositionError::StoneCounts(white.count(), black.count())),
        };
        match (side, due) {
            (Some(side), Some(due)) if side != due => Err(ParsePositionError::WrongSide(side)),
            (Some(side), _) | (None, Some(side)) => Ok(with_side(side)),
            // Nobody moves in a finished game, so the side makes no difference.
            (None, None) => Some(with_side(Color::White))
                .filter(|position| position.outcome().is_some())
                .ok_or(ParsePositionError::MissingSide),
        }
    }
}

type RowCells = Vec<Option<Color>>;

fn cells_and_side(text: &str) -> Result<(RowCells, Option<Color>), ParsePositionError> {
    let text = text.to_lowercase().replace("to move", "");
    let lines = text.split(['/', '\n']).filter(|line| !line.contains("block"));
    let text = lines.collect::<Vec<_>>().join("\n");
    let (text, side) = split_off_side(text.trim());
    let mut rows = text.lines().map(parse_row).collect::<Result<Vec<_>, _>>()?;
    rows.retain(|row| !row.is_empty());
    if rows.len() == 6
        && let Some(index) = rows.iter().position(|row| row.len() != 6)
    {
        return Err(ParsePositionError::RowLength(index + 1, rows[index].len()));
    }
    let cells = rows.concat();
    if cells.len() != Cell::COUNT {
        return Err(ParsePositionError::CellCount(cells.len()));
    }
    Ok((cells, side))
}

/// Takes a final `w` or `b` as the side to move, unless it is the last of 36 cells.
fn split_off_side(text: &str) -> (&str, Option<Color>) {
    for color in Color::BOTH {
        if let Some(rest) = text.strip_suffix(color.name()) {
            return (rest, Some(color));
        }
        if let Some(rest) = text.strip_suffix(color.token()) {
            let is_cell = |c: &char| "wb.*".contains(*c);
            let cells_before = rest.chars().filter(is_cell).count();
            // In `..... w` the space sets the letter apart; in `. . . . . w` it does not.
            let mut words = rest.split_whitespace();
            let stands_apart = rest.ends_with(char::is_whitespace)
                && words.next_back().is_some_and(|word| word.len() > 1);
            if cells_before >= Cell::COUNT || stands_apart {
                return (rest, Some(color));
            }
        }
    }
    (text, None)
}

/// The cells on one line. A drawing's frame, marks and cell numbers are passed over.
pub(crate) fn parse_row(line: &str) -> Result<RowCells, ParsePositionError> {
    let is_drawing = line.contains(['|', '+']);
    let mut cells = Vec::new();
    for character in line.chars().filter(|c| !c.is_whitespace()) {
        match character {
            'w' => cells.push(Some(Color::White)),
            'b' => cells.push(Some(Color::Black)),
            '.' | '*' => cells.push(None),
            '|' | '+' | '-' | '=' | '(' | ')' | '[' | ']' | '1'..='9' if is_drawing => {}
            _ => return Err(ParsePositionError::Character(character)),
        }
    }
    Ok(cells)
}

/// Whether a line above the data is words for people, and not a position or a move gone wrong.
pub(crate) fn is_title(line: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().filter(|c| c.is_alphabetic() && !"wbWB".contains(*c)).count() >= 3
    };
    let has_board =
        line.as_bytes().windows(6).any(|row| row.iter().all(|byte| b"wbWB.*".contains(byte)));
    let has_move = line.as_bytes().windows(6).any(|text| {
        matches!(text, [b'0'..=b'9', b'/', b'0'..=b'9', _, b'0'..=b'9', b'L' | b'R' | b'l' | b'r'])
    });
    line.split_whitespace().any(is_word) && !has_board && !has_move
}
