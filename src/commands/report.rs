//! `report`: a run's tables, charts and page again, from its folder; or one report of two runs.

use std::path::Path;

use anyhow::{Context, Result, bail};
use pentago_core::error::require;

use crate::files::cannot_write;
use crate::report::Report;
use crate::run::{Manifest, RunKind, write_report};
use crate::{measure, tournament};

pub(crate) fn report(folder: &Path, baseline: Option<&str>) -> Result<Report> {
    let manifest = Manifest::read(folder)?.with_baseline(baseline)?;
    write_report(folder, || match manifest.kind {
        RunKind::Measure => measure::report(folder, &manifest),
        RunKind::Selfplay => tournament::report(folder, &manifest),
    })
}

/// Joins a run of `measure` and one of `selfplay`, given in either order.
pub(crate) fn join(
    [first, second]: [&Path; 2],
    baseline: Option<&str>,
    out: &Path,
) -> Result<Report> {
    let (first, second) = ((first, Manifest::read(first)?), (second, Manifest::read(second)?));
    let (searches, games) = match (first.1.kind, second.1.kind) {
        (RunKind::Measure, RunKind::Selfplay) => (first, second),
        (RunKind::Selfplay, RunKind::Measure) => (second, first),
        _ => bail!(
            "a report joins one run of measure and one of selfplay. For two of a kind, use compare"
        ),
    };
    require!(Manifest::read(out).is_err(), "{} holds a run: choose another --out", out.display());
    let ratings = tournament::rating_list(games.0, &games.1.with_baseline(baseline)?)?;
    let report = measure::overview(searches.0, &searches.1, &ratings)?;
    std::fs::create_dir_all(out).with_context(cannot_write(out))?;
    write_report(out, || Ok(report))
}
