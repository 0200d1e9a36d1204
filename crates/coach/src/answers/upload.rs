//! A file or a pasted text from the page, read as `replay` would read it.

use std::io::Cursor;

use anyhow::Result;
use pentago_core::game::{Color, Game, Position};
use pentago_core::text::Lines;
use serde_json::{Value as Json, json};

use super::frames;
use super::opponents::Opponents;
use crate::record::{Record, Role};

pub fn lines(contents: &[u8]) -> Result<Lines> {
    Lines::new("the text", Cursor::new(contents.to_vec()))
}

/// A game or a position. Of several games it takes the last, unless `number` chooses one.
pub fn read(contents: &[u8], number: Option<u64>) -> Result<Record> {
    let game = match number {
        Some(number) => Record::parse_one(lines(contents)?, None, number),
        None => Record::parse_last(lines(contents)?),
    };
    game.or_else(|as_game| {
        let text = lines(contents)?.into_text()?;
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

pub fn to_json(record: &Record, opponents: &Opponents) -> Json {
    let Record { game, names, roles, .. } = record;
    let mut notes = record.notes.clone();
    let mut player = |color: Color| {
        // An engine in a file is never started: at most it is recognised as one of ours.
        let opponent = match &roles[color.index()] {
            Role::Engine(Some(spec)) => opponents.index_of(spec).or_else(|| {
                notes.push(format!("{spec} plays on this page only if it is given with --engine"));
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
