//! Tables, charts and the page that holds them. This module knows data, not Pentago.

mod axis;
mod chart;
mod drawing;
pub(crate) mod number;
mod page;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::Result;

pub(crate) use axis::{Axis, Scale};
pub(crate) use chart::{Bar, Chart, Plot, Point, Series, Stroke};
pub(crate) use table::{Table, wrap};

use crate::support::files::write_atomically;
use crate::support::input::printable;

const PAGE: &str = "report.html";
type TableFormat = fn(&Table) -> String;
const TABLES: [(&str, TableFormat); 3] = [
    ("tables.txt", Table::to_text),
    ("tables.md", Table::to_markdown),
    ("tables.tex", Table::to_latex),
];

/// The name of every chart that a report may have, so that a fresh start can remove the old ones.
const CHART_NAMES: [&str; 12] = [
    "nodes",
    "time",
    "nodes-steps",
    "time-steps",
    "savings",
    "savings-steps",
    "table-size",
    "accuracy-nodes",
    "accuracy-time",
    "accuracy-stones",
    "ratings",
    "strength-time",
];

/// Every file that writing a report may create.
pub(crate) fn file_names() -> impl DoubleEndedIterator<Item = String> {
    let charts =
        CHART_NAMES.into_iter().flat_map(|name| [format!("{name}.svg"), format!("{name}.png")]);
    TABLES.into_iter().map(|(name, _)| name).chain([PAGE]).map(str::to_owned).chain(charts)
}

pub(crate) enum Section {
    Text(String),
    Table(Table),
    /// Shown on the page and in the table files, but too much for a terminal.
    Detail(Table),
    /// With the name of its files.
    Chart(String, Chart),
}

pub(crate) struct Report {
    pub title: String,
    pub sections: Vec<Section>,
    /// Where the numbers come from.
    pub provenance: Vec<String>,
}

impl Report {
    /// What a terminal shows.
    pub fn to_text(&self) -> String {
        let text = |section: &Section| match section {
            Section::Text(text) => Some(printable(text) + "\n"),
            Section::Table(table) => Some(table.to_text()),
            Section::Detail(_) | Section::Chart(..) => None,
        };
        self.sections.iter().filter_map(text).collect::<Vec<_>>().join("\n")
    }

    /// Writes the charts, the tables and the page into a folder.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let mut tables = Vec::new();
        for section in &self.sections {
            match section {
                Section::Table(table) | Section::Detail(table) => tables.push(table),
                Section::Chart(name, chart) => {
                    debug_assert!(CHART_NAMES.contains(&name.as_str()));
                    chart.save(&folder.join(format!("{name}.svg")))?;
                    chart.save(&folder.join(format!("{name}.png")))?;
                }
                Section::Text(_) => {}
            }
        }
        for (name, format) in TABLES {
            write_atomically(
                &folder.join(name),
                tables.iter().map(|table| format(table)).collect::<Vec<_>>().join("\n"),
            )?;
        }
        write_atomically(&folder.join(PAGE), page::render(self)?)
    }
}
