//! A line of a file, which knows where it stands.

use anyhow::{Context, Result};

use crate::game::{Game, Move};

/// A line that is not blank, without the space around it.
pub(super) struct Line {
    /// The file and the line number.
    pub place: String,
    pub text: String,
}

impl Line {
    /// Plays a move written on this line.
    pub fn play(&self, game: &mut Game, text: &str) -> Result<()> {
        let (number, side) = (game.moves().len() + 1, game.position().side_to_move());
        let mut play = || anyhow::Ok(game.play(text.parse::<Move>()?)?);
        play().map(drop).with_context(|| {
            format!(
                "{}: move {number} by {}, {:?}, is illegal",
                self.place,
                side.name(),
                text.trim()
            )
        })
    }
}
