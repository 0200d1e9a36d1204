//! The commands that run long and leave files.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};

use super::values::{self, Numbers};
use crate::commands::{self, measure, merge, selfplay, tune};
use crate::game::Position;
use crate::heuristic::Evaluator;
use crate::lab::report;
use crate::lab::run::{Destination, Grid, note};
use crate::lab::tournament::{self, Format, Shard, Sprt, Tournament};
use crate::support::error::WrongCall;
use crate::support::limits::{Interrupted, Stop, all_cores, parse_time};

/// The flags that `measure` and `selfplay` share.
#[derive(Args)]
struct Common {
    /// An experiment file, or the name of a shipped one; flags override it
    #[arg(value_name = "EXPERIMENT.toml")]
    experiment: Option<PathBuf>,
    /// An engine, such as alphabeta:depth=3,hash=64; give the flag once for each
    #[arg(long = "engine", value_name = "E")]
    engines: Vec<String>,
    /// Try every engine with each of these values of a key, as in heuristic=lines,cells
    #[arg(long, value_name = "KEY=A,B", value_parser = values::grid_axis)]
    grid: Vec<(String, Vec<String>)>,
    /// The seed of everything random [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,
    /// The folder for the results; one that holds the same run is continued [default: a new one in results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Start afresh, replacing the run in the folder
    #[arg(long)]
    force: bool,
}

/// Prints a run's report, or else the command that continues it.
fn conclude(result: Result<report::Report>, folder: &Path) -> Result<()> {
    match result {
        Ok(report) => show(&report, folder),
        Err(error) if error.is::<Interrupted>() => {
            Err(error.context(format!("interrupted; continue with: {}", continuation(folder))))
        }
        Err(error) => Err(error),
    }
}

fn show(report: &report::Report, folder: &Path) -> Result<()> {
    stdout().write_all(report.to_text().as_bytes())?;
    note(&format!(
        "The data, tables and charts are in {0}; open {1}",
        folder.display(),
        folder.join("report.html").display()
    ));
    Ok(())
}

/// This process's command line, aimed at the folder and without the flag that would empty it.
fn continuation(folder: &Path) -> String {
    let arguments = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let mut words: Vec<String> = arguments.filter(|word| word != "--force").collect();
    if !words.iter().any(|word| word == "--out" || word.starts_with("--out=")) {
        words.extend(["--out".to_owned(), folder.to_string_lossy().into_owned()]);
    }
    shell_words::join(words)
}

/// Measure nodes, time and accuracy over a sweep of depths
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago measure
  pentago measure --engine alphabeta --engine alphabeta:order=heuristic --depths 1-4 --positions middle
  pentago measure course --readme Readme.txt

Shipped experiments: course, ladder, techniques, table-sizes, accuracy.
Shipped suites: opening, middle, late, hard.")]
pub(super) struct Measure {
    #[command(flatten)]
    common: Common,
    /// The depths, as 3, 1-4 or 2,4,6 [default: an engine's own limit, or else 1-4]
    #[arg(long, value_name = "RANGE", value_parser = values::depths)]
    depths: Option<Numbers>,
    /// The position to search [default: the empty board]
    #[arg(long, value_name = "P", conflicts_with = "positions")]
    position: Option<Position>,
    /// A suite of positions; with exact values in it, accuracy is measured too
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// How often to time each search [default: 1]
    #[arg(long, value_name = "N")]
    repeats: Option<u32>,
    /// Stop any search after this long and mark it unfinished [default: 30s; 2s if neither engines nor depths are given]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time_cap: Option<Duration>,
    /// Also write the course's node-count report to this file
    #[arg(long, value_name = "FILE")]
    readme: Option<PathBuf>,
}

impl Measure {
    pub fn run(self, stop: &Stop) -> Result<()> {
        let Measure {
            common: Common { experiment, engines, grid, seed, out, force },
            depths,
            position,
            positions,
            repeats,
            time_cap,
            readme,
        } = self;
        readme.as_deref().map_or(Ok(()), crate::support::files::check_writable)?;
        let depths = depths.map(|depths| depths.0);
        let flags = measure::StudyFile {
            engines,
            grid: Grid(grid),
            depths,
            position,
            positions,
            repeats,
            time_cap,
            seed,
            ..Default::default()
        };
        let study = measure::Study::new(experiment.as_deref(), flags)?;
        let run = measure::StudyRun::prepare(study, &Destination { folder: out, force }, stop)?;
        let folder = run.path();
        conclude(run.finish(stop), &folder)?;
        readme.map_or(Ok(()), |path| measure::write_readme(&folder, &path))
    }
}

/// Play engines against each other and say which is stronger
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago selfplay --engine pvs:depth=3,heuristic=mine.toml --engine pvs:depth=3 --games 1000
  pentago selfplay --engine pvs --grid heuristic=lines,cells,runs --grid depth=1,2,3
  pentago selfplay --engine pvs:depth=4 --engine pvs:depth=3 --sprt 0,20
  pentago selfplay --engine 'ugi:cmd=python3 player.py,time=100ms' --engine random

Shipped experiments: levels, heuristics-depth, heuristics-time, strength.")]
pub(super) struct Selfplay {
    #[command(flatten)]
    common: Common,
    /// Games for each pairing, an even number; a larger one extends a run [default: 100; 20000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Games to play at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads())]
    jobs: Option<usize>,
    /// The first engine plays each of the others, and they do not play each other
    #[arg(long)]
    gauntlet: bool,
    /// The length of the random openings [default: 4]
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    opening_plies: Option<u8>,
    /// Take the openings from a suite of positions
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Stop once the first engine's lead is known to be nearer ELO1 or ELO0
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Play only the I-th of N parts, to be joined with merge
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Selfplay {
    pub fn run(self, stop: &Stop) -> Result<()> {
        let Selfplay {
            common: Common { experiment, engines, grid, seed, out, force },
            games,
            jobs,
            gauntlet,
            opening_plies,
            openings,
            sprt,
            shard,
        } = self;
        let schedule = gauntlet.then_some(Format::Gauntlet);
        let flags = tournament::TournamentFile {
            engines,
            grid: Grid(grid),
            schedule,
            games,
            seed,
            openings,
            opening_plies,
            sprt,
            ..Default::default()
        };
        let tournament = Tournament::new(experiment.as_deref(), flags, shard)?;
        let run = selfplay::TournamentRun::prepare(
            tournament,
            &Destination { folder: out, force },
            stop,
        )?;
        let folder = run.path();
        conclude(run.finish(jobs.unwrap_or_else(all_cores), stop), &folder)
    }
}

/// Join the shards of a selfplay run
#[derive(Args)]
#[command(
    after_help = "Example:\n  pentago merge results/shard-1 results/shard-2 --out results/whole"
)]
pub(super) struct Merge {
    /// The folder of each shard
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace a different run in that folder
    #[arg(long)]
    force: bool,
}

impl Merge {
    pub fn run(self, stop: &Stop) -> Result<()> {
        show(
            &merge::merge(
                &self.shards,
                &Destination { folder: Some(self.out.clone()), force: self.force },
                stop,
            )?,
            &self.out,
        )
    }
}

/// Make a run's tables, charts and page again from its CSV, without searching
#[derive(Args)]
#[command(after_help = "Example:\n  pentago report results/reference/ladder")]
pub(super) struct Redraw {
    /// The folder of a measure or selfplay run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Redraw {
    pub fn run(self) -> Result<()> {
        show(&commands::report::report(&self.folder)?, &self.folder)
    }
}

/// Fit a heuristic's weights to the results of games and to exact values
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago tune --heuristic mine.toml --games results/match --labels hard --out tuned.toml
  pentago tune --heuristic lines --practice 20000 --out tuned-lines.toml
  pentago tune --heuristic learned --practice 100000 --out mine.net")]
pub(super) struct Tune {
    /// The heuristic whose terms are fitted, by name or file; for `learned`, a new network is trained
    #[arg(long, value_name = "H", default_value = "twists")]
    heuristic: String,
    /// A selfplay folder or its games.csv; may be repeated
    #[arg(long, value_name = "PATH")]
    games: Vec<PathBuf>,
    /// A suite with exact values; may be repeated
    #[arg(long, value_name = "FILE")]
    labels: Vec<PathBuf>,
    /// Also learn from this many games that a network plays against itself
    #[arg(long, value_name = "GAMES", default_value_t = 0, value_parser = value_parser!(u64).range(..=1_000_000_000))]
    practice: u64,
    /// The same seed and inputs give the same weights, with any --jobs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Practice games to play at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads())]
    jobs: Option<usize>,
    /// The weights file to write; a different one there is kept under another name
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Tune {
    pub fn run(self, stop: &Stop) -> Result<()> {
        let Tune { heuristic, games, labels, practice, seed, jobs, out } = self;
        let like = Evaluator::load(&heuristic, None).map_err(WrongCall::from_error)?.evaluator;
        let options = tune::TuneOptions {
            like,
            games,
            labels,
            practice,
            seed,
            jobs: jobs.unwrap_or_else(all_cores),
            out,
        };
        Ok(writeln!(stdout(), "{}", tune::tune(&options, stop)?)?)
    }
}
