//! All that the page can ask for.

use anyhow::{Result, ensure};
use pentago_core::game::{Color, Move};
use serde::Deserialize;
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
    Opponents {},
    /// The frames of any line of play, which has nothing to do with the game.
    Frames(MoveList),
    /// Slow work. A question that is `fresh` takes the place of the one being worked on.
    Ask {
        question: Question,
        fresh: bool,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Player {
    name: String,
    /// An index into the [`Opponents`]; `None` is a person.
    opponent: Option<usize>,
}

/// `call` is JSON. `seed` is used if it starts a new game. `ask` has a question answered elsewhere,
/// and returns what is known so far.
pub fn answer(
    call: &[u8],
    game: &mut LiveGame<impl GameLog>,
    opponents: &Opponents,
    seed: u64,
    ask: impl FnOnce(Question, bool) -> Result<Json>,
) -> Result<Json> {
    match serde_json::from_slice(call)? {
        Call::Game {} => {}
        Call::NewGame { game: moves, w, b } => {
            game.replace(set_up(&moves, [w, b], opponents, seed)?)?
        }
        Call::Play { revision, r#move } => game.handle(Command::Play(r#move.0), revision)?,
        Call::Undo { revision } => game.handle(Command::Undo, revision)?,
        Call::Hint { revision } => game.handle(Command::Hint, revision)?,
        Call::Resign { revision } => game.handle(Command::Resign, revision)?,
        Call::Pause(is_paused) => game.pause(is_paused),
        Call::Save {} => return Ok(json!(game.saved())),
        Call::Opponents {} => return Ok(opponents.to_json()),
        Call::Frames(moves) => return Ok(frames::of_game(&moves.replay()?).into()),
        Call::Ask { question, fresh } => return ask(question, fresh),
    }
    Ok(game.to_json(opponents))
}

fn set_up(
    moves: &MoveList,
    players: [Player; 2],
    opponents: &Opponents,
    seed: u64,
) -> Result<Setup> {
    let game = moves.replay()?;
    ensure!(game.position().outcome().is_none(), "this game is over");
    let name = |color: Color| {
        display_name(&players[color.index()].name).unwrap_or_else(|| color.name().to_owned())
    };
    let [white, black] = players
        .each_ref()
        .map(|player| player.opponent.map(|index| opponents.engine(index)).transpose());
    Ok(Setup { game, names: Names(Color::BOTH.map(name)), engines: [white?, black?], seed })
}
