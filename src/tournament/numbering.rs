//! The number of each game. Everything about a game follows from the seed and that number.
//!
//! Games are numbered from 1, round by round, and a round is two games for each pairing. When
//! engines enter late, their games of the rounds so far come next, so that no number changes.

use std::ops::Range;

use pentago_coach::play::referee::ScheduledGame;
use pentago_core::game::Position;
use pentago_core::random::Random;

use super::schedule::{MAX_GAMES, Schedule, Stage};
use crate::run::Shard;

/// Some rounds of some pairings, whose games have consecutive numbers.
struct Block {
    /// Counts the pairs of games from 0, across pairings.
    first_pair: u64,
    rounds: Range<u64>,
    pairings: Vec<(usize, usize)>,
}

impl Block {
    /// Its pairs in the first `rounds` rounds of the tournament.
    fn pairs(&self, rounds: u64) -> Range<u64> {
        let rounds = rounds.clamp(self.rounds.start, self.rounds.end) - self.rounds.start;
        self.first_pair..self.first_pair + rounds * self.pairings.len() as u64
    }
}

pub(crate) struct GameNumbering {
    blocks: Vec<Block>,
    seed: u64,
    shard: Option<Shard>,
}

/// Where a game stands in the schedule.
pub(super) struct GameSlot {
    pub pair: u64,
    pub round: u64,
    /// White's engine and black's, by their place in the tournament.
    pub engines: [usize; 2],
}

impl GameNumbering {
    pub fn new(schedule: &Schedule) -> GameNumbering {
        let (mut blocks, mut first_pair) = (Vec::new(), 0);
        let mut before = Stage { engines: 0, games: 0 };
        let last = Stage { engines: schedule.names.len(), games: MAX_GAMES };
        for &stage in schedule.stages.iter().chain([&last]) {
            let catching_up = (0..before.games / 2, before.engines..stage.engines);
            let going_on = (before.games / 2..stage.games / 2, 0..stage.engines);
            for (rounds, later_engine) in [catching_up, going_on] {
                let mut pairings = schedule.pairings();
                pairings.retain(|(_, second)| later_engine.contains(second));
                let block = Block { first_pair, rounds, pairings };
                first_pair = block.pairs(u64::MAX).end;
                blocks.push(block);
            }
            before = stage;
        }
        GameNumbering { blocks, seed: schedule.seed, shard: schedule.shard }
    }

    /// The numbers of this run's games, with this many for each pairing.
    pub fn numbers(&self, games: u64) -> impl Iterator<Item = u64> {
        let pairs = self.blocks.iter().flat_map(move |block| block.pairs(games / 2));
        pairs.flat_map(|pair| [2 * pair + 1, 2 * pair + 2]).filter(|&number| {
            self.shard.is_none_or(|shard| Shard::of_game(number, shard.count) == shard)
        })
    }

    /// How many of those there are.
    pub fn count(&self, games: u64) -> u64 {
        let Shard { number, count } = self.shard.unwrap_or(Shard { number: 1, count: 1 });
        let ours_before = |pair: u64| (pair + count - number) / count;
        let pairs = self.blocks.iter().map(|block| block.pairs(games / 2));
        pairs.map(|pairs| 2 * (ours_before(pairs.end) - ours_before(pairs.start))).sum()
    }

    /// `None` for a number that no game has.
    pub(super) fn slot(&self, number: u64) -> Option<GameSlot> {
        let pair = (1..=MAX_GAMES).contains(&number).then(|| (number - 1) / 2)?;
        let block = self.blocks.iter().find(|block| block.pairs(u64::MAX).contains(&pair))?;
        let (index, pairings) = (pair - block.first_pair, block.pairings.len() as u64);
        let (first, second) = block.pairings[(index % pairings) as usize];
        let engines = if number % 2 == 1 { [first, second] } else { [second, first] };
        Some(GameSlot { pair, round: block.rounds.start + index / pairings, engines })
    }

    /// For one of [`GameNumbering::numbers`].
    pub fn game(&self, number: u64, starts: &[Position]) -> ScheduledGame {
        let GameSlot { round, engines, .. } = self.slot(number).expect("the game has a place");
        // Stream 0 makes the openings.
        let mut random = Random::new(self.seed, number);
        let start = starts[(round % starts.len() as u64) as usize];
        ScheduledGame { number, engines, start, seeds: [random.seed(), random.seed()] }
    }
}
