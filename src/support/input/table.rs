//! Tables with named columns, in any order, under any title, with any common separator.

use std::borrow::Cow;
use std::fmt::Display;
use std::rc::Rc;
use std::str::FromStr;

use anyhow::{Result, anyhow, bail, ensure};
use csv_core::ReadRecordResult;

use super::text::{LINE_LIMIT, Lines};

/// How far down a header is looked for.
const MOST_TITLE_LINES: usize = 50;
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

/// A cell of a user's text, written so that no spreadsheet runs it as a formula. Readers undo this.
pub(crate) fn guard_cell(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

struct Header {
    file: String,
    columns: Vec<String>,
}

pub(crate) struct Sheet {
    lines: Lines,
    splitter: Splitter,
    header: Rc<Header>,
}

pub(crate) struct Row {
    header: Rc<Header>,
    line: usize,
    cells: Vec<String>,
}

impl Sheet {
    /// Finds the header: the first line that names all the `required` columns.
    pub fn new(lines: Lines, required: &[&str]) -> Result<Sheet> {
        let file = lines.path().display().to_string();
        Sheet::find(lines, required)?.ok_or_else(|| {
            anyhow!("{file}: found no header with the columns {}", required.join(", "))
        })
    }

    /// As [`Sheet::new`], for a file that need not be a table.
    pub fn find(mut lines: Lines, required: &[&str]) -> Result<Option<Sheet>> {
        let mut splitters = [b',', b';', b'\t', b'|'].map(Splitter::new);
        while lines.number() < MOST_TITLE_LINES
            && let Some(line) = lines.next().transpose()?
        {
            let mut headers = Vec::new();
            for (index, splitter) in splitters.iter_mut().enumerate() {
                splitter.reader.reset();
                let columns: Vec<String> =
                    splitter.split(&line).iter().flatten().map(|cell| column_name(cell)).collect();
                if required.iter().all(|name| columns.iter().any(|column| column == name)) {
                    headers.push((index, columns));
                }
            }
            let Some((index, columns)) = headers.into_iter().next() else { continue };
            let mut named = columns.iter().enumerate().filter(|(_, name)| !name.is_empty());
            if let Some((_, name)) = named.find(|&(at, name)| columns[..at].contains(name)) {
                bail!("{}: two columns are called {name:?}", lines.place(lines.number()));
            }
            let header = Rc::new(Header { file: lines.path().display().to_string(), columns });
            return Ok(splitters.into_iter().nth(index).map(|splitter| Sheet {
                lines,
                splitter,
                header,
            }));
        }
        Ok(None)
    }

    fn columns(&self) -> &[String] {
        &self.header.columns
    }

    fn read_row(&mut self) -> Result<Option<Row>> {
        while let Some(mut text) = self.lines.next().transpose()? {
            let line = self.lines.number();
            let cells = loop {
                self.splitter.reader.reset();
                if let Some(cells) = self.splitter.split(&text) {
                    break cells;
                }
                // A quoted cell goes on in the next line.
                match self.lines.next().transpose()? {
                    Some(more) if text.len() < LINE_LIMIT / 64 => text = format!("{text}\n{more}"),
                    _ => bail!("{}: a quotation mark is never closed", self.lines.place(line)),
                }
            };
            let repeats_header =
                || cells.iter().map(|cell| column_name(cell)).eq(self.columns().iter().cloned());
            let is_comment = text.starts_with('#') && cells.len() == 1 && self.columns().len() > 1;
            if cells.iter().all(String::is_empty) || is_comment || repeats_header() {
                continue;
            }
            let width = self.columns().len();
            ensure!(
                cells.iter().skip(width).all(String::is_empty),
                "{}: {} cells under {width} columns; a cell with the separator in it needs quotation marks",
                self.lines.place(line),
                cells.len()
            );
            return Ok(Some(Row { header: Rc::clone(&self.header), line, cells }));
        }
        Ok(None)
    }
}

impl Iterator for Sheet {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        self.read_row().transpose()
    }
}

fn column_name(cell: &str) -> String {
    cell.trim_start_matches('#').trim().to_lowercase().replace([' ', '-'], "_")
}

struct Splitter {
    reader: csv_core::Reader,
    separator: u8,
}

impl Splitter {
    fn new(separator: u8) -> Splitter {
        Splitter { reader: csv_core::ReaderBuilder::new().delimiter(separator).build(), separator }
    }

    /// Drops the spaces before each cell, which would hide a quotation mark that opens it.
    fn without_padding(&self, text: &str) -> String {
        let (mut is_quoted, mut starts_cell) = (false, true);
        let keeps = |&character: &char| {
            let is_padding = starts_cell && character == ' ';
            is_quoted ^= character == '"';
            starts_cell = is_padding || (character == char::from(self.separator) && !is_quoted);
            !is_padding
        };
        text.chars().filter(keeps).collect()
    }

    /// The trimmed cells, or `None` if the text ends inside quotation marks.
    fn split(&mut self, text: &str) -> Option<Vec<String>> {
        if text.is_empty() {
            return Some(Vec::new());
        }
        let input = self.without_padding(text) + "\n";
        let (mut output, mut ends) = (vec![0; input.len()], vec![0; input.len() + 1]);
        let (result, _, _, count) =
            self.reader.read_record(input.as_bytes(), &mut output, &mut ends);
        let cell = |index: usize| {
            let start = index.checked_sub(1).map_or(0, |before| ends[before]);
            let text = String::from_utf8_lossy(&output[start..ends[index]]);
            let text = text.trim();
            text.strip_prefix('\'')
                .filter(|rest| rest.starts_with(FORMULA_STARTS))
                .unwrap_or(text)
                .to_owned()
        };
        (result == ReadRecordResult::Record).then(|| (0..count).map(cell).collect())
    }
}

impl Row {
    /// Names the row, to begin an error message.
    pub fn place(&self) -> String {
        format!("{}, line {}", self.header.file, self.line)
    }

    pub fn has_column(&self, column: &str) -> bool {
        self.header.columns.iter().any(|name| name == column)
    }

    /// The text in a column, unless the column is missing or the cell is empty.
    pub fn get(&self, column: &str) -> Option<&str> {
        let index = self.header.columns.iter().position(|name| name == column)?;
        self.cells.get(index).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn text(&self, column: &str) -> Result<&str> {
        self.get(column).ok_or_else(|| anyhow!("{}: the {column} is missing", self.place()))
    }

    /// Reads a cell with `parse`, and names the place if that fails.
    pub fn parse_with<T, E: Display>(
        &self,
        column: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T> {
        let text = self.text(column)?;
        parse(text).map_err(|error| anyhow!("{}: {column} {text:?}: {error}", self.place()))
    }

    pub fn parse<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T> {
        self.parse_with(column, str::parse)
    }

    /// A whole number, also as a spreadsheet may write one: `12.0`.
    pub fn count<T: FromStr>(&self, column: &str) -> Result<T> {
        self.parse_with(column, |text| {
            let digits = [".0", ",0", ".00", ",00"]
                .iter()
                .find_map(|zeros| text.strip_suffix(zeros))
                .unwrap_or(text);
            digits.parse().map_err(|_| "expected a whole number in range, in plain digits")
        })
    }

    /// A number that is not negative, with a decimal point or comma.
    pub fn amount(&self, column: &str) -> Result<f64> {
        self.parse_with(column, |text| {
            let number = text.replace(',', ".").parse::<f64>().ok();
            number
                .filter(|number| (0.0..1e18).contains(number))
                .ok_or("expected a number from zero up")
        })
    }

    pub fn flag(&self, column: &str) -> Result<bool> {
        self.parse_with(column, |text| match text.to_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err("expected true or false"),
        })
    }

    /// Reads a cell with `read`, unless it is empty.
    pub fn optional<T>(
        &self,
        column: &str,
        read: impl FnOnce(&Row, &str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(column).map(|_| read(self, column)).transpose()
    }
}
