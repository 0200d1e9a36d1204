//! An engine from its spelling: one interface to every way of choosing a move.

mod best;
mod kind;
pub(crate) mod program;
mod spec;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

pub use spec::EngineSpec;
pub(crate) use spec::digest;

use crate::game::{Board, Move, Position, Value};
use crate::search::{Counters, Task, TreeSearch, mcts};
use crate::simd::{CodePath, Cpu, with_cpu};
use crate::support::error::Error;
use crate::support::limits::{Budget, Limits, Stop};
use crate::support::random::Random;
use best::BestPlayer;
use kind::Kind;
use program::Program;

/// The result of one search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play.
    pub best_move: Move,
    /// What the position is worth to the side to move.
    pub value: Value,
    /// The depth that was completed, in the engine's unit.
    pub depth: u8,
    /// What the search did.
    pub counters: Counters,
    /// How long it took.
    pub time: Duration,
    /// False if another limit cut it short of the depth that was asked for.
    pub(crate) reached_depth: bool,
}

impl Analysis {
    fn new(best_move: Move, value: Value, depth: u8, counters: Counters) -> Analysis {
        Analysis { best_move, value, depth, counters, time: Duration::ZERO, reached_depth: true }
    }
}

/// What to search, and when to end.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub position: &'a Position,
    pub limits: Limits,
    pub stop: &'a Stop,
    /// Boards that the move may not lead to, for an engine that ranks moves. Some move must be left.
    pub excluded: &'a [Board],
}

enum Player {
    Random,
    Tree(TreeSearch),
    Mcts { exploration: f32 },
    Best(Box<BestPlayer>),
    Program(Program),
}

/// A running engine. It keeps its tables from one search to the next.
///
/// ```
/// use pentago::{Color, Engine, Position, Value};
///
/// let mut engine = Engine::new(&"alphabeta:depth=2".parse()?)?;
/// let found = engine.search(&Position::start(Color::White))?;
/// assert_eq!(found.best_move.to_string(), "1/5 1L");
/// assert_eq!((found.value, found.counters.nodes_visited), (Value::Estimate(-2), 6297));
/// # Ok::<(), pentago::Error>(())
/// ```
pub struct Engine {
    spec: EngineSpec,
    player: Player,
    seed: u64,
}

impl Engine {
    /// Sets up the engine's tables, or starts its program.
    pub fn new(spec: &EngineSpec) -> Result<Engine, Error> {
        Engine::start(spec, &Stop::default()).map_err(Error)
    }

    /// Empties the tables, and sets the seed of an engine that uses chance.
    pub fn new_game(&mut self, seed: u64) {
        self.seed = seed;
        match &mut self.player {
            Player::Tree(search) => search.clear(),
            Player::Best(player) => player.clear(),
            Player::Program(program) => program.new_game(),
            Player::Random | Player::Mcts { .. } => {}
        }
    }

    /// Searches within the engine's own limits. It is an error if the game is over.
    pub fn search(&mut self, position: &Position) -> Result<Analysis, Error> {
        self.think(position, &Stop::default()).map_err(Error)
    }

    pub(crate) fn start(spec: &EngineSpec, stop: &Stop) -> Result<Engine> {
        let path = CodePath::chosen();
        let player = match &spec.kind {
            Kind::Random => Player::Random,
            Kind::Tree(config, loaded) => {
                Player::Tree(TreeSearch::new(*config, loaded.evaluator.clone(), path)?)
            }
            Kind::Mcts { exploration } => Player::Mcts { exploration: *exploration },
            Kind::Best(config, _) => Player::Best(Box::new(BestPlayer::new(config.clone(), path)?)),
            Kind::Program(config) => Player::Program(Program::start(config.clone(), stop)?),
        };
        Ok(Engine { spec: spec.clone(), player, seed: 0 })
    }

    pub(crate) fn spec(&self) -> &EngineSpec {
        &self.spec
    }

    /// The memory that a tree search of this depth holds.
    pub(crate) fn memory_bytes(&self, depth: u8) -> Option<usize> {
        if let Player::Tree(search) = &self.player {
            Some(search.memory_bytes(depth))
        } else {
            None
        }
    }

    /// Searches within the engine's own limits, for a caller that has no use for a stopped search.
    pub(crate) fn think(&mut self, position: &Position, stop: &Stop) -> Result<Analysis> {
        let found = self.run(Request { position, limits: self.spec.limits(), stop, excluded: &[] });
        stop.check()?;
        found
    }

    /// A search that is stopped still gives the best move that it has.
    pub(crate) fn run(&mut self, request: Request) -> Result<Analysis> {
        let Request { position, limits, stop, excluded } = request;
        ensure!(position.outcome().is_none(), "the game is over in {position}");
        let started = Instant::now();
        // Chance follows from the seed and the board alone, so a resumed game goes on as it would have.
        let mut random = Random::new(self.seed, position.board().key());
        let analysis = match &mut self.player {
            Player::Random => {
                let mv = random.legal_move(position).expect("an unfinished game has a move");
                Analysis::new(mv, Value::Estimate(0), 0, Counters::default())
            }
            Player::Tree(search) => {
                let budget = Budget::new(&limits, stop);
                let found = search.search(&Task {
                    position,
                    depth: limits.depth,
                    budget,
                    excluded,
                    seed: self.seed,
                });
                let value = found.score.value_at(position.stone_count());
                let reached_depth = found.finished || limits.depth.is_none();
                Analysis {
                    reached_depth,
                    ..Analysis::new(found.best_move, value, found.depth, found.counters)
                }
            }
            Player::Mcts { exploration } => {
                let budget = Budget::new(&limits, stop);
                let found = with_cpu!(CodePath::chosen(), |cpu| {
                    cpu.enter(
                        #[inline(always)]
                        || mcts(cpu, position, *exploration, budget, &mut random),
                    )
                });
                Analysis::new(
                    found.best_move,
                    Value::Estimate(found.score.points()),
                    found.depth,
                    found.counters,
                )
            }
            Player::Best(player) => player.choose(request, &mut random)?,
            Player::Program(program) => program.choose(request)?,
        };
        Ok(Analysis { time: started.elapsed(), ..analysis })
    }
}
