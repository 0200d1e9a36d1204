//! What a position is worth to the side to move.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A value as searches compare it.
///
/// Every ply adds a stone, so a win is scored by the stones on the board when the game ends. That
/// prefers the earlier win, and unlike a distance from the root it needs no adjusting on its way
/// in and out of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

impl Score {
    pub const TIE: Score = Score(0);
    /// No heuristic value lies further from zero.
    pub const HEURISTIC_LIMIT: i32 = 1_000_000;
    const WIN_ON_EMPTY_BOARD: i32 = Score::HEURISTIC_LIMIT + 100;
    pub const INFINITY: Score = Score(Score::WIN_ON_EMPTY_BOARD + 1);

    #[inline]
    pub const fn new(points: i32) -> Score {
        Score(points)
    }

    #[inline]
    pub const fn points(self) -> i32 {
        self.0
    }

    /// A win with this many stones on the board.
    #[inline]
    pub const fn win_at(stones: u8) -> Score {
        Score(Score::WIN_ON_EMPTY_BOARD - stones as i32)
    }

    #[inline]
    pub const fn is_decisive(self) -> bool {
        self.0.abs() > Score::HEURISTIC_LIMIT
    }

    #[inline]
    pub const fn is_loss(self) -> bool {
        self.0 < -Score::HEURISTIC_LIMIT
    }

    /// For a win or a loss, the stones on the board when the game ends.
    #[inline]
    pub const fn last_stone(self) -> i32 {
        Score::WIN_ON_EMPTY_BOARD - self.0.abs()
    }

    /// The score as seen from a position with this many stones.
    pub fn value_at(self, stones: u8) -> Value {
        let plies = || self.last_stone() as u8 - stones;
        match (self.is_decisive(), self > Score::TIE) {
            (true, true) => Value::WinIn(plies()),
            (true, false) => Value::LossIn(plies()),
            (false, _) => Value::Estimate(self.0),
        }
    }
}

impl Add<i32> for Score {
    type Output = Score;

    #[inline]
    fn add(self, points: i32) -> Score {
        Score(self.0 + points)
    }
}

impl Sub<i32> for Score {
    type Output = Score;

    #[inline]
    fn sub(self, points: i32) -> Score {
        Score(self.0 - points)
    }
}

impl Neg for Score {
    type Output = Score;

    #[inline]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

/// The result of perfect play, for the side to move. Written `loss`, `tie` or `win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The other side can force a win.
    Loss,
    /// Neither side can force a win.
    Tie,
    /// The side to move can force a win.
    Win,
}

impl Neg for Verdict {
    type Output = Verdict;

    #[inline]
    fn neg(self) -> Verdict {
        [Verdict::Win, Verdict::Tie, Verdict::Loss][self as usize]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "tie", "win"][*self as usize])
    }
}

impl Verdict {
    /// The result as a number: 0 for a loss, 0.5 for a tie and 1 for a win.
    #[inline]
    #[doc(hidden)]
    pub fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }

    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Verdict> {
        let all = [Verdict::Loss, Verdict::Tie, Verdict::Win];
        all.into_iter().find(|verdict| verdict.to_string().eq_ignore_ascii_case(text.trim()))
    }
}

/// What a search found a position to be worth, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A heuristic's number: above zero is good, and a tie is zero.
    Estimate(i32),
    /// A forced win within this many plies.
    WinIn(u8),
    /// A forced loss within this many plies.
    LossIn(u8),
    /// Proved by the solver, at no stated length.
    Proved(Verdict),
}

impl Value {
    /// The result of perfect play, if this value settles it.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Value::Estimate(_) => None,
            Value::WinIn(_) => Some(Verdict::Win),
            Value::LossIn(_) => Some(Verdict::Loss),
            Value::Proved(verdict) => Some(verdict),
        }
    }

    /// Orders values from the worst to the best for the side to move.
    #[doc(hidden)]
    pub fn sort_key(self) -> (i8, i32) {
        match self {
            Value::LossIn(plies) => (-2, plies.into()),
            Value::Proved(Verdict::Loss) => (-1, 0),
            Value::Proved(Verdict::Tie) => (0, 0),
            Value::Estimate(points) => (0, points),
            Value::Proved(Verdict::Win) => (1, 0),
            Value::WinIn(plies) => (2, -i32::from(plies)),
        }
    }

    #[doc(hidden)]
    pub fn to_json(self) -> serde_json::Value {
        match self {
            Value::Estimate(points) => points.into(),
            proved => proved.to_string().into(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Estimate(points) => points.fmt(f),
            Value::WinIn(plies) => f.pad(&format!("win in {plies}")),
            Value::LossIn(plies) => f.pad(&format!("loss in {plies}")),
            Value::Proved(verdict) => verdict.fmt(f),
        }
    }
}
