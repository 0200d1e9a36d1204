//! The user's own columns in a suite, which `solve --label` writes back.

use std::sync::Arc;

use super::{COLUMNS, SHARD_COLUMN};
use crate::files::{Row, TableReader, guard_cell};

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
    places: Vec<usize>,
}

impl OtherColumns {
    /// Returns nothing if the table has only the standard columns.
    pub fn of(table: &TableReader) -> Option<OtherColumns> {
        let is_other = |name: &str| name != SHARD_COLUMN && !COLUMNS.contains(&name);
        let others = table.columns().enumerate().filter(|(_, (name, _))| is_other(name));
        let (places, headings): (Vec<_>, Vec<_>) =
            others.map(|(place, (_, heading))| (place, as_text(heading))).unzip();
        (!places.is_empty()).then(|| OtherColumns { headings: headings.into(), places })
    }

    pub fn cells_of(&self, row: &Row) -> OtherCells {
        let filled = self.places.iter().take_while(|&&place| place < row.cell_count());
        let joined = Vec::from_iter(filled.map(|&place| as_text(row.cell(place)))).join(SEPARATOR);
        let joined = joined.trim_end_matches(SEPARATOR).to_owned();
        OtherCells { headings: self.headings.clone(), joined }
    }
}

/// A number stays a number, and anything else is guarded so that no spreadsheet runs it.
fn as_text(cell: &str) -> String {
    let is_number = cell.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite);
    if is_number { cell.to_owned() } else { guard_cell(cell).into() }
}
