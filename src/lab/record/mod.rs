//! A game from any file that can hold one.

mod game_record;
mod line;
mod move_list;
mod names;
pub(crate) mod saved_game;
pub(crate) mod transcript;

use std::path::Path;

use anyhow::{Result, bail, ensure};

pub(crate) use game_record::{Record, Role};
pub(crate) use names::Names;

use crate::game::{Color, Game, Position};
use crate::lab::run::{GameRow, LogRow, read_rows};
use crate::support::input::{Lines, Sheet};
use line::Line;

impl Record {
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
            Sheet::find(Lines::new(path, std::io::Cursor::new(start))?, GameRow::REQUIRED)?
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
