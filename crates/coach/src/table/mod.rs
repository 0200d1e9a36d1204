//! Tables with named columns, in any order, under any title, with any common separator.

mod cell;
mod log_row;

use std::collections::HashSet;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};
use pentago_core::text::{LINE_LIMIT, Lines};
use pentago_core::words::counted;

use cell::unguarded;
pub use cell::{FromCell, guard_cell};
pub use log_row::{Column, LogRow, csv_line, or_empty, seconds};

/// How far down a header is looked for.
const MAX_TITLE_LINES: usize = 50;
const SEPARATORS: [u8; 4] = *b",;\t|";

struct Header {
    file: String,
    columns: Vec<String>,
    /// The same as the user wrote them.
    headings: StringRecord,
}

pub struct TableReader {
    reader: csv::Reader<LineSource>,
    header: Rc<Header>,
}

pub struct Row {
    header: Rc<Header>,
    line: usize,
    cells: StringRecord,
}

fn csv_reader<R: Read>(separator: u8, source: R) -> csv::Reader<R> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    builder.from_reader(source)
}

/// Drops the spaces before a quoted cell, as `csv` would take its quotation marks for text.
fn without_padding(line: &str, separator: u8) -> String {
    let mut parts: Vec<&str> = line.split('"').collect();
    for unquoted in parts.iter_mut().step_by(2) {
        let trimmed = unquoted.trim_end_matches(' ');
        if trimmed.bytes().last().is_none_or(|last| last == separator) {
            *unquoted = trimmed;
        }
    }
    parts.join("\"")
}

fn column_name(cell: &str) -> String {
    cell.trim_start_matches('#').trim().to_lowercase().replace([' ', '-'], "_")
}

fn next_filled(lines: &mut Lines) -> Result<Option<String>> {
    lines.find(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty())).transpose()
}

impl TableReader {
    /// Finds the header: the first line that names all the `required` columns.
    pub fn new(lines: Lines, required: &[&str]) -> Result<TableReader> {
        let file = lines.name().to_owned();
        TableReader::find(lines, required)?.ok_or_else(|| {
            anyhow!("{file}: found no header with the columns {}", required.join(", "))
        })
    }

    /// As [`TableReader::new`], for a file that need not be a table.
    pub fn find(mut lines: Lines, required: &[&str]) -> Result<Option<TableReader>> {
        for _ in 0..MAX_TITLE_LINES {
            let Some(line) = next_filled(&mut lines)? else { break };
            let as_header = |separator: u8| {
                let line = Cursor::new(without_padding(&line, separator));
                let cells = csv_reader(separator, line).into_records().next()?.ok()?;
                let columns: Vec<String> = cells.iter().map(column_name).collect();
                let has = |name: &&str| columns.iter().any(|column| column == name);
                required.iter().all(has).then_some((separator, columns, cells))
            };
            let Some((separator, columns, headings)) = SEPARATORS.into_iter().find_map(as_header)
            else {
                continue;
            };
            let mut seen = HashSet::new();
            if let Some(name) = columns.iter().find(|name| !name.is_empty() && !seen.insert(*name))
            {
                bail!("{}: two columns are called {name:?}", lines.place(lines.number()));
            }
            let header = Rc::new(Header { file: lines.name().to_owned(), columns, headings });
            let source = LineSource { lines, separator, line: Cursor::default(), row: None };
            return Ok(Some(TableReader { reader: csv_reader(separator, source), header }));
        }
        Ok(None)
    }

    /// Each column's name in standard form, and its heading as the user wrote it.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.header.columns.iter().map(String::as_str).zip(&self.header.headings)
    }

    /// Whether the row that has just failed began on the file's last line.
    pub fn failed_on_last_line(&mut self) -> bool {
        let LineSource { lines, row, .. } = self.reader.get_mut();
        row.as_ref().is_none_or(|row| row.first_line + 1 >= lines.number())
            && lines.next().is_none()
    }

    fn read_row(&mut self) -> Result<Option<Row>> {
        let (mut cells, columns) = (StringRecord::new(), &self.header.columns);
        while self.reader.read_record(&mut cells)? {
            let source = self.reader.get_mut();
            let line = source.row.take().map_or(0, |row| row.first_line);
            let is_comment = cells.len() == 1 && cells[0].starts_with('#') && columns.len() > 1;
            let repeats_header = || cells.iter().map(column_name).eq(columns.iter().cloned());
            if cells.iter().all(str::is_empty) || is_comment || repeats_header() {
                continue;
            }
            ensure!(
                cells.iter().skip(columns.len()).all(str::is_empty),
                "{}: {} cells under {}; a cell with the separator in it needs quotation marks",
                source.lines.place(line),
                cells.len(),
                counted(columns.len(), "column")
            );
            return Ok(Some(Row { header: Rc::clone(&self.header), line, cells }));
        }
        Ok(None)
    }
}

impl Iterator for TableReader {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        self.read_row().transpose()
    }
}

/// Hands `csv` a line at a time. So it knows where each row begins, and when a stray quotation
/// mark is swallowing the rest of the file, which `csv` accepts.
struct LineSource {
    lines: Lines,
    separator: u8,
    line: Cursor<String>,
    row: Option<OpenRow>,
}

struct OpenRow {
    first_line: usize,
    bytes: usize,
}

impl LineSource {
    fn next_line(&mut self) -> Result<String> {
        let line = next_filled(&mut self.lines)?;
        if let Some(row) = self.row.as_ref().filter(|row| line.is_none() || row.bytes > LINE_LIMIT)
        {
            bail!("{}: a quotation mark is never closed", self.lines.place(row.first_line));
        }
        let Some(line) = line else { return Ok(String::new()) };
        let first_line = self.lines.number();
        self.row.get_or_insert(OpenRow { first_line, bytes: 0 }).bytes += line.len();
        Ok(without_padding(&line, self.separator) + "\n")
    }
}

impl Read for LineSource {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            let line = self.next_line().map_err(|error| io::Error::other(format!("{error:#}")))?;
            self.line = Cursor::new(line);
        }
        self.line.read(buffer)
    }
}

impl Row {
    /// Names the row, to begin an error message.
    pub fn place(&self) -> String {
        format!("{}, line {}", self.header.file, self.line)
    }

    /// A row may have fewer cells than the header.
    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// The text in the column at this place, which may be empty.
    pub fn cell(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", unguarded)
    }

    /// The text in a column, unless the column is missing or the cell is empty.
    pub fn get(&self, column: &str) -> Option<&str> {
        let place = self.header.columns.iter().position(|name| name == column)?;
        Some(self.cell(place)).filter(|text| !text.is_empty())
    }

    /// The same as a value. An error names the column, and leaves the row to the caller.
    pub fn optional<T: FromCell>(&self, column: &str) -> Result<Option<T>> {
        let Some(text) = self.get(column) else { return Ok(None) };
        T::from_cell(text).map(Some).map_err(|what| anyhow!("{column} {text:?}: expected {what}"))
    }

    /// As it stands, where a `String` would be made printable.
    pub fn required_text(&self, column: &str) -> Result<&str> {
        self.get(column).with_context(|| format!("the {column} is missing"))
    }

    pub fn required<T: FromCell>(&self, column: &str) -> Result<T> {
        self.optional(column)?.with_context(|| format!("the {column} is missing"))
    }
}
