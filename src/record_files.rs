//! Opens the files that hold games, among them a match's `games.csv`.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, ensure};
use pentago_coach::record::{Record, game_of_match};
use pentago_core::game::Color;
use pentago_core::text::Lines;

use crate::files::{self, TableReader};
use crate::run::{GameRow, LogRow, games_file, rows_of};

/// Each game of a file or what is wrong with it, or only the game with this `number`.
pub(crate) fn read(
    path: &Path,
    first: Option<Color>,
    number: Option<u64>,
) -> Result<Vec<Result<Record>>> {
    let Some(number) = number else { return Record::parse_all(open(path)?, first) };
    // A pipe can be read only once, so it is taken for a match.
    if !path.is_file() || is_match(files::stream_lines(path)?)? {
        let path = games_file(path);
        return Ok(vec![game_of_match(path.display(), rows_of(&path)?, number)]);
    }
    Ok(vec![Record::parse_one(files::read_lines(path)?, first, number)])
}

/// See [`Record::parse_last`].
pub(crate) fn read_last(path: &Path) -> Result<Record> {
    Record::parse_last(open(path)?, None)
}

/// The lines of any file of games but a match's.
fn open(path: &Path) -> Result<Lines> {
    let name = path.display();
    let advice = "choose one with replay --game N or puzzle --game N";
    if path.is_file() {
        ensure!(!is_match(files::stream_lines(path)?)?, "{name} holds many games: {advice}");
        return files::read_lines(path);
    }
    // A pipe can be read only once.
    let text = files::read_lines(path)?.into_text()?;
    let lines = || Lines::new(&name, Cursor::new(text.clone()));
    ensure!(!is_match(lines()?)?, "{name} holds many games: {advice}");
    lines()
}

fn is_match(lines: Lines) -> Result<bool> {
    Ok(TableReader::find(lines, GameRow::REQUIRED)?.is_some())
}
