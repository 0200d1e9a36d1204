//! A `measure` experiment as a file or the flags describe it, and as it is run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use pentago_core::engine::EngineSpec;
use pentago_core::error::require;
use pentago_core::fingerprint::digest;
use pentago_core::game::{Color, Position};
use pentago_core::limits::{format_time, parse_time};
use pentago_core::search::MAX_DEPTH;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::json;

use super::limits::MAX_REPEATS;
use crate::files;
use crate::run::{Grid, RunFolder, Shard, Suite, SuiteEntry, lineup};

const DEFAULT_ENGINES: [&str; 4] = ["minimax", "minimax:hash=64", "alphabeta", "alphabeta:hash=64"];
const DEFAULT_DEPTHS: [u8; 4] = [1, 2, 3, 4];
const DEFAULT_CAP: Duration = Duration::from_secs(30);
/// Keeps a call with no arguments under ten seconds.
const NO_ARGUMENTS_CAP: Duration = Duration::from_secs(2);

/// An experiment file. Whatever is left out has a default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExperimentFile {
    pub version: Option<u32>,
    pub title: Option<String>,
    #[serde(default)]
    pub engines: Vec<String>,
    #[serde(default, skip_serializing)]
    pub grid: Grid,
    #[serde(default, deserialize_with = "depths")]
    pub depths: Option<Vec<u8>>,
    #[serde(default, deserialize_with = "position", skip_serializing)]
    pub position: Option<Position>,
    pub positions: Option<PathBuf>,
    pub repeats: Option<u32>,
    #[serde(default, deserialize_with = "time", serialize_with = "time_text")]
    pub time_cap: Option<Duration>,
    pub seed: Option<u64>,
    pub baseline: Option<String>,
}

/// Reads `3`, `1-4` or `2,4,6`, in ascending order.
pub(crate) fn parse_range(text: &str, least: u8, most: u8) -> Result<Vec<u8>, String> {
    let mut numbers = Vec::new();
    for part in text.split(',') {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        match (first.trim().parse::<u8>(), last.trim().parse::<u8>()) {
            (Ok(first), Ok(last)) if least <= first && first <= last && last <= most => {
                numbers.extend(first..=last)
            }
            _ => {
                return Err(format!(
                    "expected numbers from {least} to {most}, as in 3, 1-4 or 2,4,6"
                ));
            }
        }
    }
    numbers.sort_unstable();
    numbers.dedup();
    Ok(numbers)
}

fn depths<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<u8>>, D::Error> {
    let text = toml::Value::deserialize(deserializer)?.to_string();
    let text = text.trim_matches(['"', '\'', '[', ']']);
    parse_range(text, 1, MAX_DEPTH).map(Some).map_err(de::Error::custom)
}

fn position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Position>, D::Error> {
    String::deserialize(deserializer)?.parse().map(Some).map_err(de::Error::custom)
}

fn time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    parse_time(&String::deserialize(deserializer)?).map(Some).map_err(de::Error::custom)
}

fn time_text<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(format_time).serialize(serializer)
}

pub(crate) struct Experiment {
    pub title: String,
    pub engines: Vec<EngineSpec>,
    pub suite: Suite,
    pub repeats: u32,
    pub time_cap: Duration,
    pub seed: u64,
    pub baseline: Option<String>,
    shard: Option<Shard>,
    depths: Option<Vec<u8>>,
}

impl Experiment {
    /// The experiment in a file, if there is one, with the `flags` laid over it.
    pub fn new(
        path: Option<&Path>,
        flags: ExperimentFile,
        shard: Option<Shard>,
    ) -> Result<Experiment> {
        let (mut file, base) = files::read_experiment::<ExperimentFile>(path, |file| file.version)?;
        let has_no_arguments = path.is_none() && flags.engines.is_empty() && flags.depths.is_none();
        let default_cap = if has_no_arguments { NO_ARGUMENTS_CAP } else { DEFAULT_CAP };
        let has_own_engines = flags.engines.is_empty() && flags.grid.0.is_empty();
        if file.engines.is_empty() {
            file.engines = DEFAULT_ENGINES.map(str::to_owned).to_vec();
        }
        require!(
            file.position.is_none() || file.positions.is_none(),
            "an experiment takes position or positions, not both"
        );
        let suite = match (flags.position, &flags.positions, &file.positions) {
            (Some(position), ..) => Suite::single(position),
            (None, Some(path), _) => Suite::read(path, None)?,
            (None, None, Some(path)) => Suite::read(path, base.as_deref())?,
            (None, None, None) => {
                Suite::single(file.position.unwrap_or(Position::start(Color::White)))
            }
        };
        let repeats = flags.repeats.or(file.repeats).unwrap_or(1);
        require!((1..=MAX_REPEATS).contains(&repeats), "repeats must be from 1 to {MAX_REPEATS}");
        let engines =
            lineup((&flags.engines, &flags.grid), (&file.engines, &file.grid), base.as_deref())?;
        let suite = suite.without_finished()?.with_distinct_ids();
        let parts = (suite.len() * engines.len()) as u64;
        require!(
            shard.is_none_or(|shard| shard.count <= parts),
            "there are more shards than engines times positions, which are {parts}"
        );
        Ok(Experiment {
            title: file.title.unwrap_or_else(|| "Nodes and time".to_owned()),
            engines,
            suite,
            repeats,
            time_cap: flags.time_cap.or(file.time_cap).unwrap_or(default_cap),
            seed: flags.seed.or(file.seed).unwrap_or(1),
            depths: flags.depths.or(file.depths),
            baseline: flags.baseline.or(file.baseline.filter(|_| has_own_engines)),
            shard,
        })
    }

    /// The number of searches, given the number of positions for each engine.
    pub fn searches(&self, positions: impl Fn(usize) -> usize) -> u64 {
        let of_engine = |(index, spec)| (self.depths_for(spec).len() * positions(index)) as u64;
        self.engines.iter().enumerate().map(of_engine).sum::<u64>() * u64::from(self.repeats)
    }

    /// All shards count, as they are merged into one run.
    pub fn check_size(&self, limit: u64) -> Result<()> {
        let searches = self.searches(|_| self.suite.len());
        require!(
            searches <= limit,
            "a run is limited to {limit} searches, and these engines, depths, positions and \
             repeats make {searches}"
        );
        Ok(())
    }

    /// The shard of `count` that searches a position with an engine. A position stays on one
    /// machine, as times are compared by position, unless the positions are too few to go round.
    pub fn shard_of(&self, engine: usize, position: usize, count: u64) -> Shard {
        let goes_round = self.suite.len() as u64 >= count;
        let part = if goes_round { position } else { position * self.engines.len() + engine };
        Shard::of_part(part as u64, count)
    }

    /// The positions that this run searches with an engine.
    pub fn positions_for(&self, engine: usize) -> Vec<&SuiteEntry> {
        let is_ours = |position: usize| {
            self.shard.is_none_or(|shard| self.shard_of(engine, position, shard.count) == shard)
        };
        let entries = self.suite.iter().enumerate();
        entries.filter(|&(position, _)| is_ours(position)).map(|(_, entry)| entry).collect()
    }

    /// The depths to try. `None` leaves the engine to its own limits.
    pub fn depths_for(&self, spec: &EngineSpec) -> Vec<Option<u8>> {
        match &self.depths {
            Some(depths) if spec.takes_depth() => depths.iter().copied().map(Some).collect(),
            None if spec.is_exact() && !spec.has_own_limit() => DEFAULT_DEPTHS.map(Some).to_vec(),
            _ => vec![None],
        }
    }

    /// All that makes two experiments the same run. More repeats extend a run.
    pub fn identity(&self) -> Result<serde_json::Value> {
        let ExperimentFile { engines, depths, seed, .. } = self.recorded();
        let positions =
            format!("{} with fingerprint {}", self.suite.len(), digest(&self.suite.to_csv()?));
        let mut identity = json!({ "engines": engines, "depths": depths, "positions": positions, "time_cap": format_time(self.time_cap), "seed": seed });
        if let Some(shard) = self.shard {
            identity["shard"] = json!(shard);
        }
        Ok(identity)
    }

    /// The experiment that makes these measurements again from their folder.
    pub fn recorded(&self) -> ExperimentFile {
        ExperimentFile {
            version: Some(1),
            title: Some(self.title.clone()),
            engines: self.engines.iter().map(EngineSpec::full_spec).collect(),
            depths: self.depths.clone(),
            positions: Some(RunFolder::POSITIONS.into()),
            repeats: Some(self.repeats),
            time_cap: Some(self.time_cap),
            seed: Some(self.seed),
            baseline: self.baseline.clone(),
            ..ExperimentFile::default()
        }
    }
}
