//! What a person can type at the prompt.

use std::path::PathBuf;

use crate::game::{Move, ParseMoveError};

pub(crate) const HELP: &str = "\
Five in a row wins. Place a stone, then twist any block a quarter turn.
  3/8 1R       place in block 3, position 8, then turn block 1 right (L: left)
  3/8          place the stone and look before you choose the twist
  hint         ask the strongest engine for a move
  undo         take back your last move
  moves        list the moves so far
  board        show the board again
  save [FILE]  save the game, to saved-game.txt unless you name a file
  resign       give up
  quit         stop for now; play --resume continues
Positions run 1 2 3 / 4 5 6 / 7 8 9 within each block.
";

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Move(Move),
    Nothing,
    Help,
    Hint,
    Undo,
    Moves,
    Board,
    Save(Option<PathBuf>),
    Resign,
    Quit,
}

impl Command {
    /// The error is one line that says what is wrong.
    pub fn parse(line: &str) -> Result<Command, String> {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let rest = rest.trim();
        Ok(match (word.to_lowercase().as_str(), rest) {
            ("", _) => Command::Nothing,
            ("help" | "?", _) => Command::Help,
            ("hint", "") => Command::Hint,
            ("undo", "") => Command::Undo,
            ("moves", "") => Command::Moves,
            ("board", "") => Command::Board,
            ("save", "") => Command::Save(None),
            ("save", file) => Command::Save(Some(file.trim_matches(['"', '\'']).into())),
            ("resign", "") => Command::Resign,
            ("quit" | "exit", "") => Command::Quit,
            _ => Command::Move(line.parse().map_err(|error| match error {
                ParseMoveError::Shape => {
                    "type a move such as 3/8 1R, or help for the commands".to_owned()
                }
                _ => error.to_string(),
            })?),
        })
    }
}
