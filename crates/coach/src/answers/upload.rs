//! A file or a pasted text from the page, read as `replay` would read it.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, bail};
use pentago_core::game::{Color, Game, Position};
use pentago_core::text::Lines;
use serde_json::{Value as Json, json};

use super::frames;
use super::opponents::Opponents;
use crate::record::{Record, Role, match_log};

/// `query` may choose among several games and say who began, as in `game=2&first=b`.
pub fn answer(contents: &[u8], query: &str, opponents: &Opponents) -> Result<Json> {
    let (mut number, mut first) = (None, None);
    for (key, value) in query.split('&').filter_map(|pair| pair.split_once('=')) {
        match key {
            "game" => {
                number = Some(value.parse().context("the game's number must be a whole number")?)
            }
            "first" => first = Some(value.parse().map_err(|error| anyhow!("{error}"))?),
            _ => bail!("there is no choice of {key:?}"),
        }
    }
    let record = read(contents, number, first);
    let record = record.map_err(|error| anyhow!(for_the_page(&format!("{error:#}"))))?;
    Ok(to_json(&record, opponents))
}

/// The readers name the flag that says who began. The page has a field for that.
fn for_the_page(message: &str) -> String {
    message.replace("--first", "the “First move” of Open")
}

/// A game or a position. Of several games it takes the last, unless `number` chooses one.
fn read(contents: &[u8], number: Option<u64>, first: Option<Color>) -> Result<Record> {
    let lines = || Lines::new("the text", Cursor::new(contents.to_vec()));
    if let Some(record) = match_log::read(lines()?, number)? {
        return Ok(record);
    }
    let game = match number {
        Some(number) => Record::parse_one(lines()?, first, number),
        None => Record::parse_last(lines()?, first),
    };
    // Moves can also be read as the position after them, which would pass over who is said to begin.
    if first.is_some() {
        return game;
    }
    game.or_else(|as_game| {
        let text = lines()?.into_text()?;
        match Position::read(&text) {
            Ok((position, notation)) => Ok(Record {
                notes: Vec::from_iter(notation.map(|notation| notation.assumption().to_owned())),
                ..Record::anonymous(Game::new(position))
            }),
            Err(as_position) if text.trim().lines().count() == 1 => Err(as_position.into()),
            Err(_) => Err(as_game),
        }
    })
}

fn to_json(record: &Record, opponents: &Opponents) -> Json {
    let Record { game, names, roles, .. } = record;
    let mut notes = Vec::from_iter(record.notes.iter().map(|note| for_the_page(note)));
    let mut player = |color: Color| {
        // An engine in a file is never started: at most it is recognised as one of ours.
        let opponent = match &roles[color.index()] {
            Role::Engine(Some(spec)) => opponents.index_of(spec).or_else(|| {
                notes.push(format!("this page has no opponent {spec}, so a level stands in"));
                opponents.usual()
            }),
            Role::Engine(None) => opponents.usual(),
            _ => None,
        };
        json!({ "name": names.0[color.index()], "opponent": opponent })
    };
    json!({
        "players": { "w": player(Color::White), "b": player(Color::Black) },
        "frames": frames::of_game(game),
        "result": record.result(),
        "notes": notes,
    })
}
