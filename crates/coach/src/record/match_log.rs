//! One game from a match's `games.csv`.

use std::fmt::Display;

use anyhow::{Context, Result, ensure};
use pentago_core::text::Lines;

use super::{GameRow, Names, Record};
use crate::table::{LogRow, TableReader};

/// `None` if the text is not a match's.
pub(crate) fn read(lines: Lines, number: Option<u64>) -> Result<Option<Record>> {
    let Some(rows) = TableReader::find(lines, GameRow::REQUIRED)? else { return Ok(None) };
    let number = number.context("the text holds many games: choose one by its number")?;
    let wanted = rows.map(|row| {
        let row = row?;
        let read =
            || (row.required::<u64>("game")? == number).then(|| GameRow::read(&row)).transpose();
        read().with_context(|| row.place())
    });
    game_of_match("the text", wanted.filter_map(Result::transpose), number).map(Some)
}

pub fn game_of_match(
    file: impl Display,
    rows: impl Iterator<Item = Result<GameRow>>,
    number: u64,
) -> Result<Record> {
    let mut found = None;
    for row in rows {
        let row = row?;
        if row.number == number {
            ensure!(found.replace(row).is_none(), "{file}: game {number} is there twice");
        }
    }
    let GameRow { game, names, forfeit_reason, .. } =
        found.with_context(|| format!("{file} has no game {number}"))?;
    let (last, how) = (game.position(), format!("forfeits ({forfeit_reason})"));
    let concession = last.outcome().is_none().then_some((last.side_to_move(), how));
    Ok(Record { names: Names(names), concession, ..Record::anonymous(game) })
}
