//! One game from a match's `games.csv`, for the page. The program's reader of tables, which the
//! commands use, does not run in a browser.

use anyhow::{Context, Result, anyhow, ensure};
use pentago_core::game::Game;
use pentago_core::text::{Lines, printable};

use super::{Names, Record, line};

const REQUIRED: [&str; 6] = ["game", "white", "black", "start", "moves", "result"];
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// How far down the header is looked for.
const MAX_TITLE_LINES: usize = 50;

/// `None` if the text is not a match's.
pub(crate) fn read(mut lines: Lines, number: Option<u64>) -> Result<Option<Record>> {
    let header = lines.by_ref().take(MAX_TITLE_LINES).map_while(Result::ok).find_map(|line| {
        SEPARATORS.into_iter().find_map(|separator| {
            let columns = cells(&line.to_lowercase(), separator);
            let is_header = REQUIRED.iter().all(|name| columns.iter().any(|column| column == name));
            is_header.then_some((separator, columns))
        })
    });
    let Some((separator, columns)) = header else { return Ok(None) };
    let number = number.context("the text holds many games: choose one by its number")?;
    let mut found = None;
    while let Some(line) = lines.next().transpose()? {
        let (row, place) = (cells(&line, separator), lines.place(lines.number()));
        let cell = |name: &str| {
            let index = columns.iter().position(|column| column.replace(' ', "_") == name);
            index.and_then(|index| row.get(index)).map_or("", String::as_str)
        };
        if cell("game").parse() == Ok(number as f64) {
            ensure!(found.is_none(), "{place}: game {number} is there twice");
            found = Some(record(&cell).context(place)?);
        }
    }
    found.with_context(|| format!("the text has no game {number}")).map(Some)
}

fn record<'a>(cell: &dyn Fn(&str) -> &'a str) -> Result<Record> {
    let mut game = Game::new(cell("start").parse().context("the start")?);
    for text in cell("moves").split_terminator(';').map(str::trim) {
        line::play(&mut game, text, text.parse()).map_err(|reason| anyhow!(reason))?;
    }
    // A name that a spreadsheet would take for a formula is written with an apostrophe before it.
    let text = |name| printable(cell(name).strip_prefix('\'').unwrap_or(cell(name)));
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

/// Within quotation marks a separator is text, and two marks stand for one.
fn cells(line: &str, separator: char) -> Vec<String> {
    let (mut cells, mut cell, mut is_quoted) = (Vec::new(), String::new(), false);
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '"' if is_quoted && letters.next_if_eq(&'"').is_some() => cell.push('"'),
            '"' => is_quoted = !is_quoted,
            _ if letter == separator && !is_quoted => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(letter),
        }
    }
    cells.iter().chain([&cell]).map(|cell| cell.trim().to_owned()).collect()
}
