//! Who plays which game. Everything about a game follows from the seed and its number.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::sprt::Sprt;
use crate::game::Position;
use crate::lab::run::{Manifest, RunKind};
use crate::support::random::Random;

const MAX_SHARDS: u64 = 100_000;

/// Who plays whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", try_from = "String")]
pub(crate) enum Format {
    /// Every engine plays every other. With two, this is a match.
    #[default]
    RoundRobin,
    /// The first engine plays each of the others.
    Gauntlet,
}

impl TryFrom<String> for Format {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Format, &'static str> {
        match text.trim().to_lowercase().replace([' ', '_'], "-").as_str() {
            "round-robin" | "match" => Ok(Format::RoundRobin),
            "gauntlet" => Ok(Format::Gauntlet),
            _ => Err("the schedule is round-robin or gauntlet"),
        }
    }
}

/// One of several equal parts of a run, written `I/N` with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    pub(crate) number: u64,
    pub(crate) count: u64,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers = text.split_once('/').and_then(|(number, count)| {
            Some((number.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) && count <= MAX_SHARDS => {
                Ok(Shard { number, count })
            }
            _ => Err(format!("a shard is I/N with I from 1 to N, and N at most {MAX_SHARDS}")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Shard, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

/// All that makes two tournaments the same run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Schedule {
    pub engines: Vec<String>,
    pub names: Vec<String>,
    #[serde(rename = "schedule")]
    pub format: Format,
    pub seed: u64,
    pub opening_plies: Option<u8>,
    /// A fingerprint of the suite of openings.
    pub openings: Option<String>,
    pub sprt: Option<Sprt>,
    pub shard: Option<Shard>,
}

/// One game to be played.
pub(crate) struct Fixture {
    pub number: u64,
    /// White's engine and black's, by their place in the tournament.
    pub engines: [usize; 2],
    pub start: Position,
    pub seeds: [u64; 2],
}

/// Where a game stands in the schedule.
pub(crate) struct Placing {
    /// Counts the pairs of games from 0, across pairings.
    pub pair: u64,
    pub round: u64,
    pub pairing: usize,
    /// White's engine and black's.
    pub engines: [usize; 2],
}

impl Schedule {
    pub fn of(manifest: &Manifest) -> Result<Schedule> {
        ensure!(manifest.kind == RunKind::Selfplay, "this is not a run of selfplay");
        let schedule: Schedule = serde_json::from_value(manifest.identity.clone().into())
            .context("run.json is damaged")?;
        ensure!(
            (2..=1000).contains(&schedule.names.len()),
            "run.json is damaged: it names {} engines",
            schedule.names.len()
        );
        Ok(schedule)
    }

    pub fn pairings(&self) -> Vec<(usize, usize)> {
        (0..self.pairing_count()).map(|index| self.pairing(index)).collect()
    }

    fn pairing_count(&self) -> usize {
        let others = self.names.len() - 1;
        if self.format == Format::Gauntlet { others } else { others * (others + 1) / 2 }
    }

    /// The first engine's pairings come first, then the second's with those after it, and so on.
    fn pairing(&self, mut index: usize) -> (usize, usize) {
        let mut first = 0;
        while let Some(rest) = index.checked_sub(self.names.len() - 1 - first) {
            (first, index) = (first + 1, rest);
        }
        (first, first + 1 + index)
    }

    /// Games are numbered from 1, round by round. A round is two games for each pairing.
    pub fn slot(&self, number: u64) -> Placing {
        let (pair, pairings) = ((number - 1) / 2, self.pairing_count() as u64);
        let pairing = (pair % pairings) as usize;
        let (first, second) = self.pairing(pairing);
        let engines = if number % 2 == 1 { [first, second] } else { [second, first] };
        Placing { pair, round: pair / pairings, pairing, engines }
    }

    /// The shard of `count` that plays a game. The two games of a pair stay together.
    pub fn shard_of(number: u64, count: u64) -> Shard {
        Shard { number: (number - 1) / 2 % count + 1, count }
    }

    /// The numbers of this run's games, with this many for each pairing.
    pub fn numbers(&self, games: u64) -> impl Iterator<Item = u64> + use<> {
        let shard = self.shard;
        let is_ours = move |&number: &u64| {
            shard.is_none_or(|shard| Schedule::shard_of(number, shard.count) == shard)
        };
        (1..=games * self.pairing_count() as u64).filter(is_ours)
    }

    pub fn fixture(&self, number: u64, starts: &[Position]) -> Fixture {
        let Placing { round, engines, .. } = self.slot(number);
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
