//! An engine from its spec: one interface to every way of choosing a move.

mod best;
mod custom;
pub mod kind;
mod mcts;
mod novice;
mod observe;
mod player;
mod pns;
mod random;
pub mod registry;
pub mod script;
mod spec;
mod tree;

use std::time::Duration;

use anyhow::{Result, ensure};

pub use custom::{Keys, register_player};
pub use observe::observe;
pub use player::{Analysis, Player, Request};
pub use player::{Fault, Reported};
pub use spec::EngineSpec;

use crate::clock;
use crate::error::Error;
use crate::game::Position;
use crate::limits::Stop;

/// A move may be this late, and a tenth of `time=`, by no fault of the player's: pipes and a busy
/// machine take their time.
const UNAVOIDABLE_DELAY: Duration = Duration::from_millis(50);

/// A running engine. It keeps its tables from one search to the next.
pub struct Engine {
    spec: EngineSpec,
    player: Box<dyn Player>,
}

impl Engine {
    /// Sets up the engine's tables, or starts its program.
    pub fn new(spec: &EngineSpec) -> Result<Engine, Error> {
        Engine::start(spec, &Stop::default()).map_err(Error)
    }

    /// Empties the tables, and sets the seed of an engine that uses chance.
    pub fn new_game(&mut self, seed: u64) {
        self.player.new_game(seed);
    }

    /// Searches within the engine's own limits. It is an error if the game is over.
    pub fn search(&mut self, position: &Position) -> Result<Analysis, Error> {
        self.think(position, &Stop::default()).map_err(Error)
    }

    /// The same, where starting a program may be interrupted.
    pub fn start(spec: &EngineSpec, stop: &Stop) -> Result<Engine> {
        Ok(Engine { spec: spec.clone(), player: (spec.plan.start)(stop)? })
    }

    pub fn spec(&self) -> &EngineSpec {
        &self.spec
    }

    /// The memory that a tree search of this depth holds.
    pub fn memory_bytes(&self, depth: u8) -> Option<usize> {
        self.spec.plan.tree.as_ref().map(|tree| tree.bytes(depth))
    }

    /// Searches within the engine's own limits, for a caller that has no use for a stopped search.
    pub fn think(&mut self, position: &Position, stop: &Stop) -> Result<Analysis> {
        let found = self.run(Request { position, limits: self.spec.limits(), stop, excluded: &[] });
        stop.check()?;
        found
    }

    /// A search that is stopped still gives the best move that it has.
    pub fn run(&mut self, request: Request) -> Result<Analysis> {
        let position = request.position;
        ensure!(position.outcome().is_none(), "the game is over in {position}");
        let started = clock::now();
        let found = script::catch(|| self.player.choose(&request).map_err(|error| error.0))?;
        // A player with set-up to leave out has timed itself.
        let time = if found.time.is_zero() { clock::now() - started } else { found.time };
        let is_late = |limit: Duration| time > limit + limit / 10 + UNAVOIDABLE_DELAY;
        Ok(Analysis { time, overran: request.limits.time.is_some_and(is_late), ..found })
    }
}
