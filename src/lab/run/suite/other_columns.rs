//! The user's own columns in a suite, which `solve --label` writes back.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

use super::{COLUMNS, SHARD_COLUMN};
use crate::support::input::{Row, guard_cell};

/// No text file that is read has this character.
const SEPARATOR: &str = "\0";

/// One row's cells in those columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct OtherCells {
    pub headings: Arc<[String]>,
    /// One string takes about the memory that the cells took on the disk.
    joined: String,
}

impl OtherCells {
    /// Empty cells at the end are left out.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.joined.split(SEPARATOR)
    }
}

pub(super) struct OtherColumns {
    headings: Arc<[String]>,
    /// The places of the columns with each name. Only the empty name can have more than one.
    places: HashMap<String, Vec<usize>>,
}

impl OtherColumns {
    /// Returns nothing if the table in `text` has only the standard columns.
    pub fn find(text: &str) -> Option<OtherColumns> {
        let mut headings = text.lines().find_map(headings_in)?;
        headings.retain(|heading| {
            let name = column_name(heading);
            name != SHARD_COLUMN && !COLUMNS.contains(&name.as_str())
        });
        let mut places = HashMap::<_, Vec<_>>::new();
        for (place, heading) in headings.iter().enumerate() {
            places.entry(column_name(heading)).or_default().push(place);
        }
        let headings = Arc::from_iter(headings.iter().map(|heading| as_text(heading)));
        (!places.is_empty()).then_some(OtherColumns { headings, places })
    }

    pub fn cells_of(&self, row: &Row) -> Result<OtherCells> {
        let (mut cells, mut unnamed) = (Vec::new(), 0);
        for (name, text) in row.read::<Vec<(String, String)>>()? {
            let index = if name.is_empty() { unnamed } else { 0 };
            unnamed += usize::from(name.is_empty());
            if let Some(&place) = self.places.get(&name).and_then(|places| places.get(index)) {
                cells.resize(cells.len().max(place + 1), String::new());
                cells[place] = as_text(&text);
            }
        }
        Ok(OtherCells { headings: self.headings.clone(), joined: cells.join(SEPARATOR) })
    }
}

/// A number stays a number, and anything else is guarded so that no spreadsheet runs it.
fn as_text(cell: &str) -> String {
    let is_number = cell.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite);
    if is_number { cell.to_owned() } else { guard_cell(cell).into() }
}

/// The headings as the user wrote them, if this line is the header. A [`Row`] knows its columns only
/// by [`column_name`].
fn headings_in(line: &str) -> Option<Vec<String>> {
    [",", ";", "\t", "|"].into_iter().find_map(|separator| {
        let unpadded = line.split(separator).map(|part| match part.trim_start() {
            quoted if quoted.starts_with('"') => quoted,
            _ => part,
        });
        let line = Vec::from_iter(unpadded).join(separator);
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator.as_bytes()[0]).trim(csv::Trim::All);
        let headings = builder.from_reader(line.as_bytes()).headers().ok()?.clone();
        let is_header = headings.iter().any(|heading| column_name(heading) == "position");
        is_header.then(|| headings.iter().map(str::to_owned).collect())
    })
}

fn column_name(heading: &str) -> String {
    heading.trim_start_matches('#').trim().to_lowercase().replace([' ', '-'], "_")
}
