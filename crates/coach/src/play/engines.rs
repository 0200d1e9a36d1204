//! The running engines of a game. They are kept apart from the session, so that it can go on
//! answering while they think.

use anyhow::{Context, Result};
use pentago_core::engine::{Engine, EngineSpec};
use pentago_core::limits::Stop;
use pentago_core::text::NoFiles;

use super::session::{Command, Purpose, SearchRequest};
use super::setup::Setup;
use crate::bounded_solver::BoundedSolver;

const HINT_ENGINE: &str = "best:time=1s,threads=all";

pub struct Engines {
    /// By colour.
    players: [Option<Engine>; 2],
    /// Started for the first hint.
    hint_engine: Option<Engine>,
}

impl Engines {
    pub fn start(setup: &Setup, stop: &Stop) -> Result<Engines> {
        let mut players = [None, None];
        for (player, spec) in players.iter_mut().zip(&setup.engines) {
            if let Some(spec) = spec {
                player.insert(Engine::start(spec, stop)?).new_game(setup.seed);
            }
        }
        Ok(Engines { players, hint_engine: None })
    }

    /// Searches, and returns the command that tells the session what was found.
    pub fn search(&mut self, request: SearchRequest, stop: &Stop) -> Result<Command> {
        let engine = match (request.purpose, &mut self.hint_engine) {
            (Purpose::Move(side), _) => {
                self.players[side.index()].as_mut().context("a person plays this side")?
            }
            (Purpose::Hint, Some(hint_engine)) => hint_engine,
            (Purpose::Hint, unstarted) => {
                unstarted.insert(Engine::start(&EngineSpec::parse(HINT_ENGINE, &NoFiles)?, stop)?)
            }
        };
        let mut found = engine.think(&request.position, stop)?;
        if request.purpose == Purpose::Hint {
            BoundedSolver::new()?.settle(&request.position, &mut found, stop)?;
        }
        Ok(Command::Found(request, Box::new(found)))
    }
}
