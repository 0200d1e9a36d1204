//! A tournament as a file or the flags describe it, and as it is run.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pentago_core::engine::EngineSpec;
use pentago_core::error::require;
use pentago_core::fingerprint::digest;
use pentago_core::game::Position;
use pentago_core::text::canonical;
use pentago_core::words::counted;
use serde::{Deserialize, Serialize};

use super::openings;
use super::schedule::{Format, MAX_GAMES, Schedule, Stage};
use super::sprt::Sprt;
use crate::files;
use crate::run::{Grid, RunFolder, Shard, StartFailure, Suite, lineup};

const DEFAULT_ENGINES: [&str; 2] = ["alphabeta:depth=3", "alphabeta:depth=2"];
const DEFAULT_GAMES: u64 = 100;
/// Enough that a test seldom ends without a decision.
const DEFAULT_SPRT_GAMES: u64 = 20_000;
/// Long enough for over 40,000 different starts, and too short to hand either side a quick win.
pub(crate) const DEFAULT_OPENING_PLIES: u8 = 4;
const MAX_OPENING_PLIES: u8 = 24;

/// An experiment file. Whatever is left out has a default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TournamentFile {
    pub version: Option<u32>,
    pub title: Option<String>,
    #[serde(default)]
    pub engines: Vec<String>,
    #[serde(default, skip_serializing)]
    pub grid: Grid,
    pub schedule: Option<Format>,
    pub games: Option<u64>,
    pub seed: Option<u64>,
    pub openings: Option<PathBuf>,
    pub opening_plies: Option<u8>,
    pub sprt: Option<Sprt>,
    pub baseline: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<Stage>,
}

pub(crate) struct Tournament {
    pub title: String,
    pub engines: Vec<EngineSpec>,
    pub schedule: Schedule,
    pub suite: Option<Suite>,
    /// For each pairing.
    pub games: u64,
    pub baseline: Option<String>,
    /// As it was asked for. The schedule calls every match of two a round robin.
    format: Format,
}

impl Tournament {
    /// The tournament of an experiment file, if there is one, with the `flags` laid over it.
    pub fn new(
        file: Option<&Path>,
        flags: TournamentFile,
        shard: Option<Shard>,
    ) -> Result<Tournament> {
        let (mut file, base) = files::read_experiment::<TournamentFile>(file, |file| file.version)?;
        if file.engines.is_empty() {
            file.engines = DEFAULT_ENGINES.map(str::to_owned).to_vec();
        }
        let mut engines =
            lineup((&flags.engines, &flags.grid), (&file.engines, &file.grid), base.as_deref())?;
        if let [only] = &engines[..] {
            engines.push(only.clone().renamed(format!("{} #2", only.name())));
        }
        let suite = match (&flags.openings, flags.opening_plies, &file.openings) {
            (Some(path), ..) => Some(Suite::read(path, None)?),
            (None, None, Some(path)) => Some(Suite::read(path, base.as_deref())?),
            _ => None,
        };
        let suite = suite.map(Suite::without_finished).transpose()?.map(Suite::without_labels);
        let plies = flags.opening_plies.or(file.opening_plies).unwrap_or(DEFAULT_OPENING_PLIES);
        let has_own_engines = flags.engines.is_empty() && flags.grid.0.is_empty();
        let csv = suite.as_ref().map(Suite::to_csv).transpose()?;
        let schedule = Schedule {
            seed: flags.seed.or(file.seed).unwrap_or(1),
            opening_plies: suite.is_none().then_some(plies),
            openings: csv.map(|csv| digest(&csv)),
            sprt: flags.sprt.or(file.sprt),
            shard,
            stages: if has_own_engines { file.stages } else { Vec::new() },
            ..Schedule::default()
        };
        let mut default_games = DEFAULT_GAMES;
        if schedule.sprt.is_some() {
            require!(engines.len() == 2, "an SPRT compares two engines, not {}", engines.len());
            require!(
                shard.is_none(),
                "an SPRT needs every pair in order, so it cannot run in shards"
            );
            default_games = DEFAULT_SPRT_GAMES;
        }
        let games = flags.games.or(file.games).unwrap_or(default_games);
        let mut tournament = Tournament {
            title: file.title.unwrap_or_else(|| "Engine against engine".to_owned()),
            engines: Vec::new(),
            schedule,
            suite,
            games,
            baseline: flags.baseline.or(file.baseline.filter(|_| has_own_engines)),
            format: flags.schedule.or(file.schedule).unwrap_or_default(),
        };
        tournament.set_engines(engines);
        check_size(games, tournament.schedule.pairings().len(), plies)?;
        tournament.schedule.check_stages()?;
        Ok(tournament)
    }

    fn set_engines(&mut self, engines: Vec<EngineSpec>) {
        self.schedule.names = engines.iter().map(|engine| engine.name().to_owned()).collect();
        self.schedule.engines = engines.iter().map(EngineSpec::full_spec).collect();
        self.schedule.format = if engines.len() > 2 { self.format } else { Format::RoundRobin };
        self.engines = engines;
    }

    pub fn leave_out(&mut self, left_out: &[StartFailure]) -> Result<()> {
        let is_present =
            |engine: &&EngineSpec| left_out.iter().all(|failure| failure.name != engine.name());
        let present = Vec::from_iter(self.engines.iter().filter(is_present).cloned());
        ensure!(present.len() >= 2, "fewer than two engines can start");
        ensure!(
            self.format != Format::Gauntlet || is_present(&&self.engines[0]),
            "a gauntlet cannot go on without {}",
            self.engines[0].name()
        );
        if !left_out.is_empty() {
            self.schedule.stages.clear();
        }
        self.set_engines(present);
        Ok(())
    }

    /// If this tournament has all the engines of an earlier one, keeps only those, in its order,
    /// and returns the others.
    pub fn take_late_entries(&mut self, earlier: &Schedule) -> Vec<EngineSpec> {
        let mut others = self.engines.clone();
        let take = |name: &String| {
            let place =
                others.iter().position(|engine| canonical(engine.name()) == canonical(name));
            place.map(|place| others.remove(place))
        };
        let Some(known) = earlier.names.iter().map(take).collect::<Option<Vec<_>>>() else {
            return Vec::new();
        };
        let first_matters = self.format == Format::Gauntlet || self.schedule.sprt.is_some();
        if first_matters && known[0].name() != self.engines[0].name() {
            return Vec::new();
        }
        self.schedule.stages = earlier.stages.clone();
        self.set_engines(known);
        others
    }

    /// Enters more engines, where the others may have played this many games a pairing.
    pub fn add_late_entries(&mut self, late: Vec<EngineSpec>, played: u64) -> Result<()> {
        // The games that are asked for count too, so that all shards of a run number alike.
        let stages = self.schedule.stages.iter().map(|stage| stage.games);
        let games = stages.fold(played.max(self.games), u64::max);
        self.schedule.stages.push(Stage { engines: self.engines.len(), games });
        self.set_engines([self.engines.clone(), late].concat());
        self.schedule.check_stages()
    }

    /// The experiment that plays these games again from their folder.
    pub fn recorded(&self, games: u64) -> TournamentFile {
        TournamentFile {
            version: Some(1),
            title: Some(self.title.clone()),
            engines: self.schedule.engines.clone(),
            grid: Grid::default(),
            schedule: Some(self.schedule.format),
            games: Some(games),
            seed: Some(self.schedule.seed),
            openings: self.suite.as_ref().map(|_| RunFolder::POSITIONS.into()),
            opening_plies: self.schedule.opening_plies,
            sprt: self.schedule.sprt,
            baseline: self.baseline.clone(),
            stages: self.schedule.stages.clone(),
        }
    }

    /// The start of each round. When the rounds outnumber them, they are used again in turn.
    pub fn starts(&self) -> Vec<Position> {
        let plies = self.schedule.opening_plies.unwrap_or_default();
        match &self.suite {
            Some(suite) => suite.iter().map(|entry| entry.position).collect(),
            None => openings::pool(self.schedule.seed, plies, self.games / 2),
        }
    }

    pub fn repetition_warning(&self, starts: usize) -> Option<String> {
        let repeats = |&(first, second): &(usize, usize)| {
            self.engines[first].repeats_itself() && self.engines[second].repeats_itself()
        };
        (self.games / 2 > starts as u64 && self.schedule.pairings().iter().any(repeats)).then(|| {
            format!(
                "warning: {} pairs of games share {}, so deterministic engines will repeat games, which \
                 add no evidence; use more openings or a larger --opening-plies",
                self.games / 2, counted(starts, "opening")
            )
        })
    }
}

pub(crate) fn check_size(games: u64, pairings: usize, plies: u8) -> Result<()> {
    require!(
        games > 0 && games.is_multiple_of(2),
        "games must be even and at least 2, as each opening is played from both sides, not {games}"
    );
    let total = games.saturating_mul(pairings as u64);
    require!(total <= MAX_GAMES, "a run is limited to {MAX_GAMES} games in all");
    require!(plies <= MAX_OPENING_PLIES, "an opening is limited to {MAX_OPENING_PLIES} plies");
    Ok(())
}
