//! Plays games between engines.

use anyhow::Result;

use super::schedule::{Fixture, Format, Schedule};
use super::standings::Standings;
use super::{experiment, openings};
use crate::engine::{Engine, EngineSpec, Fault};
use crate::game::Game;
use crate::lab::run::{Effort, GameRow, distinct_names};
use crate::support::error::Error;
use crate::support::limits::Stop;

/// Keeps one thread's engines from game to game, and starts each when it is first needed.
pub(crate) struct Referee<'a> {
    specs: &'a [EngineSpec],
    engines: Vec<Option<Engine>>,
}

impl<'a> Referee<'a> {
    pub fn new(specs: &'a [EngineSpec]) -> Referee<'a> {
        Referee { specs, engines: specs.iter().map(|_| None).collect() }
    }

    pub fn play(&mut self, fixture: Fixture, stop: &Stop) -> Result<GameRow> {
        let names = fixture.engines.map(|index| self.specs[index].name().to_owned());
        let mut row = GameRow {
            number: fixture.number,
            names,
            game: Game::new(fixture.start),
            efforts: Default::default(),
            forfeit_reason: String::new(),
        };
        while row.game.position().outcome().is_none() {
            let position = row.game.position();
            let side = position.side_to_move().index();
            let is_first_move = row.game.moves().len() < 2;
            let found = self.engine(fixture.engines[side], stop).and_then(|engine| {
                if is_first_move {
                    engine.new_game(fixture.seeds[side]);
                }
                engine.think(&position, stop)
            });
            let found = match found {
                Ok(found) => found,
                Err(error) => {
                    row.forfeit_reason = error.downcast::<Fault>()?.0;
                    break;
                }
            };
            let depth_sum = found.depth.into();
            row.efforts[side] += Effort {
                nodes: found.counters.nodes_visited,
                depth_sum,
                seconds: found.time.as_secs_f64(),
            };
            row.game.play(found.best_move)?;
        }
        Ok(row)
    }

    fn engine(&mut self, index: usize, stop: &Stop) -> Result<&mut Engine> {
        let engine = self.engines[index]
            .take()
            .map_or_else(|| Engine::start(&self.specs[index], stop), Ok)?;
        Ok(self.engines[index].insert(engine))
    }
}

/// The result of [`play_match`], from the first engine's side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchResult {
    /// Games won.
    pub wins: u64,
    /// Games tied.
    pub ties: u64,
    /// Games lost.
    pub losses: u64,
    /// One sentence that says who is stronger, or that it is too close to call.
    pub verdict: String,
}

/// Plays an even number of games on this thread, in pairs from random openings with the sides
/// swapped. They are the games that `pentago selfplay` plays with the same seed.
///
/// ```
/// let result = pentago::play_match(&"alphabeta:depth=2".parse()?, &"random".parse()?, 20, 1)?;
/// assert!(result.wins > result.losses, "{}", result.verdict);
/// # Ok::<(), pentago::Error>(())
/// ```
pub fn play_match(
    first: &EngineSpec,
    second: &EngineSpec,
    games: u64,
    seed: u64,
) -> Result<MatchResult, Error> {
    let play = || {
        let plies = experiment::DEFAULT_OPENING_PLIES;
        experiment::check_size(games, 1, plies)?;
        let names = distinct_names([first.name(), second.name()].into_iter());
        let specs =
            [first.clone().renamed(names[0].clone()), second.clone().renamed(names[1].clone())];
        let schedule = Schedule {
            engines: Vec::new(),
            names,
            format: Format::RoundRobin,
            seed,
            opening_plies: Some(plies),
            openings: None,
            sprt: None,
            shard: None,
        };
        let (starts, stop) = (openings::pool(seed, plies, games / 2), Stop::default());
        let (mut referee, mut standings) = (Referee::new(&specs), Standings::new(&schedule));
        for (index, spec) in specs.iter().enumerate() {
            spec.check_can_play()?;
            referee.engine(index, &stop)?;
        }
        for number in schedule.numbers(games) {
            standings.add(&referee.play(schedule.fixture(number, &starts), &stop)?)?;
        }
        let [losses, ties, wins] = standings.pairings[0].games;
        Ok(MatchResult { wins, ties, losses, verdict: standings.verdict() })
    };
    play().map_err(Error)
}
