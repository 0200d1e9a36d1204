//! What a person can type at the prompt.

use std::path::PathBuf;

use pentago_coach::play::session::{Awaiting, Command};
use pentago_core::game::{Move, ParseMoveError};

use crate::terminal::dialogue::nearest;

const DEFAULT_SAVE: &str = "saved-game.txt";

pub(super) const HELP: &str = "\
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

/// The command that a line's first word is a misspelling of.
pub(super) fn meant_by(line: &str) -> Option<&'static str> {
    let commands = ["help", "hint", "undo", "moves", "board", "save", "resign", "quit"];
    nearest(&line.split_whitespace().next()?.to_lowercase(), &commands)
}

pub(super) enum Instruction {
    Game(Command),
    Nothing,
    Help,
    Moves,
    Board,
    Save(PathBuf),
    Quit,
}

impl Instruction {
    /// The error is one line that says what is wrong.
    pub fn parse(line: &str, awaiting: Awaiting) -> Result<Instruction, String> {
        let Awaiting::Twist(cell) = awaiting else { return Instruction::parse_whole(line) };
        match line.parse() {
            Ok(twist) => Ok(Instruction::Game(Command::Play(Move::new(cell, twist)))),
            Err(error) => Instruction::parse_whole(line).map_err(|_| error.to_string()),
        }
    }

    fn parse_whole(line: &str) -> Result<Instruction, String> {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        Ok(match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Instruction::Nothing,
            ("help" | "?", _) => Instruction::Help,
            ("hint", "") => Instruction::Game(Command::Hint),
            ("undo", "") => Instruction::Game(Command::Undo),
            ("resign", "") => Instruction::Game(Command::Resign),
            ("moves", "") => Instruction::Moves,
            ("board", "") => Instruction::Board,
            ("save", "") => Instruction::Save(DEFAULT_SAVE.into()),
            ("save", file) => Instruction::Save(file.trim_matches(['"', '\'']).into()),
            ("quit" | "exit", "") => Instruction::Quit,
            _ => Instruction::Game(Command::Play(line.parse().map_err(|error| match error {
                ParseMoveError::Shape => {
                    "type a move such as 3/8 1R, or help for the commands".to_owned()
                }
                _ => error.to_string(),
            })?)),
        })
    }
}
