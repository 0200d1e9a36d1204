//! What the commands that fill a run's folder share, with `merge` and `report`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, value_parser};
use pentago_core::limits::{Interrupted, Stop};

use super::values;
use crate::commands::{self, merge};
use crate::report;
use crate::run::{Destination, Shard, note};
use crate::shell::Shell;

/// The flags that `measure` and `selfplay` share.
#[derive(Args)]
pub(super) struct Common {
    /// An experiment file, or the name of a shipped one; flags override it
    #[arg(value_name = "EXPERIMENT.toml")]
    pub experiment: Option<PathBuf>,
    /// An engine, such as alphabeta:depth=3,hash=64; give the flag once for each, or match many files with {name}
    #[arg(long = "engine", value_name = "E")]
    pub engines: Vec<String>,
    /// Try every engine with each of these values of a key, as in heuristic=lines,cells
    #[arg(long, value_name = "KEY=A,B", value_parser = values::grid_axis)]
    pub grid: Vec<(String, Vec<String>)>,
    /// The seed of everything random [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=i64::MAX as u64))]
    pub seed: Option<u64>,
    /// The name of the engine to hold the others against: its ratios are 1, or its Elo is 0
    #[arg(long, value_name = "NAME")]
    pub baseline: Option<String>,
    /// Run only the I-th of N parts, to be joined with merge
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// The folder for the results; one that holds the same run is continued [default: a new one in results/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Start afresh: delete the run in the folder, and rename any file of yours that is in the way
    #[arg(long)]
    pub force: bool,
}

impl Common {
    /// `suite` is the file of positions that the flags name, if any.
    pub fn destination(&self, suite: Option<&PathBuf>) -> Destination {
        let inputs = self.experiment.iter().chain(suite).cloned().collect();
        Destination { folder: self.out.clone(), force: self.force, inputs }
    }
}

/// Prints a run's report, or else the command that continues it.
pub(super) fn conclude(result: Result<report::Report>, folder: &Path) -> Result<()> {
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
    Shell::HERE.join(&words)
}

/// Join the shards of measure, selfplay or solve --label
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago merge results/shard-1 results/shard-2 --out results/whole
  pentago merge labels-1.csv labels-2.csv --out labels.csv")]
pub(super) struct Merge {
    /// The folder of each shard, or its file of labels
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole run, or the file for all the labels
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Replace a different run in that folder
    #[arg(long)]
    force: bool,
}

impl Merge {
    pub fn run(self, stop: &Stop) -> Result<()> {
        let Merge { shards, out, force } = self;
        if shards.iter().all(|shard| shard.is_file()) {
            return merge::merge_labels(&shards, &out);
        }
        let destination = Destination { folder: Some(out.clone()), force, inputs: Vec::new() };
        show(&merge::merge_runs(&shards, &destination, stop)?, &out)
    }
}

/// Make a run's tables, charts and page again from its CSV, or one report of two runs
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago report results/reference/ladder --baseline alpha-beta
  pentago report searches games --out both")]
pub(super) struct Report {
    /// The folder of a measure or selfplay run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A run of the other kind with the same engines, to set cost, accuracy and Elo side by side
    #[arg(value_name = "OTHER")]
    other: Option<PathBuf>,
    /// The folder for the report of two runs [default: joined, in DIR]
    #[arg(long, value_name = "DIR", requires = "other")]
    out: Option<PathBuf>,
    /// The name of the engine to hold the others against, in place of the run's own
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
}

impl Report {
    pub fn run(self) -> Result<()> {
        let (folder, baseline) = (&self.folder, self.baseline.as_deref());
        let Some(other) = &self.other else {
            return show(&commands::report::report(folder, baseline)?, folder);
        };
        let out = self.out.unwrap_or_else(|| folder.join("joined"));
        show(&commands::report::join([folder, other], baseline, &out)?, &out)
    }
}
