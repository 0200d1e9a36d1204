//! `report`: a run's tables, charts and page again, from its folder; or one report of two runs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use pentago_core::error::require;

use super::batch::show;
use crate::files::cannot_write;
use crate::measure;
use crate::report::Report;
use crate::run::{Manifest, RunKind, write_report};
use crate::tournament::{self, RatingList, Standings};

/// Make a run's tables, charts and page again from its CSV, or one report of two runs
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago report results/reference/ladder --baseline alpha-beta
  pentago report searches games --out both")]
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
}

pub(crate) fn run(args: ReportArgs) -> Result<()> {
    let (folder, baseline) = (&args.folder, args.baseline.as_deref());
    if let Some(other) = &args.other {
        let out = args.out.unwrap_or_else(|| folder.join("joined"));
        return show(&join(folder, other, baseline, &out)?, &out);
    }
    let manifest = Manifest::read(folder)?.with_baseline(baseline)?;
    let report = write_report(folder, || match manifest.kind {
        RunKind::Measure => measure::report(folder, &manifest),
        RunKind::Selfplay => tournament::report(&Standings::read(folder, &manifest)?, &manifest),
    })?;
    show(&report, folder)
}

/// Joins a run of `measure` and one of `selfplay`, given in either order.
fn join(first: &Path, second: &Path, baseline: Option<&str>, out: &Path) -> Result<Report> {
    let (first, second) = ((first, Manifest::read(first)?), (second, Manifest::read(second)?));
    let (searches, games) = match (first.1.kind, second.1.kind) {
        (RunKind::Measure, RunKind::Selfplay) => (first, second),
        (RunKind::Selfplay, RunKind::Measure) => (second, first),
        _ => bail!(
            "a report joins one run of measure and one of selfplay. For two of a kind, use compare"
        ),
    };
    require!(Manifest::read(out).is_err(), "{} holds a run: choose another --out", out.display());
    let manifest = games.1.with_baseline(baseline)?;
    let ratings = RatingList::of(&Standings::read(games.0, &manifest)?, &manifest)?;
    let report = measure::overview(searches.0, &searches.1, &ratings)?;
    std::fs::create_dir_all(out).with_context(cannot_write(out))?;
    write_report(out, || Ok(report))
}
