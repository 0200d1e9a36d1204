//! What the commands that fill a run's folder share, with `merge` and `report`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, value_parser};
use pentago_core::engine::EngineSpec;
use pentago_core::limits::Interrupted;

use super::{flags, print};
use crate::report::{self, Report};
use crate::run::{Destination, FileWatch, RunFolder, Shard, hand_over, note};
use crate::shell::Shell;

/// The flags that `measure` and `selfplay` share.
#[derive(Args)]
pub(super) struct RunFlags {
    /// An experiment file, or the name of a shipped one; flags override it
    #[arg(value_name = "EXPERIMENT.toml")]
    pub experiment: Option<PathBuf>,
    /// An engine, such as alphabeta:depth=3,hash=64; give the flag once for each, or match many files with {name}
    #[arg(long = "engine", value_name = "E")]
    pub engines: Vec<String>,
    /// Try every engine with each of these values of a key, as in heuristic=lines,cells
    #[arg(long, value_name = "KEY=A,B", value_parser = flags::grid_axis)]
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

impl RunFlags {
    /// `suite` is the file of positions that the flags name, if any.
    pub fn destination(&self, suite: Option<&PathBuf>) -> Destination {
        let inputs = self.experiment.iter().chain(suite).cloned().collect();
        Destination { folder: self.out.clone(), force: self.force, inputs }
    }
}

/// Does a run's `work` in its folder, while the files of its programs are watched. Then prints the
/// report, or else the command that continues the run.
pub(super) fn run_in_folder(
    mut folder: RunFolder,
    mut watch: FileWatch,
    engines: &[EngineSpec],
    work: impl FnOnce(&mut RunFolder, &mut FileWatch) -> Result<Report>,
) -> Result<()> {
    let report = watch.check(&mut folder).and_then(|()| work(&mut folder, &mut watch));
    let report = report.and_then(|report| folder.publish(report));
    let recorded = watch.finish(engines, &mut folder);
    let path = folder.path().to_owned();
    drop(folder);
    match report.and_then(|report| recorded.map(|()| report)) {
        Err(error) if error.is::<Interrupted>() && !hand_over(&path) => {
            Err(error.context(format!("interrupted; continue with: {}", continuation(&path))))
        }
        report => show(&report?, &path),
    }
}

pub(super) fn show(report: &Report, folder: &Path) -> Result<()> {
    print(report::to_text(&report.sections))?;
    if !hand_over(folder) {
        let (page, folder) = (folder.join(report::PAGE), folder.display());
        note(&format!("The data, tables and charts are in {folder}; open {}", page.display()));
    }
    Ok(())
}

/// This process's command line, aimed at the folder and without the flag that would empty it.
fn continuation(folder: &Path) -> String {
    let arguments = crate::cli::arguments().iter().map(|word| word.to_string_lossy().into_owned());
    let mut words: Vec<String> = arguments.filter(|word| word != "--force").collect();
    if !words.iter().any(|word| word == "--out" || word.starts_with("--out=")) {
        words.extend(["--out".to_owned(), folder.to_string_lossy().into_owned()]);
    }
    Shell::HERE.join(&words)
}
