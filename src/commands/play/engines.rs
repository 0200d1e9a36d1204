//! The running engines of a game. They are kept apart from the session, so that it can go on
//! answering while they think.

use anyhow::{Context, Result};

use super::options::Setup;
use super::session::{Command, Thinker, Thought};
use crate::engine::{Engine, EngineSpec};
use crate::lab::examiner::Examiner;
use crate::support::limits::Stop;

const ADVISER: &str = "best:time=1s,threads=all";

pub(super) struct Thinkers {
    /// By colour.
    players: [Option<Engine>; 2],
    /// Started for the first hint.
    adviser: Option<Engine>,
}

impl Thinkers {
    pub fn start(setup: &Setup, stop: &Stop) -> Result<Thinkers> {
        let mut players = [None, None];
        for (player, spec) in players.iter_mut().zip(&setup.engines) {
            if let Some(spec) = spec {
                player.insert(Engine::start(spec, stop)?).new_game(setup.seed);
            }
        }
        Ok(Thinkers { players, adviser: None })
    }

    /// Searches, and returns the command that tells the session what was found.
    pub fn think(&mut self, thought: Thought, stop: &Stop) -> Result<Command> {
        let engine = match (thought.thinker, &mut self.adviser) {
            (Thinker::Player(side), _) => {
                self.players[side.index()].as_mut().context("a person plays this side")?
            }
            (Thinker::Adviser, Some(adviser)) => adviser,
            (Thinker::Adviser, unstarted) => {
                unstarted.insert(Engine::start(&EngineSpec::parse(ADVISER, None)?, stop)?)
            }
        };
        let mut found = engine.think(&thought.position, stop)?;
        if thought.thinker == Thinker::Adviser {
            Examiner::new()?.settle(&thought.position, &mut found, stop)?;
        }
        Ok(Command::Found(thought, Box::new(found)))
    }
}
