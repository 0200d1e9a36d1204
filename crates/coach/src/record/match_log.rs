//! One game from a match's `games.csv`, for the page.

use anyhow::{Context, Result, anyhow, ensure};
use pentago_core::game::Game;
use pentago_core::text::{Lines, printable};
use serde::Deserialize;

use super::{Names, Record, line};
use crate::table::{Row, TableReader};

const REQUIRED: [&str; 6] = ["game", "white", "black", "start", "moves", "result"];

#[derive(Deserialize)]
struct Numbered {
    game: u64,
}

/// `None` if the text is not a match's.
pub(crate) fn read(lines: Lines, number: Option<u64>) -> Result<Option<Record>> {
    let Some(rows) = TableReader::find(lines, &REQUIRED)? else { return Ok(None) };
    let number = number.context("the text holds many games: choose one by its number")?;
    let mut found = None;
    for row in rows {
        let row = row?;
        if row.read::<Numbered>()?.game == number {
            ensure!(found.is_none(), "{}: game {number} is there twice", row.place());
            found = Some(record(&row).context(row.place())?);
        }
    }
    found.with_context(|| format!("the text has no game {number}")).map(Some)
}

fn record(row: &Row) -> Result<Record> {
    let cell = |name| row.get(name).unwrap_or_default();
    let mut game = Game::new(cell("start").parse().context("the start")?);
    for text in cell("moves").split_terminator(';').map(str::trim) {
        line::play(&mut game, text, text.parse()).map_err(|reason| anyhow!(reason))?;
    }
    let text = |name| printable(cell(name));
    let (last, how) = (game.position(), format!("forfeits ({})", text("forfeit_reason")));
    let is_forfeited = last.outcome().is_none() && cell("ending").eq_ignore_ascii_case("forfeit");
    let record = Record {
        names: Names(["white", "black"].map(text)),
        concession: is_forfeited.then_some((last.side_to_move(), how)),
        ..Record::anonymous(game)
    };
    let (stated, outcome) = (cell("result"), record.outcome());
    let outcome = outcome.context("the moves do not finish the game")?.to_string();
    ensure!(
        stated.to_lowercase().starts_with(&outcome),
        "the result is {stated:?}, but the moves give {outcome}"
    );
    Ok(record)
}
