//! The two players by name, and the result in words.

use pentago_core::game::{Color, Ending, Move, Outcome, Position};

/// The players' names, indexed by colour. One is shown as `Human (w)`.
#[derive(Clone, Debug)]
pub struct Names(pub [String; 2]);

impl Names {
    pub fn of(&self, color: Color) -> String {
        format!("{} ({color})", self.0[color.index()])
    }

    /// The result of a game that `loser` gave up. `how` is a verb, such as `resigns`.
    pub fn conceded(&self, loser: Color, how: &str) -> String {
        format!("{} wins, as {} {how}.", self.of(!loser), self.of(loser))
    }

    /// Who won and why, if the game is over. `last` is the move that led to the position.
    pub fn result(&self, position: &Position, last: Option<Move>) -> Option<String> {
        let ending = last.and_then(|last| position.ending(last));
        Some(match (position.outcome()?, ending) {
            (Outcome::Win(winner), Some(Ending::Placement)) => {
                format!("{} wins with five in a row by the placement.", self.of(winner))
            }
            (Outcome::Win(winner), Some(Ending::LosingTwist)) => {
                format!(
                    "{} wins: the twist by {} gave it five in a row.",
                    self.of(winner),
                    self.of(!winner)
                )
            }
            (Outcome::Win(winner), Some(_)) => {
                format!("{} wins with five in a row after the twist.", self.of(winner))
            }
            (Outcome::Win(winner), None) => format!("{} wins with five in a row.", self.of(winner)),
            (Outcome::Tie, _) if position.stones(Color::White).has_five() => {
                "a tie: both sides have five in a row.".to_owned()
            }
            (Outcome::Tie, _) => {
                "a tie: the board is full and nobody has five in a row.".to_owned()
            }
        })
    }
}
