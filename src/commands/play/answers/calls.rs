//! All that the page can ask for.

use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::frames::{self, Written, WrittenGame};
use super::live_game::LiveGame;
use super::opponents::Opponents;
use super::questions::PageQuestion;
use super::tracing;
use crate::commands::play::browser::jobs::Jobs;
use crate::commands::play::options::{PlayOptions, Setup, fit_name};
use crate::commands::play::session::Command;
use crate::commands::play::transcript::Transcript;
use crate::game::{Color, Move};
use crate::lab::record::Names;
use crate::support::limits::Stop;
use crate::support::random::Random;
use crate::support::threads::lock;

/// Each call about the game is answered with the game as it then stands.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
enum PageCall {
    Game {},
    NewGame {
        game: WrittenGame,
        w: Contestant,
        b: Contestant,
    },
    Play {
        revision: u64,
        r#move: Written<Move>,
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
    Frames(WrittenGame),
    /// Slow work. A question that is `fresh` takes the place of the one being worked on.
    Ask {
        question: PageQuestion,
        fresh: bool,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contestant {
    name: String,
    /// A place among the [`Opponents`]; `None` is a person.
    opponent: Option<usize>,
}

pub(crate) struct Host {
    pub game: Mutex<LiveGame>,
    pub opponents: Opponents,
    jobs: Jobs,
    seed: Option<u64>,
    stop: Stop,
}

impl Host {
    pub fn new(setup: Setup, options: &PlayOptions, stop: &Stop) -> Result<Host> {
        Ok(Host {
            opponents: Opponents::new(setup.engines.iter().flatten())?,
            game: Mutex::new(LiveGame::start(setup, Transcript::new(&options.output))?),
            jobs: Jobs::start(stop)?,
            seed: options.seed,
            stop: stop.clone(),
        })
    }

    pub fn answer(&self, call: &[u8]) -> Result<Json> {
        let call = serde_json::from_slice(call)?;
        let mut game = lock(&self.game);
        self.stop.check()?;
        match call {
            PageCall::Game {} => {}
            PageCall::NewGame { game: moves, w, b } => {
                game.replace(self.set_up(&moves, [w, b])?)?
            }
            PageCall::Play { revision, r#move } => game.obey(Command::Play(r#move.0), revision)?,
            PageCall::Undo { revision } => game.obey(Command::Undo, revision)?,
            PageCall::Hint { revision } => game.obey(Command::Hint, revision)?,
            PageCall::Resign { revision } => game.obey(Command::Resign, revision)?,
            PageCall::Pause(is_paused) => game.pause(is_paused),
            PageCall::Save {} => return Ok(json!(game.saved())),
            PageCall::Opponents {} => return Ok(self.opponents.to_json()),
            PageCall::Frames(moves) => return Ok(frames::of_game(&moves.replay()?).into()),
            PageCall::Ask { question, fresh } => return self.jobs.ask(question, fresh),
        }
        Ok(game.to_json(&self.opponents))
    }

    fn set_up(&self, moves: &WrittenGame, players: [Contestant; 2]) -> Result<Setup> {
        let game = moves.replay()?;
        ensure!(game.position().outcome().is_none(), "this game is over");
        let name = |color: Color| {
            fit_name(&players[color.index()].name).unwrap_or_else(|| color.name().to_owned())
        };
        let [white, black] = players
            .each_ref()
            .map(|player| player.opponent.map(|place| self.opponents.engine(place)).transpose());
        let seed = self.seed.unwrap_or_else(Random::fresh_seed);
        Ok(Setup { game, names: Names(Color::BOTH.map(name)), engines: [white?, black?], seed })
    }

    /// The page that steps through the search for the AI's last move.
    pub fn trace(&self) -> Result<String> {
        let search = lock(&self.game).last_search();
        let (engine, position, seed) = search.context("the AI has not moved yet")?;
        tracing::page(&engine, &position, seed, &self.stop)
    }
}
