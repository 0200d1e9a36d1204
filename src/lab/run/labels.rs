//! The file that `solve --label` writes: a suite with its values, or one shard of such a suite.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::Result;

use super::{Shard, Suite, SuiteEntry, note, write_result};
use crate::support::fingerprint::digest;
use crate::support::input::{Lines, Sheet};
use crate::support::shell::quoted;

const COLUMN: &str = "shard";

/// Which part of which suite a file holds, as in `2/4 of 436a6c71ef8e32ec`.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SuitePart {
    pub shard: Shard,
    /// Of the whole suite, without its labels.
    pub fingerprint: String,
}

impl SuitePart {
    pub fn new(shard: Shard, whole: &Suite) -> Result<SuitePart> {
        Ok(SuitePart { shard, fingerprint: digest(&whole.clone().without_labels().to_csv()?) })
    }

    /// Nothing, if the file has no column for it.
    pub fn read(path: &Path) -> Result<Option<SuitePart>> {
        let sheet = Sheet::find(Lines::read(path)?, &["position", COLUMN])?;
        sheet.and_then(|mut sheet| sheet.next()).map(|row| row?.parse(COLUMN)).transpose()
    }
}

impl fmt::Display for SuitePart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.shard, self.fingerprint)
    }
}

impl FromStr for SuitePart {
    type Err = String;

    fn from_str(text: &str) -> Result<SuitePart, String> {
        let (shard, fingerprint) =
            text.split_once(" of ").ok_or("expected I/N of a fingerprint")?;
        Ok(SuitePart { shard: shard.parse()?, fingerprint: fingerprint.to_owned() })
    }
}

impl SuiteEntry {
    pub fn has_best_moves(&self) -> bool {
        self.label.as_ref().is_some_and(|label| !label.optimal_moves.is_empty())
    }

    /// Whether the solver has yet to label it.
    pub fn is_open(&self) -> bool {
        self.position.outcome().is_none() && !self.has_best_moves()
    }
}

/// Writes the labels, and says how to go on if some are lacking.
pub(crate) fn write_labels(suite: &Suite, part: Option<&SuitePart>, path: &Path) -> Result<()> {
    let cell = part.map(SuitePart::to_string);
    write_result(path, &suite.to_csv_with(cell.as_deref().map(|cell| (COLUMN, cell)))?)?;
    let (open, all) = (suite.0.iter().filter(|entry| entry.is_open()).count(), suite.0.len());
    if open > 0 {
        let file = quoted(path);
        let command = match part {
            Some(_) => "the same command".to_owned(),
            None => format!("pentago solve --positions {file} --label {file} --skip-labelled"),
        };
        note(&format!(
            "{file} keeps what was solved, and {open} of its {all} positions are still open. Go on with: {command}"
        ));
    }
    Ok(())
}
