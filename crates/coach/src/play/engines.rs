//! The running engines of a game. They are kept apart from the session, so that it can go on
//! answering while they think.

use anyhow::{Context, Result};
use pentago_core::engine::Engine;
use pentago_core::game::Position;
use pentago_core::limits::Stop;

use super::level::built_in_engine;
use super::session::{Command, SearchRequest};
use super::setup::Setup;
use crate::bounded_solver::BoundedSolver;
use crate::hint::Hint;

const HINT_ENGINE: &str = "best:time=1s,threads=all";

pub struct Engines {
    /// By colour.
    players: [Option<Engine>; 2],
    /// Started for the first hint, and kept for the later ones.
    for_hints: Option<(Engine, BoundedSolver)>,
}

impl Engines {
    pub fn start(setup: &Setup, stop: &Stop) -> Result<Engines> {
        let mut players = [None, None];
        for (player, spec) in players.iter_mut().zip(&setup.engines) {
            if let Some(spec) = spec {
                player.insert(Engine::start(spec, stop)?).new_game(setup.seed);
            }
        }
        Ok(Engines { players, for_hints: None })
    }

    /// Searches, and returns the command that tells the session what was found.
    pub fn search(&mut self, request: SearchRequest, stop: &Stop) -> Result<Command> {
        Ok(match request {
            SearchRequest::Move(position) => {
                let engine = self.players[position.side_to_move().index()].as_mut();
                let found = engine.context("a person plays this side")?.think(&position, stop)?;
                Command::FoundMove(position, Box::new(found))
            }
            SearchRequest::Hint(position) => {
                Command::FoundHint(position, self.hint(&position, stop)?)
            }
        })
    }

    fn hint(&mut self, position: &Position, stop: &Stop) -> Result<Hint> {
        let (engine, solver) = match &mut self.for_hints {
            Some(started) => started,
            unstarted => {
                let engine = Engine::start(&built_in_engine(HINT_ENGINE)?, stop)?;
                unstarted.insert((engine, BoundedSolver::new()?))
            }
        };
        let mut found = engine.think(position, stop)?;
        solver.try_to_prove(position, &mut found, stop)?;
        Hint::new(position, &found)
    }
}
