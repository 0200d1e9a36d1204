//! One table as text, Markdown, LaTeX and HTML. Cells are text in each, whatever they hold.

use std::collections::BTreeMap;

use console::{Alignment, measure_text_width, pad_str};
use pentago_core::text::printable;

use super::{page, wrap};

/// A table of more columns scrolls on the page, under its headings.
const MAX_COLUMNS_IN_VIEW: usize = 14;
/// The width of a printed page, in digits of a table.
const PRINTED_WIDTH: f64 = 112.0;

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

    /// A table that is too wide for paper is there twice: whole for a screen, and in parts for print.
    pub(super) fn to_html(&self) -> String {
        let all = Vec::from_iter(0..self.rows[0].len());
        let whole = self.html_table(&all, |row, column| {
            let text = page::escape(&self.rows[row][column]);
            match self.links.get(&row).filter(|_| column == 0) {
                Some(part) => format!("<a href=\"#part-{part}\">{text}</a>"),
                None => text,
            }
        });
        let mut printed = String::new();
        if measure_text_width(&self.lines(str::to_owned, "  ")[0]) > PRINTED_WIDTH as usize {
            let cells = self.wrapped_cells();
            let cell = |row: usize, column: usize| {
                Vec::from_iter(cells[row][column].iter().map(|line| page::escape(line)))
                    .join("<br>")
            };
            let parts = self
                .column_sets(&cells, PRINTED_WIDTH)
                .into_iter()
                .map(|set| self.html_table(&set, cell));
            printed = format!("<div class=\"printed\">{}</div>\n", String::from_iter(parts));
        }
        let class = if all.len() > MAX_COLUMNS_IN_VIEW { "wide grid" } else { "wide" };
        let (title, note) = (page::escape(&self.title), page::escape(&self.note));
        format!(
            "<h2>{title}</h2>\n<div class=\"{class}\">{whole}</div>\n{printed}<p class=\"note\">{note}</p>\n"
        )
    }

    /// Some columns, with the HTML that `cell` gives for a row and a column.
    fn html_table(&self, columns: &[usize], cell: impl Fn(usize, usize) -> String) -> String {
        let row = |row: usize| {
            let tag = if row == 0 { "th" } else { "td" };
            let cells = columns.iter().map(|&column| {
                let class = if column < self.text_columns { " class=\"text\"" } else { "" };
                format!("<{tag}{class}>{}</{tag}>", cell(row, column))
            });
            format!("<tr>{}</tr>\n", String::from_iter(cells))
        };
        let body = String::from_iter((1..self.rows.len()).map(row));
        format!("<table>\n<thead>{}</thead>\n{body}</table>", row(0))
    }
}

fn escape_markdown(text: &str) -> String {
    text.chars()
        .flat_map(|c| "\\`*_[]<>|&~$!".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}
