//! A `measure` run: its experiment, its rows, and the report that is made of them.

mod accuracy;
mod charts;
mod comparison;
mod experiment;
mod grids;
mod groups;
mod limits;
mod overview;
mod paired;
mod row;
mod savings;
mod tables;
mod theory;

use std::path::Path;

use anyhow::{Result, ensure};

pub(crate) use charts::positions_text;
pub(crate) use comparison::RunComparison;
pub(crate) use experiment::{Experiment, ExperimentFile, parse_range};
pub(crate) use groups::{Group, by_engine};
pub(crate) use limits::LogSize;
pub(crate) use overview::overview;
pub(crate) use row::{Measurement, SearchId};

use crate::report::{Report, Section};
use crate::run::{KeyGrid, LogRow, Manifest};

pub(crate) fn read_groups(folder: &Path) -> Result<Vec<Group>> {
    let path = folder.join(Measurement::FILE);
    let groups = groups::read(&path)?;
    ensure!(!groups.is_empty(), "{} has no measurements yet", path.display());
    Ok(groups)
}

/// Makes the report of a folder from its measurements.
pub(crate) fn report(folder: &Path, manifest: &Manifest) -> Result<Report> {
    let groups = read_groups(folder)?;
    let (baseline, grids) = (manifest.baseline.as_deref(), KeyGrid::all(&manifest.entrants()));
    // The topics go from the most particular to the most general, each with its best chart first.
    let mut sections = accuracy::sections(&groups, baseline, grids.first());
    sections.extend(grids::threads(&groups, &grids));
    let (long, pairs): (Vec<_>, Vec<_>) = grids.into_iter().partition(KeyGrid::has_many_values);
    sections.extend(grids::curves(&groups, &long));
    sections.extend(savings::sections(&groups, baseline));
    sections.extend(grids::curves(&groups, &pairs));
    sections.extend(charts::by_depth(&groups));
    sections.push(Section::Table(tables::nodes_and_time(&groups)));
    sections
        .extend([tables::details(&groups), tables::nodes_by_level(&groups)].map(Section::Detail));
    if let Some(finding) = sections.iter().position(|section| matches!(section, Section::Text(_))) {
        sections[..=finding].rotate_right(1);
    }

    if let Some(Section::Text(finding)) = sections.first_mut() {
        finding.extend(manifest.revised().map(|clause| format!(" Note: {clause}.")));
    } else {
        sections.splice(
            ..0,
            manifest.revised().map(|clause| Section::Text(format!("Note: {clause}."))),
        );
    }

    let mut caveats = Vec::from_iter(groups::noise_warning(&groups));
    caveats.extend((manifest.machines.len() > 1).then(|| {
        "The times come from more than one machine or build, so their ratios may show that too."
            .to_owned()
    }));
    let first_table = sections.iter().position(|section| matches!(section, Section::Table(_)));
    sections
        .insert(first_table.map_or(0, |place| place + 1), Section::List("Caveats".into(), caveats));

    let setting =
        |(key, value): (&String, &serde_json::Value)| format!("{}: {value}", key.replace('_', " "));
    let settings = manifest.identity.iter().filter(|(_, value)| !value.is_null()).map(setting);
    Ok(Report {
        title: manifest.title.clone(),
        sections,
        provenance: settings.chain(manifest.provenance()).collect(),
    })
}
