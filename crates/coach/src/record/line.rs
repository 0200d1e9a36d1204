//! The lines of a file, with their numbers for messages.

use std::fmt::{self, Display};

use anyhow::anyhow;
use pentago_core::game::{Game, Move, ParseMoveError};

/// A line that is not blank, without the space around it.
pub(super) struct Line<'a> {
    pub file: &'a str,
    pub number: usize,
    pub text: String,
}

impl Line<'_> {
    /// The file and the line number, to begin a message.
    pub fn place(&self) -> String {
        format!("{}, line {}", self.file, self.number)
    }

    pub fn error(&self, reason: impl Display) -> anyhow::Error {
        anyhow!("{}: {reason}", self.place())
    }

    pub fn fault(&self, reason: impl Display) -> Fault {
        Fault { line: self.number, reason: reason.to_string() }
    }
}

/// What is wrong at a line. Unlike an error, it can be compared with another and added to.
#[derive(Clone)]
pub(super) struct Fault {
    pub line: usize,
    pub reason: String,
}

impl Fault {
    pub fn in_file(self, file: &str) -> anyhow::Error {
        Line { file, number: self.line, text: String::new() }.error(self.reason)
    }
}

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

/// Some lines to point at. The first few are named, and the rest counted.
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

    /// `lines 3, 8: text`, unless there are none.
    pub fn note(&self, text: &str) -> Option<String> {
        (self.count > 0).then(|| format!("{self}: {text}"))
    }
}

impl FromIterator<usize> for LineList {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> LineList {
        let mut list = LineList::default();
        numbers.into_iter().for_each(|number| list.push(number));
        list
    }
}

impl Display for LineList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = Vec::from_iter(self.named.iter().map(usize::to_string)).join(", ");
        match self.count - self.named.len() {
            0 if self.count == 1 => write!(f, "line {named}"),
            0 => write!(f, "lines {named}"),
            more => write!(f, "lines {named} and {more} more"),
        }
    }
}
