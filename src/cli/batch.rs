//! What the commands that fill a run's folder share, and `report`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, value_parser};

use super::values;
use crate::commands;
use crate::lab::report;
use crate::lab::run::{Destination, note};
use crate::support::limits::Interrupted;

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

pub(super) fn show(report: &report::Report, folder: &Path) -> Result<()> {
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
