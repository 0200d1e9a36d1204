//! One table as text, Markdown, LaTeX and HTML. Cells are text in each, whatever they hold.

use std::collections::BTreeMap;

use console::{Alignment, measure_text_width, pad_str};
use pentago_core::text::printable;

use super::{page, wrap};

/// A table of more columns scrolls on the page, under its headings.
const MAX_COLUMNS_IN_VIEW: usize = 14;

pub(crate) struct Table {
    pub(super) title: String,
    /// How to read it.
    pub(super) note: String,
    /// The header, then the data.
    pub(super) rows: Vec<Vec<String>>,
    /// This many columns hold words and are set to the left; the rest hold numbers.
    pub(super) text_columns: usize,
    /// It takes this many columns to tell one row from another.
    pub(super) key_columns: usize,
    /// For some rows, the part of the page that the first cell leads to.
    links: BTreeMap<usize, usize>,
}

impl Table {
    pub fn new(title: &str, columns: &[impl AsRef<str>]) -> Table {
        let header = columns.iter().map(|column| printable(column.as_ref())).collect();
        Table {
            title: printable(title),
            note: String::new(),
            rows: vec![header],
            text_columns: 1,
            key_columns: 1,
            links: BTreeMap::new(),
        }
    }

    pub fn with_note(self, note: &str) -> Table {
        Table { note: printable(note), ..self }
    }

    pub fn with_text_columns(self, text_columns: usize) -> Table {
        Table { text_columns, ..self }
    }

    pub fn with_key_columns(self, key_columns: usize) -> Table {
        Table { key_columns, ..self }
    }

    /// Missing cells at the end are left empty.
    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        let cells =
            cells.into_iter().map(|cell| printable(&cell)).chain(std::iter::repeat(String::new()));
        self.rows.push(cells.take(self.rows[0].len()).collect());
    }

    pub fn push_linked(&mut self, part: usize, cells: impl IntoIterator<Item = String>) {
        self.links.insert(self.rows.len(), part);
        self.push(cells);
    }

    pub(super) fn by_column<T: Copy>(&self, text: T, number: T) -> impl Iterator<Item = T> {
        (0..self.rows[0].len())
            .map(move |column| if column < self.text_columns { text } else { number })
    }

    /// The rows with each cell escaped and padded to its column, joined by `separator`.
    fn lines(&self, escape: fn(&str) -> String, separator: &str) -> Vec<String> {
        let rows: Vec<Vec<String>> =
            self.rows.iter().map(|row| row.iter().map(|cell| escape(cell)).collect()).collect();
        let width = |column: usize| {
            rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0)
        };
        let sides = self.by_column(Alignment::Left, Alignment::Right);
        let layout = Vec::from_iter((0..).map(width).take(self.rows[0].len()).zip(sides));
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&layout);
            let cells = cells.map(|(cell, &(width, side))| pad_str(cell, width, side, None));
            cells.collect::<Vec<_>>().join(separator)
        };
        rows.iter().map(line).collect()
    }

    pub fn to_text(&self) -> String {
        let mut lines = self.lines(str::to_owned, "  ");
        lines.insert(1, "-".repeat(measure_text_width(&lines[0])));
        lines.splice(..0, (!self.title.is_empty()).then(|| self.title.clone()));
        lines.extend(
            wrap(&self.note, 80).into_iter().filter(|line| !line.is_empty()).map(Into::into),
        );
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    pub fn to_markdown(&self) -> String {
        let mut lines = self.lines(escape_markdown, " | ");
        lines.insert(1, self.by_column(":--", "--:").collect::<Vec<_>>().join(" | "));
        let body: String = lines.iter().map(|line| format!("| {line} |\n")).collect();
        let note = if self.note.is_empty() { "" } else { &format!("\n{}\n", self.note) };
        format!("### {}\n\n{body}{}", escape_markdown(&self.title), escape_markdown(note))
    }

    pub(super) fn to_html(&self) -> String {
        let row = |(index, row): (usize, &Vec<String>)| {
            let tag = if index == 0 { "th" } else { "td" };
            let mut cells = Vec::from_iter(row.iter().map(|cell| page::escape(cell)));
            if let Some(part) = self.links.get(&index) {
                cells[0] = format!("<a href=\"#part-{part}\">{}</a>", cells[0]);
            }
            let cells = cells.iter().zip(self.by_column(" class=\"text\"", ""));
            let cells = cells.map(|(cell, class)| format!("<{tag}{class}>{cell}</{tag}>"));
            format!("<tr>{}</tr>\n", cells.collect::<String>())
        };
        let class = if self.rows[0].len() > MAX_COLUMNS_IN_VIEW { "wide grid" } else { "wide" };
        let body: String = self.rows.iter().enumerate().map(row).collect();
        let (title, note) = (page::escape(&self.title), page::escape(&self.note));
        format!(
            "<h2>{title}</h2>\n<div class=\"{class}\"><table>\n{body}</table></div>\n<p class=\"note\">{note}</p>\n"
        )
    }
}

fn escape_markdown(text: &str) -> String {
    text.chars()
        .flat_map(|c| "\\`*_[]<>|&~$!".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}
