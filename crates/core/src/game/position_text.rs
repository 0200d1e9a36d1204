//! Reading positions as people write them.

use std::str::FromStr;

use super::diagram::drop_rules;
use super::{
    Board, Cell, Color, Diagram, MentionKind, Notation, NumericGame, Position, mentions, parse_row,
};
use crate::words::counted;

/// Why a text is not a [`Position`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// This character does not stand for a cell.
    #[error("{0:?} is not a cell: write w, b, or . for an empty one")]
    Character(char),
    /// There are not 36 cells.
    #[error("a position has 36 cells and then the side to move, but this has {}", counted(.0, "cell"))]
    CellCount(usize),
    /// A row (from 1) has this many cells instead of six.
    #[error("row {0} has {cells} instead of 6", cells = counted(.1, "cell"))]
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
    /// In a list of moves, the move with this number (from 1) is wrong for this reason.
    #[error("move {0} of the list: {1}")]
    #[doc(hidden)]
    Move(usize, String),
    /// The number is not one of perfect-pentago.net's board numbers.
    #[error("{0} is not the number of a board, as perfect-pentago.net writes them")]
    #[doc(hidden)]
    Number(u64),
    /// A board number that ends in `m` is in the middle of a move.
    #[error("this board waits for a twist: give the one before or after the move")]
    #[doc(hidden)]
    PendingTwist,
}

/// Reads a board with its side to move, `start`, or the moves that lead to the position.
///
/// ```
/// # use pentago_core as pentago;
/// use pentago::Position;
///
/// let drawn: Position = "....../...b../....../....../w...../...... w".parse()?;
/// assert_eq!("3/8 1R; 2/4 3R".parse(), Ok(drawn));
/// # Ok::<(), pentago::ParsePositionError>(())
/// ```
impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Position, ParsePositionError> {
        Position::read(text).map(|(position, _)| position)
    }
}

impl Position {
    /// Parses a position, and also returns the other program's notation that it was in, if any.
    #[doc(hidden)]
    pub fn read(text: &str) -> Result<(Position, Option<Notation>), ParsePositionError> {
        if let Some((diagram, side)) = as_we_write_it(text) {
            return Ok((Position::from_diagram(diagram, Some(side))?, None));
        }
        match NumericGame::parse(text.trim()).transpose()? {
            Some(NumericGame::Actions(moves)) => {
                let start = Position::start(Color::White);
                let end = (1..).zip(moves).try_fold(start, |position, (number, mv)| {
                    position.play(mv).map_err(|error| wrong_move(number, error))
                })?;
                Ok((end, Some(Notation::OpenSpielNumbers)))
            }
            Some(NumericGame::Boards(boards)) => {
                let board = boards[boards.len() - 1];
                let side = (board.white.count() == board.black.count()).then_some(Color::Black);
                Ok((Position::from_diagram(board, side)?, Some(Notation::PerfectPentago)))
            }
            None if mentions(text).0.is_empty() => Ok((from_board(text)?, None)),
            None => from_moves(text),
        }
    }

    /// The side to move may be left out where the stone counts settle it.
    #[doc(hidden)]
    pub fn from_diagram(
        Diagram { white, black }: Diagram,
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

/// A run's files hold millions of positions in this form, which needs none of the guessing below.
fn as_we_write_it(text: &str) -> Option<(Diagram, Color)> {
    let (rows, side) =
        text.split_once(' ').filter(|(rows, side)| (rows.len(), side.len()) == (41, 1))?;
    let mut diagram = Diagram::default();
    for (index, mark) in rows.bytes().enumerate() {
        match (Cell::at(index / 7, index % 7), mark) {
            (Some(cell), b'w') => diagram.white = diagram.white.with(cell),
            (Some(cell), b'b') => diagram.black = diagram.black.with(cell),
            (Some(_), b'.') | (None, b'/') => {}
            _ => return None,
        }
    }
    Some((diagram, side.parse().ok()?))
}

fn wrong_move(number: usize, reason: impl ToString) -> ParsePositionError {
    ParsePositionError::Move(number, reason.to_string())
}

/// Moves from the empty board, or from a board that stands before them.
fn from_moves(text: &str) -> Result<(Position, Option<Notation>), ParsePositionError> {
    let (mut moves, tail) = mentions(text);
    let before = moves[0].label.trim_end_matches([' ', ':', ';']);
    let (board, label) = before.split_once("moves").unwrap_or((before, ""));
    let mut position = match from_board(board) {
        Ok(position) => {
            moves[0].label = label;
            position
        }
        Err(_) => Position::start(color_before(1, moves[0].label)?.unwrap_or(Color::White)),
    };
    let check_label = |number: usize, label: &str, due: Color| match color_before(number, label)? {
        Some(color) if color != due => Err(wrong_move(number, format!("it is {}'s", due.name()))),
        _ => Ok(()),
    };
    for (number, mention) in (1..).zip(&moves) {
        check_label(number, mention.label, position.side_to_move())?;
        let mv = mention.meaning.to_move().map_err(|error| wrong_move(number, error))?;
        position = position.play(mv).map_err(|error| wrong_move(number, error))?;
    }
    check_label(moves.len() + 1, tail, position.side_to_move())?;
    let is_foreign =
        moves.iter().any(|mention| matches!(mention.meaning, MentionKind::OpenSpiel(_)));
    Ok((position, is_foreign.then_some(Notation::OpenSpiel)))
}

/// The colour named in the text before a move. That text may hold only the move's number and
/// colour, as anything else might be a mistyped move.
fn color_before(number: usize, label: &str) -> Result<Option<Color>, ParsePositionError> {
    let is_gap = |c: char| c.is_whitespace() || ",;:()[]\"'".contains(c);
    let mut color = None;
    for word in label.split(is_gap).map(|word| word.strip_suffix('.').unwrap_or(word)) {
        let is_number = word.parse().is_ok_and(|n: usize| n == number || n == number.div_ceil(2));
        let is_filler = ["", "move", "moves"].contains(&word.to_lowercase().as_str());
        match word.parse() {
            Ok(named) => color = Some(named),
            Err(_) if is_number || is_filler => {}
            Err(_) => return Err(wrong_move(number, format!("{word:?} is not a move"))),
        }
    }
    Ok(color)
}

fn from_board(text: &str) -> Result<Position, ParsePositionError> {
    let text = text.to_lowercase().replace("to move", "");
    if let Some(side) = text.trim().strip_prefix("startpos").or(text.trim().strip_prefix("start"))
        && let Some(first) = side.parse().ok().or(side.is_empty().then_some(Color::White))
    {
        return Ok(Position::start(first));
    }
    let lines = text.split(['/', '\n']).filter(|line| !line.contains("block"));
    let text = lines.collect::<Vec<_>>().join("\n");
    let (text, side) = split_off_side(text.trim());
    let rows = text.lines().map(parse_row).collect::<Result<Vec<_>, _>>();
    let mut rows = rows.map_err(ParsePositionError::Character)?;
    rows.retain(|row| !row.is_empty());
    if rows.len() > 6 {
        drop_rules(&mut rows, |row| row);
    }
    if rows.len() == 6
        && let Some(index) = rows.iter().position(|row| row.len() != 6)
    {
        return Err(ParsePositionError::RowLength(index + 1, rows[index].len()));
    }
    let marks = rows.concat();
    if marks.len() != Cell::COUNT {
        return Err(ParsePositionError::CellCount(marks.len()));
    }
    Position::from_diagram(Diagram::from_marks(&marks), side)
}

/// Takes a final `w` or `b` as the side to move, unless it is the last of 36 cells.
fn split_off_side(text: &str) -> (&str, Option<Color>) {
    for color in Color::BOTH {
        if let Some(rest) = text.strip_suffix(color.name()) {
            return (rest, Some(color));
        }
        if let Some(rest) = text.strip_suffix(color.token()) {
            let is_cell = |c: &char| "wb.*-_".contains(*c);
            let rows = rest.lines().filter(|line| !line.contains('+'));
            let cells_before = rows.flat_map(str::chars).filter(is_cell).count();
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

/// Whether a line above the data is a title, and not a mistyped position or move.
pub fn is_title(line: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().filter(|c| c.is_alphabetic() && !"wbWB".contains(*c)).count() >= 3
    };
    let has_board =
        line.as_bytes().windows(6).any(|row| row.iter().all(|byte| b"wbWB.*".contains(byte)));
    // A title may well hold a fraction.
    let has_move =
        mentions(line).0.iter().any(|mention| mention.text.ends_with(char::is_alphabetic));
    line.split_whitespace().any(is_word) && !has_board && !has_move
}
