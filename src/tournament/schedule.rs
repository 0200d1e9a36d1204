//! Who plays whom, and all else that makes two tournaments the same run.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::sprt::Sprt;
use crate::run::{Manifest, RunKind, Shard};

pub(super) const MAX_GAMES: u64 = 1_000_000_000;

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
