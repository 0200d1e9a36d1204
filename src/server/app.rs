//! What the server's threads share: the game, and the queue of slow work.

use std::sync::Mutex;
use std::time::UNIX_EPOCH;

use anyhow::{Result, ensure};
use pentago_coach::answers::calls::{self, Moment, Reply};
use pentago_coach::answers::live_game::{GameLog, LiveGame};
use pentago_coach::answers::opponents::Opponents;
use pentago_coach::answers::upload;
use pentago_coach::play::setup::Setup;
use pentago_core::limits::Stop;
use pentago_core::random::Random;
use pentago_core::threads::lock;
use serde_json::Value as Json;

use super::jobs::Jobs;

pub(crate) struct App<L> {
    pub game: Mutex<LiveGame<L>>,
    /// When the game that the program began with was started.
    pub first_started: u64,
    opponents: Opponents,
    jobs: Jobs,
    seed: Option<u64>,
    stop: Stop,
}

impl<L: GameLog> App<L> {
    pub fn new(setup: Setup, log: L, seed: Option<u64>, stop: &Stop) -> Result<App<L>> {
        let first_started = now();
        Ok(App {
            first_started,
            opponents: Opponents::new(setup.engines.iter().flatten()),
            game: Mutex::new(LiveGame::start(setup, log, first_started)?),
            jobs: Jobs::start(stop)?,
            seed,
            stop: stop.clone(),
        })
    }

    pub fn call(&self, call: &[u8]) -> Result<Json> {
        let mut game = lock(&self.game);
        // Once the program is ending, nothing more may be written to the transcript.
        ensure!(!self.stop.is_requested(), "the program has ended");
        let moment = Moment { seed: self.seed.unwrap_or_else(Random::fresh_seed), time: now() };
        match calls::answer(call, &mut game, &self.opponents, moment)? {
            Reply::Done(answer) => Ok(answer),
            Reply::Ask { question, is_fresh } => self.jobs.ask(question, is_fresh),
            Reply::Cancel(question) => {
                self.jobs.cancel(&question);
                Ok(Json::Null)
            }
        }
    }

    pub fn open(&self, contents: &[u8], query: &str) -> Result<Json> {
        upload::answer(contents, query, &self.opponents)
    }
}

/// In milliseconds since 1970.
fn now() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}
