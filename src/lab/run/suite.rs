//! Position suites, with or without exact values.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::game::{Move, Position, Verdict, is_title};
use crate::support::input::{self, Lines, Row, Sheet, guard_cell, printable};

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

    /// Reads a table with a `position` column, or one position a line. A shipped suite may be
    /// given by its name.
    pub fn read(path: &Path, base: Option<&Path>) -> Result<Suite> {
        let path = &input::resolve(path, base, "suites");
        let bytes: std::sync::Arc<[u8]> = input::read_bytes(path)?.into();
        let lines = || Lines::new(path, Cursor::new(bytes.clone()));
        let entries = match Sheet::find(lines()?, &["position"])? {
            Some(table) => table
                .enumerate()
                .map(|(index, row)| from_row(&row?, index))
                .collect::<Result<_>>()?,
            None => from_lines(lines()?)?,
        };
        ensure!(!entries.is_empty(), "{} has no positions", path.display());
        Ok(Suite(entries))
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
                    super::note(&format!(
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
        let width = if self.0.iter().any(|entry| entry.label.is_some()) { 5 } else { 3 };
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(&["id", "position", "stones", "value", "optimal_moves"][..width])?;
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
            writer.write_record(&cells[..width])?;
        }
        Ok(writer.into_inner()?)
    }
}

fn from_row(row: &Row, index: usize) -> Result<SuiteEntry> {
    let position: Position = row.parse("position")?;
    // Any other `value`, such as a heuristic's, is just another column.
    let label = row.get("value").and_then(Verdict::parse).map(|verdict| {
        let mut seen = HashSet::new();
        let mut optimal_moves = Vec::new();
        for text in row.get("optimal_moves").into_iter().flat_map(|moves| moves.split(';')) {
            let read = || anyhow::Ok(position.legalize(text.parse()?)?);
            let mv = read()
                .with_context(|| format!("{}: optimal move {:?}", row.place(), text.trim()))?;
            optimal_moves.extend(seen.insert(mv).then_some(mv));
        }
        anyhow::Ok(Label { verdict, optimal_moves })
    });
    let id = row.get("id").map_or_else(|| (index + 1).to_string(), printable);
    Ok(SuiteEntry { id, position, label: label.transpose()? })
}

fn from_lines(mut lines: Lines) -> Result<Vec<SuiteEntry>> {
    let mut entries = Vec::new();
    let mut title = None;
    while let Some(line) = lines.next().transpose()? {
        let text = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        match text.parse().with_context(|| lines.place(lines.number())) {
            Ok(position) => entries.push(SuiteEntry {
                id: (entries.len() + 1).to_string(),
                position,
                label: None,
            }),
            Err(error) if entries.is_empty() && is_title(text) => title = title.or(Some(error)),
            Err(error) => {
                return Err(error
                    .context("expected one position a line, or a header with a position column"));
            }
        }
    }
    title.filter(|_| entries.is_empty()).map_or(Ok(entries), Err)
}
