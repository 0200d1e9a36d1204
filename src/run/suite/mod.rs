//! Position suites, with or without exact values.

mod other_columns;
mod reader;

use std::ops::Deref;

use anyhow::{Result, ensure};
use pentago_core::game::{Move, Position, Verdict};
use pentago_core::memory::MIB;

use super::note;
use crate::files::guard_cell;
use other_columns::OtherCells;

pub(crate) const MAX_POSITIONS: usize = 1_000_000;
/// Enough for [`MAX_POSITIONS`] with the labels of `suite --hard`.
pub(crate) const MAX_BYTES: usize = 256 * MIB;
const COLUMNS: [&str; 5] = ["id", "position", "stones", "value", "optimal_moves"];
/// The last column in a shard of `solve --label`.
pub(super) const SHARD_COLUMN: &str = "shard";

/// A position's exact value, and every move that keeps it where those are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub verdict: Verdict,
    pub optimal_moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SuiteEntry {
    pub id: String,
    pub position: Position,
    pub label: Option<Label>,
    other_cells: Option<OtherCells>,
}

impl SuiteEntry {
    pub fn new(id: String, position: Position, label: Option<Label>) -> SuiteEntry {
        SuiteEntry { id, position, label, other_cells: None }
    }

    pub fn has_best_moves(&self) -> bool {
        self.label.as_ref().is_some_and(|label| !label.optimal_moves.is_empty())
    }

    /// Whether the solver has yet to label it.
    pub fn is_open(&self) -> bool {
        self.position.outcome().is_none() && !self.has_best_moves()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Suite(pub Vec<SuiteEntry>);

impl Deref for Suite {
    type Target = [SuiteEntry];

    fn deref(&self) -> &[SuiteEntry] {
        &self.0
    }
}

impl Suite {
    pub fn single(position: Position) -> Suite {
        Suite(vec![SuiteEntry::new("1".to_owned(), position, None)])
    }

    /// Gives each repeat of an id a number, for results that are stored by id.
    pub fn with_distinct_ids(mut self) -> Suite {
        let ids = super::distinct_names(self.0.iter().map(|entry| entry.id.as_str()));
        self.0.iter_mut().zip(ids).for_each(|(entry, id)| entry.id = id);
        self
    }

    pub fn without_labels(mut self) -> Suite {
        self.0.iter_mut().for_each(|entry| entry.label = None);
        self
    }

    /// Leaves out the positions in which the game is over, and says so.
    pub fn without_finished(mut self) -> Result<Suite> {
        for SuiteEntry { id, position, .. } in &self.0 {
            if let Some(outcome) = position.outcome() {
                note(&format!(
                    "position {id} is finished ({}), so it is left out",
                    outcome.phrase()
                ));
            }
        }
        self.0.retain(|entry| entry.position.outcome().is_none());
        ensure!(!self.0.is_empty(), "the game is over in every position given");
        Ok(self)
    }

    /// Only the standard columns, so that a user's notes do not change a run's fingerprint.
    pub fn to_csv(&self) -> Result<Vec<u8>> {
        self.write_csv(&[], None)
    }

    /// With the user's own columns too, and then a shard's column if it has this text.
    pub(super) fn to_full_csv(&self, shard: Option<&str>) -> Result<Vec<u8>> {
        let mut all = self.0.iter().filter_map(|entry| entry.other_cells.as_ref());
        let headings = all.next().map(|first| first.headings.clone()).unwrap_or_default();
        ensure!(all.all(|other| other.headings == headings), "the shards differ in their columns");
        self.write_csv(&headings, shard)
    }

    fn write_csv(&self, other_headings: &[String], shard: Option<&str>) -> Result<Vec<u8>> {
        let width = if self.0.iter().any(|entry| entry.label.is_some()) { 5 } else { 3 };
        let mut writer = csv::Writer::from_writer(Vec::new());
        let headings =
            COLUMNS.into_iter().take(width).chain(other_headings.iter().map(String::as_str));
        writer.write_record(headings.chain(shard.map(|_| SHARD_COLUMN)))?;
        for SuiteEntry { id, position, label, other_cells } in &self.0 {
            let texts =
                |label: &Label| (label.verdict.to_string(), Move::join(&label.optimal_moves));
            let (value, moves) = label.as_ref().map(texts).unwrap_or_default();
            let stones = position.stone_count().to_string();
            let cells = [guard_cell(id).into(), position.to_string(), stones, value, moves];
            let others =
                other_cells.iter().flat_map(OtherCells::cells).chain(std::iter::repeat(""));
            let cells = cells[..width].iter().map(String::as_str);
            writer.write_record(cells.chain(others.take(other_headings.len())).chain(shard))?;
            writer.flush()?;
            ensure!(
                writer.get_ref().len() <= MAX_BYTES,
                "the suite would be larger than the limit of {} MiB: split it",
                MAX_BYTES / MIB
            );
        }
        Ok(writer.into_inner()?)
    }
}
