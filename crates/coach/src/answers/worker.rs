//! What a worker of the static site does with a request. Workers share no memory, so a request
//! about the game brings the stored game along, and its answer has the next one.

use anyhow::{Result, bail};
use pentago_core::game::{Color, Game, Position};
use pentago_core::heuristic::Network;
use pentago_core::limits::Stop;
use pentago_core::memory::{self, OutOfMemory};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::calls::{self, Moment, Reply};
use super::live_game::LiveGame;
use super::opponents::Opponents;
use super::questions::Question;
use super::{benchmark, stored_game, upload};
use crate::play::engines::Engines;
use crate::play::level::Level;
use crate::play::setup::Setup;
use crate::record::Names;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
enum Request {
    /// The body is one of the [`calls`]. On a first visit, no game is stored.
    Call { stored: Option<String>, moment: Moment },
    /// Makes the search that the game waits for.
    Search { stored: String },
    /// The body is a [`Question`].
    Ask {},
    /// The body is a file.
    Open { query: String },
    /// The page never asks for this.
    Benchmark(benchmark::Task),
}

/// Tells the engine how much memory it may take, and where it gets a network by its name.
pub fn set_up(memory_bytes: usize, networks: fn(&str) -> Result<Vec<u8>>) {
    memory::set_limit(memory_bytes);
    Network::set_source(networks);
}

/// Whether the request might succeed in a worker that asks for less.
pub fn is_out_of_memory(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| cause.is::<OutOfMemory>())
}

#[derive(Default)]
pub struct Worker {
    /// With the time at which their game was started.
    engines: Option<(u64, Engines)>,
}

impl Worker {
    /// `request` is JSON. `show` is called with the answer to a question so far.
    pub fn answer(&mut self, request: &[u8], body: &[u8], show: &dyn Fn(Json)) -> Result<Json> {
        let opponents = Opponents::new([]);
        match calls::parse(request)? {
            Request::Call { stored, moment } => {
                let mut game = match stored {
                    Some(stored) => stored_game::read(&stored, &opponents)?,
                    None => first_game(moment)?,
                };
                let Reply::Done(answer) = calls::answer(body, &mut game, &opponents, moment)?
                else {
                    bail!("slow work is for another worker");
                };
                Ok(json!({ "stored": stored_game::write(&game, &opponents)?, "answer": answer }))
            }
            Request::Search { stored } => {
                let mut game = stored_game::read(&stored, &opponents)?;
                self.search(&mut game)?;
                Ok(stored_game::write(&game, &opponents)?.into())
            }
            Request::Ask {} => calls::parse::<Question>(body)?.answer(&Stop::default(), show),
            Request::Open { query } => upload::answer(body, &query, &opponents),
            Request::Benchmark(task) => benchmark::run(&task),
        }
    }

    fn search(&mut self, game: &mut LiveGame<()>) -> Result<()> {
        let Some(job) = game.next_search(&Stop::default()) else { return Ok(()) };
        let mut search = || {
            let kept = self.engines.take().filter(|(started, _)| *started == job.game_started);
            let engines = match kept {
                Some((_, engines)) => engines,
                None => Engines::start(&job.setup, &job.stop)?,
            };
            self.engines.insert((job.game_started, engines)).1.search(job.request, &job.stop)
        };
        match search() {
            Err(error) if is_out_of_memory(&error) => return Err(error),
            // The game keeps any other error, for the page to show.
            found => drop(game.finish(&job, found)),
        }
        Ok(())
    }
}

/// The game that `play --browser` opens on too.
fn first_game(moment: Moment) -> Result<LiveGame<()>> {
    let setup = Setup {
        game: Game::new(Position::start(Color::White)),
        names: Names(["Human", "AI"].map(str::to_owned)),
        engines: [None, Some(Level::default().engine()?)],
        seed: moment.seed,
    };
    LiveGame::start(setup, (), moment.time)
}
