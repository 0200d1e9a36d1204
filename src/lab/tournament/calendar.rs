//! The number of each game. Everything about a game follows from the seed and that number.
//!
//! Games are numbered from 1, round by round, and a round is two games for each pairing. When
//! engines enter late, their games of the rounds so far come next, so that no number changes.

use std::ops::Range;

use super::schedule::{MAX_GAMES, Schedule, Stage};
use crate::game::Position;
use crate::lab::run::Shard;
use crate::support::random::Random;

/// Some rounds of some pairings, whose games have consecutive numbers.
struct Stretch {
    /// Counts the pairs of games from 0, across pairings.
    first_pair: u64,
    rounds: Range<u64>,
    pairings: Vec<(usize, usize)>,
}

impl Stretch {
    /// Its pairs in the first `rounds` rounds of the tournament.
    fn pairs(&self, rounds: u64) -> Range<u64> {
        let rounds = rounds.clamp(self.rounds.start, self.rounds.end) - self.rounds.start;
        self.first_pair..self.first_pair + rounds * self.pairings.len() as u64
    }
}

pub(crate) struct Calendar {
    stretches: Vec<Stretch>,
    seed: u64,
    shard: Option<Shard>,
}

/// Where a game stands in the schedule.
pub(super) struct Placing {
    pub pair: u64,
    pub round: u64,
    /// White's engine and black's, by their place in the tournament.
    pub engines: [usize; 2],
}

/// One game to be played.
pub(crate) struct Fixture {
    pub number: u64,
    pub engines: [usize; 2],
    pub start: Position,
    pub seeds: [u64; 2],
}

impl Calendar {
    pub fn new(schedule: &Schedule) -> Calendar {
        let (mut stretches, mut first_pair) = (Vec::new(), 0);
        let mut before = Stage { engines: 0, games: 0 };
        let last = Stage { engines: schedule.names.len(), games: MAX_GAMES };
        for &stage in schedule.stages.iter().chain([&last]) {
            let catching_up = (0..before.games / 2, before.engines..stage.engines);
            let going_on = (before.games / 2..stage.games / 2, 0..stage.engines);
            for (rounds, later_engine) in [catching_up, going_on] {
                let mut pairings = schedule.pairings();
                pairings.retain(|(_, second)| later_engine.contains(second));
                let stretch = Stretch { first_pair, rounds, pairings };
                first_pair = stretch.pairs(u64::MAX).end;
                stretches.push(stretch);
            }
            before = stage;
        }
        Calendar { stretches, seed: schedule.seed, shard: schedule.shard }
    }

    /// The numbers of this run's games, with this many for each pairing.
    pub fn numbers(&self, games: u64) -> impl Iterator<Item = u64> {
        let pairs = self.stretches.iter().flat_map(move |stretch| stretch.pairs(games / 2));
        pairs.flat_map(|pair| [2 * pair + 1, 2 * pair + 2]).filter(|&number| {
            self.shard.is_none_or(|shard| Shard::of_game(number, shard.count) == shard)
        })
    }

    /// `None` for a number that no game has.
    pub(super) fn placing(&self, number: u64) -> Option<Placing> {
        let pair = (1..=MAX_GAMES).contains(&number).then(|| (number - 1) / 2)?;
        let stretch =
            self.stretches.iter().find(|stretch| stretch.pairs(u64::MAX).contains(&pair))?;
        let (index, pairings) = (pair - stretch.first_pair, stretch.pairings.len() as u64);
        let (first, second) = stretch.pairings[(index % pairings) as usize];
        let engines = if number % 2 == 1 { [first, second] } else { [second, first] };
        Some(Placing { pair, round: stretch.rounds.start + index / pairings, engines })
    }

    /// For one of [`Calendar::numbers`].
    pub fn fixture(&self, number: u64, starts: &[Position]) -> Fixture {
        let Placing { round, engines, .. } = self.placing(number).expect("the game has a place");
        // Stream 0 makes the openings.
        let mut random = Random::new(self.seed, number);
        Fixture {
            number,
            engines,
            start: starts[(round % starts.len() as u64) as usize],
            seeds: [random.seed(), random.seed()],
        }
    }
}
