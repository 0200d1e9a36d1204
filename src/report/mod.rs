//! Tables, charts and the page that holds them. This module knows data, not Pentago.

mod axis;
mod canvas;
mod chart;
mod drawing;
mod figure;
mod latex;
mod letters;
mod names;
pub(crate) mod number;
mod page;
mod paging;
mod palette;
mod table;
#[cfg(test)]
mod tests;

use anyhow::Result;
use pentago_core::text::printable;

pub(crate) use axis::{Axis, Scale};
pub(crate) use chart::{Bar, Chart, Plot, Point, Series, Stroke, has_extension};
pub(crate) use figure::{Figure, PaperSize};
pub(crate) use page::escape;
use palette::Palette;
pub(crate) use pentago_coach::prose::wrap;
pub(crate) use table::Table;

pub(crate) const PAGE: &str = "report.html";
type TableFormat = fn(&Table) -> String;
const TABLES: [(&str, TableFormat); 3] = [
    ("tables.txt", Table::to_text),
    ("tables.md", Table::to_markdown),
    ("tables.tex", Table::to_latex),
];

/// The files that every report has.
pub(crate) fn file_names() -> impl Iterator<Item = &'static str> {
    TABLES.into_iter().map(|(name, _)| name).chain([PAGE])
}

pub(crate) enum Section {
    Text(String),
    /// Lines that are shown as they are, such as commands.
    Code(String),
    Table(Table),
    /// Shown on the page and in the table files, but too much for a terminal.
    Detail(Table),
    /// Too much for the page too, so only in the table files.
    Appendix(Table),
    /// With its title. An empty list is not shown.
    List(String, Vec<String>),
    /// Only on the page.
    Heading(String),
    /// Only on the page, where it is folded up until its title or a link to its id is clicked. It
    /// holds no chart.
    Part {
        id: usize,
        title: String,
        sections: Vec<Section>,
    },
    /// With the name of its files.
    Chart(String, Chart),
    /// A file for programs, and its text.
    Data(&'static str, String),
}

pub(crate) struct Report {
    pub title: String,
    pub sections: Vec<Section>,
    /// Where the numbers come from.
    pub provenance: Vec<String>,
}

/// What a terminal shows of a report.
pub(crate) fn to_text(sections: &[Section]) -> String {
    let text = |section: &Section| match section {
        Section::Text(text) => Some(printable(text) + "\n"),
        Section::Code(text) => {
            Some(text.lines().map(|line| format!("    {}\n", printable(line))).collect())
        }
        Section::Table(table) => Some(table.to_text()),
        Section::List(title, items) if !items.is_empty() => {
            let items = items.iter().map(|item| format!("- {}\n", printable(item)));
            Some(format!("{title}\n{}", items.collect::<String>()))
        }
        _ => None,
    };
    sections.iter().filter_map(text).collect::<Vec<_>>().join("\n")
}

/// `a, b and c`. Of a long list, the first few and the number of the others.
pub(crate) fn list(names: &[impl AsRef<str>]) -> String {
    const MAX_NAMED: usize = 4;
    match &Vec::from_iter(names.iter().map(AsRef::as_ref))[..] {
        all if all.len() > MAX_NAMED + 1 => {
            format!("{} and {} others", all[..MAX_NAMED].join(", "), all.len() - MAX_NAMED)
        }
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        one => one.concat(),
    }
}

impl Report {
    /// Each chart, with the name of its files.
    fn charts(&self) -> impl Iterator<Item = (&str, &Chart)> {
        self.sections.iter().filter_map(|section| match section {
            Section::Chart(name, chart) => Some((&name[..], chart)),
            _ => None,
        })
    }

    fn palette(&self) -> Palette {
        Palette::of(self.charts().map(|(_, chart)| chart))
    }

    /// The name and the contents of each file: the data, the charts, the tables and the page.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let (mut files, mut tables, palette) = (Vec::new(), Vec::new(), self.palette());
        for section in &self.sections {
            match section {
                Section::Table(table) | Section::Detail(table) | Section::Appendix(table) => {
                    tables.push(table)
                }
                Section::Chart(name, chart) => {
                    let canvas = chart.draw(&palette, chart::WIDE);
                    files.push((format!("{name}.svg"), canvas.to_svg(1.0, "")?.into()));
                    files.push((format!("{name}.png"), canvas.to_png(1.0, chart::SCREEN_DPI)?));
                }
                Section::Data(name, text) => files.push((name.to_string(), text.clone().into())),
                _ => {}
            }
        }
        for (name, format) in TABLES {
            let text = tables.iter().map(|table| format(table)).collect::<Vec<_>>().join("\n");
            files.push((name.to_owned(), text.into()));
        }
        files.push((PAGE.to_owned(), page::render(self)?.into()));
        Ok(files)
    }
}
