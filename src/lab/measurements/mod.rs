//! The rows of a `measure` run, and the report that is made of them.

mod accuracy;
mod charts;
mod groups;
mod row;
mod study;
mod tables;
mod theory;

use std::path::Path;

use anyhow::{Result, ensure};

pub(crate) use charts::positions_text;
pub(crate) use groups::{Group, by_engine};
pub(crate) use row::Measurement;
pub(crate) use study::{Study, StudyFile, parse_range};

use crate::lab::report::{Report, Section};
use crate::lab::run::{LogRow, Manifest};

pub(crate) fn read_groups(folder: &Path) -> Result<Vec<Group>> {
    let path = folder.join(Measurement::FILE);
    let groups = groups::read(&path)?;
    ensure!(!groups.is_empty(), "{} has no measurements yet", path.display());
    Ok(groups)
}

/// Makes the report of a folder from its measurements.
pub(crate) fn report(folder: &Path, manifest: &Manifest) -> Result<Report> {
    let groups = read_groups(folder)?;
    let mut sections = vec![Section::Table(tables::nodes_and_time(&groups))];
    sections.extend(accuracy::sections(&groups));
    sections.extend(charts::by_depth(&groups));
    sections.extend(charts::savings(&groups));
    sections.extend(charts::table_sizes(&groups));
    sections
        .extend([tables::details(&groups), tables::nodes_by_level(&groups)].map(Section::Detail));
    let setting =
        |(key, value): (&String, &serde_json::Value)| format!("{}: {value}", key.replace('_', " "));
    let settings = manifest.identity.iter().filter(|(_, value)| !value.is_null()).map(setting);
    Ok(Report {
        title: manifest.title.clone(),
        sections,
        provenance: settings.chain(manifest.machines.clone()).collect(),
    })
}
