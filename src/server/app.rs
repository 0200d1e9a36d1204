//! What the server's threads share: the game, and the queue of slow work.

use std::sync::Mutex;

use anyhow::{Context, Result};
use pentago_coach::answers::calls;
use pentago_coach::answers::live_game::{GameLog, LiveGame};
use pentago_coach::answers::opponents::Opponents;
use pentago_coach::answers::{tracing, upload};
use pentago_coach::play::setup::Setup;
use pentago_core::limits::Stop;
use pentago_core::random::Random;
use pentago_core::threads::lock;
use serde_json::Value as Json;

use super::jobs::Jobs;
use crate::record_files;

pub(crate) struct App<L> {
    pub game: Mutex<LiveGame<L>>,
    opponents: Opponents,
    jobs: Jobs,
    seed: Option<u64>,
    stop: Stop,
}

impl<L: GameLog> App<L> {
    pub fn new(setup: Setup, log: L, seed: Option<u64>, stop: &Stop) -> Result<App<L>> {
        Ok(App {
            opponents: Opponents::new(setup.engines.iter().flatten())?,
            game: Mutex::new(LiveGame::start(setup, log)?),
            jobs: Jobs::start(stop)?,
            seed,
            stop: stop.clone(),
        })
    }

    pub fn call(&self, call: &[u8]) -> Result<Json> {
        let mut game = lock(&self.game);
        // Once the program is ending, nothing more may be written to the transcript.
        self.stop.check()?;
        let seed = self.seed.unwrap_or_else(Random::fresh_seed);
        let ask = |question, is_fresh| self.jobs.ask(question, is_fresh);
        calls::answer(call, &mut game, &self.opponents, seed, ask)
    }

    /// `query` may choose among several games, as `game=2`.
    pub fn open(&self, contents: &[u8], query: &str) -> Result<Json> {
        let number = query.strip_prefix("game=").map(str::parse).transpose();
        let number = number.context("the game's number must be a whole number")?;
        let record = record_files::read_upload(contents, number)?;
        Ok(upload::to_json(&record, &self.opponents))
    }

    /// The page that steps through the search for the AI's last move.
    pub fn trace(&self) -> Result<String> {
        let search = lock(&self.game).last_search();
        let (engine, position, seed) = search.context("the AI has not moved yet")?;
        tracing::page(&engine, &position, seed, &self.stop)
    }
}
