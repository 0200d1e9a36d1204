//! Plays games between engines.

use anyhow::Result;
use pentago_core::engine::{Analysis, Engine, EngineSpec, Fault};
use pentago_core::game::{Game, Position};
use pentago_core::limits::Stop;
use pentago_core::memory::MIB;

use crate::record::{Effort, GameRow};

/// What a referee may hold in engines that are not playing, to spare small ones a new start.
pub const IDLE_BYTES: usize = 16 * MIB;

/// One game to be played.
pub struct ScheduledGame {
    pub number: u64,
    pub engines: [usize; 2],
    pub start: Position,
    pub seeds: [u64; 2],
}

pub struct PlayedGame {
    pub row: GameRow,
    /// The search behind each move, if the referee keeps them.
    pub searches: Vec<Analysis>,
}

/// One thread's engines. It starts each when it is needed, and ends those that are not.
pub struct Referee<'a> {
    specs: &'a [EngineSpec],
    engines: Vec<Option<Engine>>,
    keeps_searches: bool,
}

impl<'a> Referee<'a> {
    pub fn new(specs: &'a [EngineSpec], keeps_searches: bool) -> Referee<'a> {
        Referee { specs, engines: specs.iter().map(|_| None).collect(), keeps_searches }
    }

    pub fn play(&mut self, scheduled: ScheduledGame, stop: &Stop) -> Result<PlayedGame> {
        self.end_idle_engines(scheduled.engines);
        let specs = scheduled.engines.map(|index| &self.specs[index]);
        let mut row = GameRow {
            number: scheduled.number,
            names: specs.map(|spec| spec.name().to_owned()),
            game: Game::new(scheduled.start),
            efforts: specs.map(Effort::none_yet),
            forfeit_reason: String::new(),
            forfeit_error: String::new(),
        };
        let mut searches = Vec::new();
        while row.game.position().outcome().is_none() {
            let position = row.game.position();
            let side = position.side_to_move().index();
            let is_first_move = row.game.moves().len() < 2;
            let found = self.engine(scheduled.engines[side], stop).and_then(|engine| {
                if is_first_move {
                    engine.new_game(scheduled.seeds[side]);
                }
                engine.think(&position, stop)
            });
            let found = match found {
                Ok(found) => found,
                Err(error) => {
                    let Fault(text) = error.downcast()?;
                    let (reason, error) = text.split_once('\n').unwrap_or((&text, ""));
                    (row.forfeit_reason, row.forfeit_error) = (reason.into(), error.trim().into());
                    break;
                }
            };
            row.efforts[side].add(&found);
            row.game.play(found.best_move)?;
            if self.keeps_searches {
                searches.push(found);
            }
        }
        Ok(PlayedGame { row, searches })
    }

    fn end_idle_engines(&mut self, playing: [usize; 2]) {
        let mut spare = IDLE_BYTES;
        for (index, (slot, spec)) in self.engines.iter_mut().zip(self.specs).enumerate() {
            if slot.is_some() && !playing.contains(&index) {
                // A program that stays running may hold any amount.
                let stays_running = spec.is_program() && spec.algorithm() != "oneshot";
                match spare.checked_sub(spec.memory_bytes()).filter(|_| !stays_running) {
                    Some(left) => spare = left,
                    None => *slot = None,
                }
            }
        }
    }

    pub fn engine(&mut self, index: usize, stop: &Stop) -> Result<&mut Engine> {
        Ok(match &mut self.engines[index] {
            Some(engine) => engine,
            idle => idle.insert(Engine::start(&self.specs[index], stop)?),
        })
    }
}
