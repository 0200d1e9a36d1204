//! Opens the files that hold games, among them a match's `games.csv`.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use pentago_coach::record::{Names, Record};
use pentago_core::game::Color;
use pentago_core::text::Lines;

use crate::files::{self, TableReader};
use crate::run::{GameRow, LogRow, read_rows};

/// See [`Record::parse_all`].
pub(crate) fn read_all(path: &Path, first: Option<Color>) -> Result<Vec<Result<Record>>> {
    Record::parse_all(open(path)?, first)
}

/// See [`Record::parse_last`].
pub(crate) fn read_last(path: &Path) -> Result<Record> {
    Record::parse_last(open(path)?)
}

/// One game of a file, counted from 1, or of a match's `games.csv` by its number.
pub(crate) fn read_one(path: &Path, first: Option<Color>, number: u64) -> Result<Record> {
    // A pipe can be read only once, so it is taken for a match.
    if !path.is_file() || is_match_log(files::stream_lines(path)?)? {
        return from_match_log(&GameRow::file_in(path), number);
    }
    Record::parse_one(files::read_lines(path)?, first, number)
}

/// The lines of any file of games but a match's.
fn open(path: &Path) -> Result<Lines> {
    let refuse_match_log = |lines: Lines| {
        let name = path.display();
        ensure!(
            !is_match_log(lines)?,
            "{name} holds many games: choose one with replay --game N or puzzle --game N"
        );
        Ok(())
    };
    if path.is_file() {
        refuse_match_log(files::stream_lines(path)?)?;
        return files::read_lines(path);
    }
    // A pipe can be read only once.
    let text = files::read_lines(path)?.into_text()?;
    refuse_match_log(Lines::new(path.display(), Cursor::new(text.clone()))?)?;
    Lines::new(path.display(), Cursor::new(text))
}

fn is_match_log(lines: Lines) -> Result<bool> {
    Ok(TableReader::find(lines, GameRow::REQUIRED)?.is_some())
}

fn from_match_log(path: &Path, number: u64) -> Result<Record> {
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
