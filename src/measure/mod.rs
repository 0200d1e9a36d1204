//! A `measure` run: its experiment, its rows, and the report that is made of them.

mod accuracy;
mod baseline;
mod change;
mod charts;
mod comparison;
mod expanded;
mod experiment;
mod grids;
mod groups;
mod limits;
mod overview;
mod paired;
mod row;
mod settings;
mod summary;
mod tables;
pub(crate) mod theory;

use std::path::Path;

use anyhow::Result;

use crate::report::{Report, Section};
use crate::run::{KeyGrid, Manifest, RunFolder};

pub(crate) use charts::positions_text;
pub(crate) use comparison::compare;
pub(crate) use experiment::{Experiment, ExperimentFile, parse_range};
pub(crate) use groups::{Group, by_engine, read_groups};
pub(crate) use limits::{LogSize, MAX_NEW_SEARCHES, MAX_STORED_SEARCHES};
pub(crate) use overview::overview;
pub(crate) use row::{Measurement, SearchId};

/// Makes the report of a folder from its measurements.
pub(crate) fn report(folder: &Path, manifest: &Manifest) -> Result<Report> {
    let groups = read_groups(folder, &mut LogSize::default())?;
    let mut sections = topics(&groups, manifest);

    // The first finding opens the report, wherever its topic is.
    let is_text = |section: &Section| matches!(section, Section::Text(_));
    let mut verdict = Vec::new();
    if let Some(Section::Text(text)) =
        sections.iter().position(is_text).map(|at| sections.remove(at))
    {
        verdict.push(text);
    }
    verdict.extend(manifest.revised().map(|clause| format!("Note: {clause}.")));
    let verdict = (!verdict.is_empty()).then(|| verdict.join(" "));

    let mut caveats = Vec::from_iter(groups::noise_warning(&groups));
    if manifest.machines.len() > 1 {
        let caveat = "The times come from more than one machine or build, so their ratios may show that too.";
        caveats.push(caveat.to_owned());
    }
    let summary = serde_json::json!({
        "version": 1, "verdict": verdict, "caveats": caveats, "baseline": manifest.baseline,
        "rows": summary::rows(&groups),
    });
    let first_table = sections.iter().position(|section| matches!(section, Section::Table(_)));
    sections
        .insert(first_table.map_or(0, |place| place + 1), Section::List("Caveats".into(), caveats));
    sections.splice(..0, verdict.map(Section::Text));
    sections.push(Section::Data(RunFolder::SUMMARY, format!("{summary:#}\n")));

    let setting =
        |(key, value): (&String, &serde_json::Value)| format!("{}: {value}", key.replace('_', " "));
    let settings = manifest.identity.iter().filter(|(_, value)| !value.is_null()).map(setting);
    let provenance = settings.chain(manifest.provenance()).collect();
    Ok(Report { title: manifest.title.clone(), sections, provenance })
}

/// From the most particular topic to the most general, each with its best chart first.
fn topics(groups: &[Group], manifest: &Manifest) -> Vec<Section> {
    let (baseline, entrants) = (manifest.baseline.as_deref(), manifest.entrants());
    let grids = KeyGrid::all(&entrants);
    let mut sections = accuracy::sections(groups, baseline, grids.first());
    sections.extend(grids::threads(groups, &grids));
    let (long, pairs): (Vec<_>, Vec<_>) = grids.into_iter().partition(KeyGrid::has_many_values);
    sections.extend(grids::curves(groups, &long));
    let leads = expanded::is_the_question(groups, baseline);
    let mut by_depth = expanded::sections(groups, leads);
    let mut ratios = baseline::sections(groups, baseline, &entrants);
    if leads && !by_depth.is_empty() {
        sections.append(&mut by_depth);
        // Its finding has compared the engines already.
        ratios.retain(|section| !matches!(section, Section::Text(_)));
    }
    sections.extend(ratios);
    sections.extend(grids::curves(groups, &pairs));
    sections.extend(by_depth);
    sections.extend(charts::by_depth(groups));
    sections.push(Section::Table(tables::nodes_and_time(groups)));
    sections.extend([tables::details(groups), tables::nodes_by_level(groups)].map(Section::Detail));
    sections
}
