//! A game from any file that can hold one.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::view::Names;
use super::{move_list, saved_game, transcript};
use crate::game::{Color, Game, Move, Position};
use crate::run::{GameRow, LogRow, read_rows};
use crate::support::input::{Lines, Table};

const ANONYMOUS: [&str; 2] = ["White", "Black"];

/// Who plays a side, where the file says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Person,
    /// With its spelling, if that is known.
    Engine(Option<String>),
    Unknown,
}

pub(super) struct Record {
    pub game: Game,
    pub names: Names,
    /// By colour.
    pub roles: [Role; 2],
    pub seed: Option<u64>,
    /// The side that resigned or forfeited, and how to say so.
    pub concession: Option<(Color, String)>,
}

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

impl Record {
    pub fn anonymous(game: Game) -> Record {
        let names = Names(ANONYMOUS.map(str::to_owned));
        Record { game, names, roles: [Role::Unknown, Role::Unknown], seed: None, concession: None }
    }

    pub fn is_anonymous(&self) -> bool {
        self.names.0 == ANONYMOUS
    }

    /// `first` moves first in a bare list of moves, and `number` picks a game of a `games.csv`.
    pub fn read(path: &Path, first: Color, number: Option<u64>) -> Result<Record> {
        if let Some(number) = number {
            return from_log(&GameRow::file_in(path), number);
        }
        let (mut source, mut lines) = (Lines::read(path)?, Vec::new());
        while let Some(text) = source.next().transpose()? {
            lines.push(Line { place: source.place(source.number()), text: text.trim().to_owned() });
        }
        let start =
            lines.iter().take(60).map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
        let is_log =
            Table::find(Lines::new(path, std::io::Cursor::new(start))?, GameRow::REQUIRED)?
                .is_some();
        ensure!(!is_log, "{} holds many games: choose one with replay --game N", path.display());
        lines.retain(|line| !line.text.is_empty());
        if let Some(record) = transcript::read(&lines).or_else(|| saved_game::read(&lines)) {
            return record;
        }
        let game = move_list::read(&lines, Game::new(Position::start(first)), true)?;
        ensure!(
            !game.moves().is_empty(),
            "{} holds no game: expected a saved game, a transcript or a list of moves",
            path.display()
        );
        Ok(Record::anonymous(game))
    }
}

fn from_log(path: &Path, number: u64) -> Result<Record> {
    let mut found = None;
    read_rows(path, |row: GameRow| {
        ensure!(
            row.number != number || found.replace(row).is_none(),
            "game {number} is there twice"
        );
        Ok(())
    })?;
    let Some(GameRow { game, names, forfeit_reason, .. }) = found else {
        bail!("{} has no game {number}", path.display())
    };
    let last = game.position();
    let concession = last
        .outcome()
        .is_none()
        .then(|| (last.side_to_move(), format!("forfeits ({forfeit_reason})")));
    Ok(Record { names: Names(names), concession, ..Record::anonymous(game) })
}
