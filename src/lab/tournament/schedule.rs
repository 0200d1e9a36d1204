//! Who plays whom, and all else that makes two tournaments the same run.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::sprt::Sprt;
use crate::lab::run::{Manifest, RunKind};

pub(super) const MAX_GAMES: u64 = 1_000_000_000;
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

impl Shard {
    /// The shard of `count` that plays a game. The two games of a pair stay together.
    pub fn of_game(number: u64, count: u64) -> Shard {
        Shard { number: (number - 1) / 2 % count + 1, count }
    }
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

/// A tournament as it stood before a late entry: its first engines, and the games of each pairing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub engines: usize,
    pub games: u64,
}

/// All that makes two tournaments the same run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<Stage>,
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
        schedule.check_stages().context("run.json is damaged")?;
        Ok(schedule)
    }

    pub(super) fn check_stages(&self) -> Result<()> {
        let (mut before, pairings) = (Stage { engines: 1, games: 0 }, self.pairings().len() as u64);
        for &stage in &self.stages {
            ensure!(
                (before.engines + 1..self.names.len()).contains(&stage.engines)
                    && (before.games..=MAX_GAMES / pairings).contains(&stage.games)
                    && stage.games.is_multiple_of(2),
                "the stage of {} engines and {} games does not fit the tournament",
                stage.engines,
                stage.games
            );
            before = stage;
        }
        Ok(())
    }

    /// In order: the first engine's, then the second's with those after it, and so on.
    pub fn pairings(&self) -> Vec<(usize, usize)> {
        let engines = self.names.len();
        let hosts = if self.format == Format::Gauntlet { 1 } else { engines };
        (0..hosts)
            .flat_map(|first| (first + 1..engines).map(move |second| (first, second)))
            .collect()
    }
}
