//! Running totals of a tournament. They take the same memory after ten games or a million.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::experiment::MAX_GAMES;
use super::ratings::Ratings;
use super::schedule::Schedule;
use super::sprt::Hypothesis;
use super::statistics::{Sample, with_margin};
use crate::game::{Color, Outcome};
use crate::lab::run::{Effort, GameEnd, GameRow};
use crate::support::input::name_key;

/// A set of game numbers, a bit each.
#[derive(Clone, Default)]
pub(crate) struct GameSet(Vec<u64>);

impl GameSet {
    pub fn contains(&self, number: u64) -> bool {
        self.0.get((number / 64) as usize).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    fn insert(&mut self, number: u64) {
        let word = (number / 64) as usize;
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (number % 64);
    }
}

/// The results between two engines, from the side of the first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pairing {
    pub engines: (usize, usize),
    /// Losses, ties and wins.
    pub games: [u64; 3],
    /// Complete pairs by their half points.
    pub pairs: [u64; 5],
}

#[derive(Clone, Copy, Default)]
pub(crate) struct EngineTotals {
    /// Losses, ties and wins.
    pub games: [u64; 3],
    pub forfeits: u64,
    pub moves: u64,
    pub effort: Effort,
}

pub(crate) struct Standings<'a> {
    pub schedule: &'a Schedule,
    pub pairings: Vec<Pairing>,
    pub engines: Vec<EngineTotals>,
    /// The losses, ties and wins of the side that moved first after the opening.
    pub first_mover: [u64; 3],
    /// In the order of [`GameEnd::ALL`].
    pub endings: [u64; GameEnd::ALL.len()],
    played: GameSet,
    rounds: u64,
    /// The half points of each game whose partner has not come yet.
    unpaired: HashMap<u64, usize>,
    decision: Option<Hypothesis>,
}

impl<'a> Standings<'a> {
    pub fn new(schedule: &'a Schedule) -> Standings<'a> {
        Standings {
            schedule,
            pairings: schedule
                .pairings()
                .into_iter()
                .map(|engines| Pairing { engines, ..Pairing::default() })
                .collect(),
            engines: vec![EngineTotals::default(); schedule.names.len()],
            first_mover: [0; 3],
            endings: Default::default(),
            played: GameSet::default(),
            rounds: 0,
            unpaired: HashMap::new(),
            decision: None,
        }
    }

    /// Counts a game, unless it is not one of this run's or has been counted.
    pub fn add(&mut self, row: &GameRow) -> Result<()> {
        let number = row.number;
        ensure!((1..=MAX_GAMES).contains(&number), "there is no game {number}");
        ensure!(!self.played.contains(number), "game {number} is there twice");
        let slot = self.schedule.slot(number);
        let [white, black] = slot.engines.map(|engine| &self.schedule.names[engine]);
        let is_named = |name: &str, side: usize| {
            name == row.names[side] || name_key(name) == name_key(&row.names[side])
        };
        ensure!(
            is_named(white, 0) && is_named(black, 1),
            "game {number} of this run is {white} against {black}"
        );
        self.played.insert(number);
        self.rounds = self.rounds.max(slot.round + 1);

        let (outcome, end, first) =
            (row.outcome(), GameEnd::of(&row.game), row.game.start().side_to_move());
        let half_points = |color: Color| {
            if outcome == Outcome::Tie {
                1
            } else {
                2 * usize::from(outcome == Outcome::Win(color))
            }
        };
        for color in Color::BOTH {
            let totals = &mut self.engines[slot.engines[color.index()]];
            totals.games[half_points(color)] += 1;
            totals.forfeits += u64::from(end == GameEnd::Forfeit && half_points(color) == 0);
            totals.moves += (row.game.moves().len() as u64 + u64::from(color == first)) / 2;
            totals.effort += row.efforts[color.index()];
        }
        self.first_mover[half_points(first)] += 1;
        self.endings[end.index()] += 1;

        let pairing = &mut self.pairings[slot.pairing];
        let scored = half_points(if slot.engines[0] == pairing.engines.0 {
            Color::White
        } else {
            Color::Black
        });
        pairing.games[scored] += 1;
        if let Some(partner) = self.unpaired.remove(&slot.pair) {
            pairing.pairs[scored + partner] += 1;
            self.decision = self.schedule.sprt.and_then(|sprt| sprt.decide(&pairing.pairs));
        } else {
            self.unpaired.insert(slot.pair, scored);
        }
        Ok(())
    }

    pub fn played(&self) -> &GameSet {
        &self.played
    }

    pub fn game_count(&self) -> u64 {
        self.first_mover.iter().sum()
    }

    /// How many games each pairing has, once the last round that was begun is complete.
    pub fn games_per_pairing(&self) -> u64 {
        2 * self.rounds
    }

    pub fn sprt_decision(&self) -> Option<Hypothesis> {
        self.decision
    }

    pub fn ratings(&self) -> Ratings {
        Ratings::fit(
            self.engines.len(),
            &self
                .pairings
                .iter()
                .map(|pairing| (pairing.engines, pairing.pairs))
                .collect::<Vec<_>>(),
        )
    }

    /// One sentence that says who is stronger, or that it is too close to call.
    pub fn verdict(&self) -> String {
        let (names, games) = (&self.schedule.names, self.game_count());
        let Some(sample) = self.pairings.iter().find_map(|pairing| Sample::of(&pairing.pairs))
        else {
            return "No pair of games is complete yet.".to_owned();
        };
        if names.len() == 2 {
            return match sample.leader() {
                Some((leader, lead)) => format!(
                    "{} is stronger than {}: {} Elo after {games} games.",
                    names[leader],
                    names[1 - leader],
                    lead.elo()
                ),
                None => format!(
                    "Too close to call between {} and {}: {} Elo for the first after {games} games.",
                    names[0],
                    names[1],
                    sample.elo()
                ),
            };
        }
        let ratings = self.ratings();
        let ranking = ratings.ranking();
        let first = ranking[0];
        match ranking[1..].iter().find(|&&other| !ratings.is_above(first, other)) {
            None => format!(
                "{} is the strongest, at {} Elo, ahead of {}.",
                names[first],
                with_margin(ratings.elo[first], ratings.margin(first)),
                names[ranking[1]]
            ),
            Some(&rival) => format!(
                "Too close to call between {} and {} after {games} games.",
                names[first], names[rival]
            ),
        }
    }
}
