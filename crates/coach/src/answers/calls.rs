//! All that the page can ask for.

use anyhow::{Result, anyhow};
use pentago_core::game::{Color, Move};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::frames::{self, MoveList, Parsed};
use super::live_game::{GameLog, LiveGame};
use super::opponents::Opponents;
use super::questions::Question;
use crate::play::session::Command;
use crate::play::setup::{Setup, display_name};
use crate::record::Names;

/// Each call about the game is answered with the game as it then stands.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
enum Call {
    Game {},
    NewGame {
        game: MoveList,
        w: Player,
        b: Player,
    },
    Play {
        revision: u64,
        r#move: Parsed<Move>,
    },
    Undo {
        revision: u64,
    },
    Hint {
        revision: u64,
    },
    Resign {
        revision: u64,
    },
    Pause(bool),
    Save {},
    Transcript {},
    Opponents {},
    /// The frames of any line of play, which has nothing to do with the game.
    Frames(MoveList),
    /// Slow work. A question that is `fresh` takes the place of the one being worked on.
    Ask {
        question: Question,
        fresh: bool,
    },
    Cancel(Question),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Player {
    name: String,
    /// An index into the [`Opponents`]; `None` is a person.
    opponent: Option<usize>,
}

/// What only the caller can know, for a call that starts a new game.
#[derive(Clone, Copy, Deserialize)]
pub struct Moment {
    pub seed: u64,
    /// In milliseconds since 1970.
    pub time: u64,
}

pub enum Reply {
    Done(Json),
    /// The caller is to have this answered elsewhere, and to reply with what is known so far.
    Ask {
        question: Question,
        is_fresh: bool,
    },
    Cancel(Question),
}

/// `call` is JSON.
pub fn answer(
    call: &[u8],
    game: &mut LiveGame<impl GameLog>,
    opponents: &Opponents,
    moment: Moment,
) -> Result<Reply> {
    let done = |answer| Ok(Reply::Done(answer));
    match parse(call)? {
        Call::Game {} => {}
        Call::NewGame { game: moves, w, b } => {
            game.replace(set_up(&moves, [w, b], opponents, moment.seed)?, moment.time)?
        }
        Call::Play { revision, r#move } => game.handle(Command::Play(r#move.0), revision)?,
        Call::Undo { revision } => game.handle(Command::Undo, revision)?,
        Call::Hint { revision } => game.handle(Command::Hint, revision)?,
        Call::Resign { revision } => game.handle(Command::Resign, revision)?,
        Call::Pause(is_paused) => game.pause(is_paused),
        Call::Save {} => return done(json!(game.saved())),
        Call::Transcript {} => return done(json!(game.progress.transcript)),
        Call::Opponents {} => return done(opponents.to_json()),
        Call::Frames(moves) => return done(frames::of_game(&moves.replay()?).into()),
        Call::Ask { question, fresh } => return Ok(Reply::Ask { question, is_fresh: fresh }),
        Call::Cancel(question) => return Ok(Reply::Cancel(question)),
    }
    done(game.to_json(opponents))
}

/// The page shows an error to a person who has never seen the JSON, so it names no place there.
pub(super) fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        anyhow!(error.to_string().replace(&place, ""))
    })
}

fn set_up(
    moves: &MoveList,
    players: [Player; 2],
    opponents: &Opponents,
    seed: u64,
) -> Result<Setup> {
    let game = moves.replay()?;
    let name = |color: Color| {
        display_name(&players[color.index()].name).unwrap_or_else(|| color.name().to_owned())
    };
    let [white, black] = players
        .each_ref()
        .map(|player| player.opponent.map(|index| opponents.engine(index)).transpose());
    Ok(Setup { game, names: Names(Color::BOTH.map(name)), engines: [white?, black?], seed })
}
