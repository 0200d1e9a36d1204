//! `report`: a run's tables, charts and page again, from its folder; or one report of two runs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use pentago_core::error::require;
use pentago_core::text::printable;

use super::batch::show;
use super::print;
use crate::files::cannot_write;
use crate::measure;
use crate::report::{Figure, PaperSize, Report};
use crate::run::{Manifest, RunKind, write_report, write_result};
use crate::tournament::{self, RatingList, Standings};

/// Make a run's tables, charts and page again from its CSV, or one report of two runs
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago report results/reference/ladder --baseline alpha-beta
  pentago report searches games --out both
  pentago report searches --figure nodes.svg --chart nodes --engine minimax --engine alphabeta --size 8.5x6cm")]
pub(crate) struct ReportArgs {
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
    /// Only draw one chart for a paper, without its title, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE", conflicts_with = "out")]
    figure: Option<PathBuf>,
    /// The figure's chart, by the name of its files in the folder, such as time [default: the first]
    #[arg(long, value_name = "NAME", requires = "figure")]
    chart: Option<String>,
    /// An engine to show in the figure; give the flag once for each [default: all]
    #[arg(long = "engine", value_name = "NAME", requires = "figure")]
    engines: Vec<String>,
    /// What the figure calls each --engine, in the same order
    #[arg(long = "label", value_name = "TEXT", requires = "engines")]
    labels: Vec<String>,
    /// The figure's size in cm, mm or in, as 8.5x6cm, or its width alone
    #[arg(long, value_name = "WxH", default_value = "12cm", requires = "figure")]
    size: PaperSize,
}

pub(crate) fn run(args: ReportArgs) -> Result<()> {
    let (folder, baseline) = (&args.folder, args.baseline.as_deref());
    let manifest = Manifest::read(folder)?;
    let make = || match &args.other {
        Some(other) => join((folder, manifest), other, baseline),
        None => of_run(folder, &manifest.with_baseline(baseline)?),
    };
    if let Some(path) = &args.figure {
        let (chart, names, labels) = (args.chart.as_deref(), &args.engines, &args.labels);
        let figure = Figure { path, chart, names, labels, size: args.size };
        let (bytes, caption) = figure.draw(&make()?)?;
        write_result(path, &bytes)?;
        return print(printable(&caption) + "\n");
    }
    if args.other.is_none() {
        return show(&write_report(folder, make)?, folder);
    }
    let (report, out) = (make()?, args.out.unwrap_or_else(|| folder.join("joined")));
    require!(Manifest::read(&out).is_err(), "{} holds a run: choose another --out", out.display());
    std::fs::create_dir_all(&out).with_context(cannot_write(&out))?;
    show(&write_report(&out, || Ok(report))?, &out)
}

fn of_run(folder: &Path, manifest: &Manifest) -> Result<Report> {
    match manifest.kind {
        RunKind::Measure => measure::report(folder, manifest),
        RunKind::Selfplay => {
            tournament::report(&Standings::read(folder, manifest)?, manifest, folder)
        }
    }
}

/// Joins a run of `measure` and one of `selfplay`, given in either order.
fn join(first: (&Path, Manifest), second: &Path, baseline: Option<&str>) -> Result<Report> {
    let second = (second, Manifest::read(second)?);
    let (searches, games) = match (first.1.kind, second.1.kind) {
        (RunKind::Measure, RunKind::Selfplay) => (first, second),
        (RunKind::Selfplay, RunKind::Measure) => (second, first),
        _ => bail!(
            "a report joins one run of measure and one of selfplay. For two of a kind, use compare"
        ),
    };
    let manifest = games.1.with_baseline(baseline)?;
    let ratings = RatingList::of(&Standings::read(games.0, &manifest)?, &manifest)?;
    measure::overview(searches.0, &searches.1, &ratings)
}
