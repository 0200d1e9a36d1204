//! `report`: a run's tables, charts and page again, from its folder.

use std::path::Path;

use anyhow::Result;

use crate::lab::report::Report;
use crate::lab::run::{Ledger, Manifest, RunKind};
use crate::lab::{measurements, tournament};

pub(crate) fn report(folder: &Path) -> Result<Report> {
    let manifest = Manifest::read(folder)?;
    let report = match manifest.kind {
        RunKind::Measure => measurements::report(folder, &manifest)?,
        RunKind::Selfplay => tournament::report(folder, &manifest)?,
    };
    Ledger::open(folder).write(report.files()?)?;
    Ok(report)
}
