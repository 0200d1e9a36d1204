//! The lines of a file, with their numbers for messages.

use std::fmt::Display;

use pentago_core::game::{Game, Move, ParseMoveError};

/// A line that is not blank, without the space around it.
pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    pub fn error(&self, reason: impl Display) -> LineError {
        LineError { line: self.number, reason: reason.to_string() }
    }

    /// Fails at this line unless the condition holds.
    pub fn ensure(&self, condition: bool, reason: impl Display) -> Result<()> {
        if condition { Ok(()) } else { Err(self.error(reason)) }
    }
}

/// What is wrong with a file, and where.
#[derive(Clone)]
pub(super) struct LineError {
    pub line: usize,
    pub reason: String,
}

pub(super) type Result<T, E = LineError> = std::result::Result<T, E>;

/// Plays a move that was written as `text`, or says why it cannot be.
pub(super) fn play(
    game: &mut Game,
    text: &str,
    mv: Result<Move, ParseMoveError>,
) -> Result<(), String> {
    let (number, side) = (game.moves().len() + 1, game.position().side_to_move());
    let played = match mv {
        Ok(mv) => game.play(mv).map_err(|error| error.to_string()),
        Err(error) => Err(error.to_string()),
    };
    played.map(drop).map_err(|reason| {
        format!("move {number} by {}, {text:?}, is illegal: {reason}", side.name())
    })
}

/// Line numbers for a message, which names the first few and counts the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct LineList {
    named: Vec<usize>,
    count: usize,
}

impl LineList {
    const MAX_NAMED: usize = 5;

    pub fn push(&mut self, number: usize) {
        if self.named.last() != Some(&number) {
            self.count += 1;
            self.named.extend((self.count <= LineList::MAX_NAMED).then_some(number));
        }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// Returns `lines 3, 8: text`, unless the list is empty.
    pub fn note(&self, text: &str) -> Option<String> {
        let named = Vec::from_iter(self.named.iter().map(usize::to_string)).join(", ");
        match (self.count, self.count - self.named.len()) {
            (0, _) => None,
            (1, _) => Some(format!("line {named}: {text}")),
            (_, 0) => Some(format!("lines {named}: {text}")),
            (_, more) => Some(format!("lines {named} and {more} more: {text}")),
        }
    }
}

impl FromIterator<usize> for LineList {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> LineList {
        let mut list = LineList::default();
        numbers.into_iter().for_each(|number| list.push(number));
        list
    }
}
