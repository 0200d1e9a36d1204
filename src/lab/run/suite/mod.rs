//! Position suites, with or without exact values.

mod reader;

use anyhow::{Result, ensure};

use super::progress::note;
use crate::game::{Move, Position, Verdict};
use crate::support::input::guard_cell;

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
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Suite(pub Vec<SuiteEntry>);

impl Suite {
    pub fn single(position: Position) -> Suite {
        Suite(vec![SuiteEntry { id: "1".to_owned(), position, label: None }])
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
        self.0.retain(|entry| {
            let outcome = entry.position.outcome();
            outcome
                .inspect(|outcome| {
                    note(&format!(
                        "position {} is finished ({}), so it is left out",
                        entry.id,
                        outcome.phrase()
                    ))
                })
                .is_none()
        });
        ensure!(!self.0.is_empty(), "the game is over in every position given");
        Ok(self)
    }

    pub fn to_csv(&self) -> Result<Vec<u8>> {
        self.to_csv_with(None)
    }

    /// With a last column that has this name, and this text in every row.
    pub(super) fn to_csv_with(&self, last: Option<(&str, &str)>) -> Result<Vec<u8>> {
        let (last_name, last_text) = last.unzip();
        let width = if self.0.iter().any(|entry| entry.label.is_some()) { 5 } else { 3 };
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(
            ["id", "position", "stones", "value", "optimal_moves"]
                .into_iter()
                .take(width)
                .chain(last_name),
        )?;
        for SuiteEntry { id, position, label } in &self.0 {
            let (value, moves) = label
                .as_ref()
                .map(|label| (label.verdict.to_string(), Move::join(&label.optimal_moves)))
                .unwrap_or_default();
            let cells = [
                guard_cell(id).into(),
                position.to_string(),
                position.stone_count().to_string(),
                value,
                moves,
            ];
            writer.write_record(cells[..width].iter().map(String::as_str).chain(last_text))?;
        }
        Ok(writer.into_inner()?)
    }
}
