//! A game from a match's `games.csv` that was opened on the page.

use anyhow::{Context, Result, ensure};
use pentago_coach::answers::upload;
use pentago_coach::record::{Names, Record};

use crate::files::TableReader;
use crate::run::{GameRow, LogRow};

/// `None` if the contents are any other kind of file.
pub(super) fn read(contents: &[u8], number: Option<u64>) -> Result<Option<Record>> {
    let Some(mut rows) = TableReader::find(upload::lines(contents)?, GameRow::REQUIRED)? else {
        return Ok(None);
    };
    let number = number.context("the text holds many games: choose one by its number")?;
    let mut found = None;
    while let Some(row) = rows.next() {
        match row.and_then(|row| GameRow::from_columns(row.read()?).with_context(|| row.place())) {
            Ok(row) if row.number == number => {
                ensure!(found.replace(row).is_none(), "game {number} is there twice")
            }
            // A match that is running, or was killed, may have written part of its last row.
            Err(error) if contents.ends_with(b"\n") || !rows.failed_on_last_line() => {
                return Err(error);
            }
            _ => {}
        }
    }
    let GameRow { game, names, forfeit_reason, .. } =
        found.with_context(|| format!("the text has no game {number}"))?;
    let (last, how) = (game.position(), format!("forfeits ({forfeit_reason})"));
    let concession = last.outcome().is_none().then_some((last.side_to_move(), how));
    Ok(Some(Record { names: Names(names), concession, ..Record::anonymous(game) }))
}
