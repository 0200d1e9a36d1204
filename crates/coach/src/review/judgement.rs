//! What one move did to a game. What is proved is kept apart from what is estimated.

use std::fmt;

use pentago_core::game::{Color, Move, Position, Score, Value, Verdict};
use pentago_core::heuristic::network::expected_score;

use crate::tactics::value_after;

/// A move that costs this share of a point, by the estimate, is pointed out.
const DOUBTFUL_LOSS: f32 = 0.15;
/// A move that costs no more than this is as good as the engine's.
const NEGLIGIBLE_LOSS: f32 = 0.05;

/// What a position is worth to its mover, and how to get it.
#[derive(Clone, Copy)]
pub(crate) struct Assessment {
    pub value: Value,
    /// It is proved to keep a value that is proved, and otherwise it is not proved to lose.
    pub best_move: Option<Move>,
}

impl Assessment {
    /// The share of a point that the mover can expect.
    pub fn expected_score(self) -> f32 {
        match self.value {
            Value::Estimate(points) => expected_score(Score::new(points)),
            proved => proved.verdict().map_or(0.5, Verdict::share),
        }
    }

    pub fn is_proved(self) -> bool {
        self.value.verdict().is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    ThrewAwayWin,
    ThrewAwayTie,
    /// There was a forced win in this many plies, and the move is proved not to win so soon.
    MissedWin(u8),
    /// The move is proved to lose, in a position that was not proved lost.
    AllowedWin,
    /// In a lost position, the move loses at once where another holds out.
    LostAtOnce,
    Doubtful,
}

impl Mark {
    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Mark::ThrewAwayWin => "threw_away_win",
            Mark::ThrewAwayTie => "threw_away_tie",
            Mark::MissedWin(_) => "missed_forced_win",
            Mark::AllowedWin => "allowed_forced_win",
            Mark::LostAtOnce => "lost_at_once",
            Mark::Doubtful => "doubtful",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mark::ThrewAwayWin => f.write_str("threw away a win"),
            Mark::ThrewAwayTie => f.write_str("threw away a tie"),
            Mark::MissedWin(plies) => write!(f, "missed a win in {plies}"),
            Mark::AllowedWin => f.write_str("allowed a forced win"),
            Mark::LostAtOnce => f.write_str("allowed a win at once"),
            Mark::Doubtful => f.write_str("looks doubtful"),
        }
    }
}

/// How the game stands after a move.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// The share of a point that white can expect.
    pub white_share: f32,
    pub is_proved: bool,
    /// The line that is shown for a proved win stops before the five.
    is_line_cut_short: bool,
    mover: Color,
    /// For the other side, who is now to move.
    value: Value,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mover, other) = (self.mover.name(), (!self.mover).name());
        match self.value {
            Value::WinIn(0) => write!(f, "{other} has won"),
            Value::LossIn(0) => write!(f, "{mover} has won"),
            Value::WinIn(plies) => write!(f, "{other} wins in {plies}"),
            Value::LossIn(plies) => write!(f, "{mover} wins in {plies}"),
            Value::Proved(Verdict::Win) => write!(f, "{other} wins"),
            Value::Proved(Verdict::Loss) => write!(f, "{mover} wins"),
            Value::Proved(Verdict::Tie) => f.write_str("tie"),
            Value::Estimate(_) => write!(f, "about {:.0}%", 100.0 * self.white_share),
        }?;
        f.write_str(if self.is_line_cut_short { " (its line stops before the five)" } else { "" })
    }
}

/// A move between the assessments of the positions before and after it.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub side: Color,
    pub played: Move,
    pub before: Assessment,
    pub after: Assessment,
    /// The engine's choice, if that leads somewhere else.
    pub alternative: Option<Move>,
    /// It is proved that the alternative forces the win sooner than the move played can.
    pub missed_win: bool,
}

impl Turn {
    pub fn new(position: &Position, played: Move, before: Assessment, after: Assessment) -> Turn {
        let alternative = before
            .best_move
            .filter(|&best| position.group_equivalent_moves(&[best, played]).len() > 1);
        Turn {
            side: position.side_to_move(),
            played,
            before,
            after,
            alternative,
            missed_win: false,
        }
    }

    /// Passes on what is proved before the move: a loss stays one after any move, and a win or a
    /// tie after the move that proves it. `known` is what the turn before has passed on.
    pub fn inherit(&mut self, known: Value) {
        self.before.value = known;
        let is_kept = known.verdict() == Some(Verdict::Loss) || self.is_best_move();
        let gains_length = self.is_best_move() && self.after.value == Value::Proved(Verdict::Loss);
        if is_kept && self.before.is_proved() && (gains_length || !self.after.is_proved()) {
            self.after.value = value_after(known);
        }
    }

    fn is_best_move(&self) -> bool {
        self.before.best_move.is_some() && self.alternative.is_none()
    }

    /// The share of a point that the move gave away.
    pub fn cost(&self) -> f32 {
        self.before.expected_score() - (1.0 - self.after.expected_score())
    }

    pub fn standing(&self, is_line_cut_short: bool) -> Standing {
        let others = self.after.expected_score();
        Standing {
            white_share: if self.side == Color::White { 1.0 - others } else { others },
            is_proved: self.after.is_proved(),
            is_line_cut_short,
            mover: self.side,
            value: self.after.value,
        }
    }

    /// Whether a mark on this move rests on proofs alone.
    pub fn is_proved(&self) -> bool {
        self.missed_win || (self.before.is_proved() && self.after.is_proved())
    }

    pub fn leaves_lost(&self, side: Color) -> bool {
        self.after.value.verdict()
            == Some(if self.side == side { Verdict::Win } else { Verdict::Loss })
    }

    /// What was wrong with the move, and a better one.
    pub fn mark(&self) -> Option<(Mark, Move)> {
        let (before, after) = (self.before.value, self.after.value);
        let mark = match (before, before.verdict(), after.verdict().map(|verdict| -verdict)) {
            (_, Some(Verdict::Win), Some(Verdict::Tie | Verdict::Loss)) => Some(Mark::ThrewAwayWin),
            (_, Some(Verdict::Tie), Some(Verdict::Loss)) => Some(Mark::ThrewAwayTie),
            (Value::WinIn(plies), ..) if self.missed_win => Some(Mark::MissedWin(plies)),
            (Value::LossIn(3..), ..) => {
                matches!(after, Value::WinIn(0 | 1)).then_some(Mark::LostAtOnce)
            }
            (_, None, Some(Verdict::Loss)) => Some(Mark::AllowedWin),
            (_, None, _) | (.., None) => (self.cost() >= DOUBTFUL_LOSS).then_some(Mark::Doubtful),
            _ => None,
        };
        mark.zip(self.alternative)
    }

    /// Whether the move is as good as the better one, where `original` was played in the game.
    pub fn is_as_good(&self, original: &Turn) -> bool {
        let result = self.after.value.verdict().map(|verdict| -verdict);
        match (original.mark(), self.before.value.verdict()) {
            _ if self.is_best_move() => true,
            // A slower win does not make up for a slow win.
            (Some((Mark::MissedWin(_), _)), _) if original.leaves_lost(!self.side) => {
                result == Some(Verdict::Win) && !self.missed_win
            }
            (_, Some(Verdict::Loss)) => self.mark().is_none(),
            (_, Some(verdict)) => result == Some(verdict),
            (_, None) => result != Some(Verdict::Loss) && self.cost() <= NEGLIGIBLE_LOSS,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mark(before: Value, after: Value) -> Option<Mark> {
        let [played, better] = ["1/1 1L", "2/2 1L"].map(|text| text.parse().unwrap());
        let turn = Turn {
            side: Color::White,
            played,
            before: Assessment { value: before, best_move: Some(better) },
            after: Assessment { value: after, best_move: None },
            alternative: Some(better),
            missed_win: false,
        };
        turn.mark().map(|(mark, _)| mark)
    }

    #[test]
    fn a_proof_that_gives_way_to_a_much_worse_estimate_looks_doubtful() {
        for proved in [Value::WinIn(13), Value::Proved(Verdict::Win), Value::Proved(Verdict::Tie)] {
            assert_eq!(mark(proved, Value::Estimate(200)), Some(Mark::Doubtful));
            assert_eq!(mark(proved, Value::Estimate(-400)), None);
        }
        assert_eq!(mark(Value::WinIn(13), Value::LossIn(14)), None);
    }
}
