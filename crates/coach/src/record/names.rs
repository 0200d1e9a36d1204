//! The two players by name, and the result in words.

use pentago_core::game::{Color, Ending, Game, Outcome};

/// The players' names, indexed by colour. One is shown as `Human (w)`.
#[derive(Clone, Debug)]
pub struct Names(pub [String; 2]);

impl Names {
    pub fn of(&self, color: Color) -> String {
        format!("{} ({color})", self.0[color.index()])
    }

    /// Says who won and why, if the game is over. A `concession` is the side that gave the game up,
    /// with a verb such as `resigns`.
    pub(crate) fn result(&self, game: &Game, concession: Option<(Color, &str)>) -> Option<String> {
        let position = game.position();
        let winner = match (position.outcome(), concession) {
            (Some(Outcome::Win(winner)), _) => winner,
            (Some(Outcome::Tie), _) if position.stones(Color::White).has_five() => {
                return Some("a tie: both sides have five in a row.".to_owned());
            }
            (Some(Outcome::Tie), _) => {
                return Some("a tie: the board is full and nobody has five in a row.".to_owned());
            }
            (None, Some((loser, how))) => {
                return Some(format!("{} wins, as {} {how}.", self.of(!loser), self.of(loser)));
            }
            (None, None) => return None,
        };
        let (winner, loser) = (self.of(winner), self.of(!winner));
        Some(match game.last_move().and_then(|last| position.ending(last)) {
            Some(Ending::Placement) => {
                format!("{winner} wins with five in a row by the placement.")
            }
            Some(Ending::LosingTwist) => {
                format!("{winner} wins: the twist by {loser} gave it five in a row.")
            }
            Some(_) => format!("{winner} wins with five in a row after the twist."),
            None => format!("{winner} wins with five in a row."),
        })
    }
}
