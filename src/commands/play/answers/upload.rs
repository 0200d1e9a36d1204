//! A file or a pasted text from the page, read as `replay` would read it.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde_json::{Value as Json, json};

use super::frames;
use super::opponents::Opponents;
use crate::game::{Color, Game, Position};
use crate::lab::record::{Record, Role};
use crate::support::input::Lines;

/// `query` may choose among several games, as `game=2`.
pub(crate) fn open(contents: &[u8], query: &str, opponents: &Opponents) -> Result<Json> {
    let number = query.strip_prefix("game=").map(str::parse).transpose();
    let number = number.context("the game's number must be a whole number")?;
    // The readers take a path. This one is ours, and goes when the file is dropped.
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, contents)?;
    let record = read(file.path(), number).map_err(|error| {
        let reason = format!("{error:#}").replace(&file.path().display().to_string(), "the text");
        anyhow!(reason.replace("with replay --game N", "by its number"))
    })?;
    let mut notes = record.notes.clone();
    let mut player = |color: Color| {
        // An engine in a file is never started: at most it is recognised as one of ours.
        let opponent = match &record.roles[color.index()] {
            Role::Engine(Some(spec)) => opponents.place_of(spec).or_else(|| {
                notes.push(format!("{spec} plays on this page only if it is given with --engine"));
                opponents.usual()
            }),
            Role::Engine(None) => opponents.usual(),
            _ => None,
        };
        json!({ "name": record.names.0[color.index()], "opponent": opponent })
    };
    let (names, game) = (&record.names, &record.game);
    let conceded = record.concession.as_ref().map(|(loser, how)| names.conceded(*loser, how));
    Ok(json!({
        "players": { "w": player(Color::White), "b": player(Color::Black) },
        "frames": frames::of_game(game),
        "result": names.result(&game.position(), game.last_move()).or(conceded),
        "notes": notes,
    }))
}

fn read(path: &Path, number: Option<u64>) -> Result<Record> {
    let game = number.map_or_else(|| Record::read_last(path), |n| Record::read_one(path, None, n));
    game.or_else(|as_game| {
        let text = Lines::read(path)?.into_text()?;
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
