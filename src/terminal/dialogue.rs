//! Asking a person for moves and one-word commands, outside a game.

use std::io::{Write, stdout};

use anyhow::Result;
use pentago_core::game::{Cell, IllegalMove, Move, ParseMoveError, Position};
use pentago_core::limits::Stop;

use super::keyboard::Keyboard;
use super::view::{BoardStyle, paragraph};

/// The command that a word is probably a misspelling of.
pub(crate) fn nearest<'a>(word: &str, commands: &[&'a str]) -> Option<&'a str> {
    let distance = |command: &&str| strsim::damerau_levenshtein(word, command);
    commands
        .iter()
        .copied()
        .min_by_key(distance)
        .filter(|command| distance(command) <= command.len() / 3)
}

/// What a person typed.
pub(crate) enum Input {
    Nothing,
    /// One of the commands in full, or `quit`, which the end of the input means too.
    Word(&'static str),
    Number(usize),
    /// A legal move.
    Move(Move),
}

pub(crate) struct Dialogue<'a> {
    pub style: BoardStyle,
    pub stop: &'a Stop,
    keyboard: Keyboard,
}

impl<'a> Dialogue<'a> {
    pub fn new(stop: &'a Stop) -> Result<Dialogue<'a>> {
        let style = BoardStyle::of_stdout();
        Ok(Dialogue { style, stop, keyboard: Keyboard::new(style)? })
    }

    /// Shows whole lines as they are.
    pub fn show(&self, lines: &str) -> Result<()> {
        Ok(stdout().write_all(lines.as_bytes())?)
    }

    pub fn say(&self, sentences: &str) -> Result<()> {
        self.show(&paragraph(sentences))
    }

    /// Asks until the answer is understood. A command may be cut short, and moves are taken where
    /// there is a `position` to play them in.
    pub fn ask(
        &self,
        prompt: &str,
        commands: &[&'static str],
        position: Option<&Position>,
    ) -> Result<Input> {
        let commands = [commands, &["quit"]].concat();
        let mut placed = None;
        loop {
            let prompt = placed.map_or_else(|| prompt.to_owned(), twist_prompt) + "> ";
            let Some(line) = self.keyboard.ask(&prompt, self.stop)? else {
                return Ok(Input::Word("quit"));
            };
            let word = line.trim().to_lowercase();
            if word.is_empty() {
                return Ok(Input::Nothing);
            } else if let Some(command) = commands.iter().find(|full| full.starts_with(&word)) {
                return Ok(Input::Word(command));
            }
            let mv = match (placed, word.parse()) {
                (Some(cell), Ok(twist)) => Ok(Move::new(cell, twist)),
                _ => word.parse(),
            };
            let complaint = match (position, mv, word.parse(), nearest(&word, &commands)) {
                (None, _, Ok(number), _) => return Ok(Input::Number(number)),
                (Some(position), Ok(mv), ..) => match position.legalize(mv) {
                    Ok(mv) => return Ok(Input::Move(mv)),
                    Err(IllegalMove::MissingTwist(cell)) => {
                        placed = Some(cell);
                        self.show(&self.style.placement(position, cell))?;
                        continue;
                    }
                    Err(reason) => format!("{reason}."),
                },
                (.., Some(command)) => format!("did you mean {command}?"),
                (None, ..) => format!("type one of {}.", commands.join(", ")),
                (_, Err(ParseMoveError::Shape), ..) => {
                    format!("type a move such as 3/8 1R, or one of {}.", commands.join(", "))
                }
                (_, Err(reason), ..) => format!("{reason}."),
            };
            self.say(&format!("Try again: {complaint}"))?;
        }
    }
}

pub(crate) fn twist_prompt(cell: Cell) -> String {
    format!("Twist after {cell}, such as 1R or 4L")
}
