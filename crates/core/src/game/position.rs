use std::collections::HashMap;
use std::fmt;

use super::{Board, Cell, Color, Move, Stones, Twist, Value, Verdict};
use crate::simd::{Node, Portable};

/// How a game ended. Written `w`, `b` or `tie`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This colour alone has five in a row.
    Win(Color),
    /// Both colours have five, or the board is full and neither has.
    Tie,
}

impl Outcome {
    #[doc(hidden)]
    pub fn verdict_for(self, side: Color) -> Verdict {
        match self {
            Outcome::Win(winner) if winner == side => Verdict::Win,
            Outcome::Win(_) => Verdict::Loss,
            Outcome::Tie => Verdict::Tie,
        }
    }

    /// Its value to `side`, if it comes after this many plies.
    #[doc(hidden)]
    pub fn value_for(self, side: Color, plies: u8) -> Value {
        match self.verdict_for(side) {
            Verdict::Win => Value::WinIn(plies),
            Verdict::Loss => Value::LossIn(plies),
            Verdict::Tie => Value::Proved(Verdict::Tie),
        }
    }

    #[doc(hidden)]
    pub fn phrase(self) -> &'static str {
        match self {
            Outcome::Win(Color::White) => "white wins",
            Outcome::Win(Color::Black) => "black wins",
            Outcome::Tie => "a tie",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Win(color) => color.fmt(f),
            Outcome::Tie => f.write_str("tie"),
        }
    }
}

/// What the last move of a game did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Placement,
    Twist,
    /// The mover's twist made five for the other side.
    LosingTwist,
    DoubleFive,
    FullBoard,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
    /// There is a stone on the cell.
    #[error("cell {0} is taken")]
    Occupied(Cell),
    /// Only a placement that wins goes without a twist.
    #[error("{0} does not win, so it needs a twist, as in {0} 1R")]
    MissingTwist(Cell),
}

/// The stones on the board and the side to move.
///
/// ```
/// # use pentago_core as pentago;
/// use pentago::{Color, Position};
///
/// let position = Position::start(Color::White).play("3/8 1R".parse()?)?.play("2/4 3R".parse()?)?;
/// assert_eq!(position.to_string(), "....../...b../....../....../w...../...... w");
/// assert_eq!(position.outcome(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    side: Color,
}

impl Position {
    /// The empty board.
    pub fn start(first: Color) -> Position {
        Position::new(Board::default(), first)
    }

    #[doc(hidden)]
    pub fn new(board: Board, side: Color) -> Position {
        Position { board, side }
    }

    #[doc(hidden)]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The colour that moves next.
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    /// The stone on a cell.
    pub fn stone(&self, cell: Cell) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.stones(color).contains(cell))
    }

    /// The number of stones on the board.
    pub fn stone_count(&self) -> u8 {
        self.board.stone_count()
    }

    #[doc(hidden)]
    pub fn stones(&self, color: Color) -> Stones {
        if color == self.side { self.board.mover } else { self.board.opponent }
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        match (self.board.mover.has_five(), self.board.opponent.has_five()) {
            (true, true) => Some(Outcome::Tie),
            (true, false) => Some(Outcome::Win(self.side)),
            (false, true) => Some(Outcome::Win(!self.side)),
            (false, false) => (self.board.empty() == Stones::NONE).then_some(Outcome::Tie),
        }
    }

    /// Every legal move, in the natural order. A placement that wins is one move.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        let mut moves = Vec::with_capacity(8 * usize::from(self.board.empty().count()));
        for cell in self.board.empty().cells() {
            if self.placement_wins(cell) {
                moves.push(Move::placement(cell));
            } else {
                moves.extend(Twist::ALL.map(|twist| Move::new(cell, twist)));
            }
        }
        moves
    }

    /// The position after a move. A twist after a winning placement is ignored.
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        self.legalize(mv).map(|mv| self.after(mv))
    }

    /// Checks that a move is legal, and drops the twist after a winning placement.
    #[doc(hidden)]
    pub fn legalize(&self, mv: Move) -> Result<Move, IllegalMove> {
        if self.outcome().is_some() {
            Err(IllegalMove::GameOver)
        } else if !self.board.empty().contains(mv.cell) {
            Err(IllegalMove::Occupied(mv.cell))
        } else if self.placement_wins(mv.cell) {
            Ok(Move::placement(mv.cell))
        } else {
            mv.twist.map(|_| mv).ok_or(IllegalMove::MissingTwist(mv.cell))
        }
    }

    /// The first move that wins at once.
    #[doc(hidden)]
    pub fn winning_move(&self) -> Option<Move> {
        self.legal_moves().into_iter().find(|&mv| self.is_won_by(mv))
    }

    /// Whether there is such a move, in a game that is not over.
    #[doc(hidden)]
    pub fn can_win_at_once(&self) -> bool {
        Node::new(Portable, self.board).wins_in_one(Portable)
    }

    /// Whether a legal move wins the game for the side that makes it.
    pub(crate) fn is_won_by(&self, mv: Move) -> bool {
        self.after(mv).outcome() == Some(Outcome::Win(self.side))
    }

    /// The moves as [`Self::legalize`] returns them, up to the first that cannot be played.
    #[doc(hidden)]
    pub fn legal_line(&self, moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
        let play = |position: &mut Position, mv| {
            let mv = position.legalize(mv).ok()?;
            *position = position.after(mv);
            Some(mv)
        };
        moves.into_iter().scan(*self, play).collect()
    }

    /// Plays a move as written, with no checks.
    #[doc(hidden)]
    pub fn after(&self, mv: Move) -> Position {
        Position::new(self.board.after(mv), !self.side)
    }

    /// Legal moves in groups that each lead to one board, or to its turned and mirrored images.
    /// Both the groups and their moves keep the order of `moves`.
    #[doc(hidden)]
    pub fn group_equivalent_moves(&self, moves: &[Move]) -> Vec<Vec<Move>> {
        let (mut groups, mut places) = (Vec::new(), HashMap::new());
        for &mv in moves {
            let image = self.after(mv).board().canonical_key().0;
            let place = *places.entry(image).or_insert(groups.len());
            groups.resize_with(places.len(), Vec::new);
            groups[place].push(mv);
        }
        groups
    }

    pub(crate) fn placement_wins(&self, cell: Cell) -> bool {
        self.board.mover.with(cell).has_five()
    }

    /// How `last`, the move that led here, ended the game, if it did.
    #[doc(hidden)]
    pub fn ending(&self, last: Move) -> Option<Ending> {
        Some(match self.outcome()? {
            Outcome::Win(_) if last.twist.is_none() => Ending::Placement,
            Outcome::Win(winner) if winner == self.side => Ending::LosingTwist,
            Outcome::Win(_) => Ending::Twist,
            Outcome::Tie if self.board.mover.has_five() => Ending::DoubleFive,
            Outcome::Tie => Ending::FullBoard,
        })
    }

    /// The six rows from the top, joined by `/`.
    #[doc(hidden)]
    pub fn rows(&self) -> String {
        let mut rows = String::with_capacity(6 * 7);
        for row in 0..6 {
            let stones = (0..6).map(|column| self.stone(Cell::on_grid(row, column)));
            rows.extend((row > 0).then_some('/'));
            rows.extend(stones.map(|stone| stone.map_or('.', Color::token)));
        }
        rows
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rows(), self.side)
    }
}
