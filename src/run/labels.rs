//! The file that `solve --label` writes: a suite with its values, or one shard of such a suite.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::{Duration, Instant};
use std::{fmt, fs};

use anyhow::{Context, Result, anyhow};
use pentago_coach::table::Column;
use pentago_core::fingerprint::digest;
use pentago_core::game::{Move, Position, Verdict};

use super::folder::take_lock;
use super::suite::SHARD_COLUMN;
use super::{Label, LogRow, RowLog, Shard, Suite, note, write_result};
use crate::files::{self, Row, TableReader, cannot_write, write_atomically};
use crate::shell::quoted;

/// Rewriting a file after each label may take this long, plus a twentieth of the run's time.
const REWRITING_ALLOWANCE: Duration = Duration::from_millis(200);

/// Which part of which suite a file holds, as in `2/4 of 436a6c71ef8e32ec`.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SuitePart {
    pub shard: Shard,
    /// The hash of the whole suite, without its labels.
    pub fingerprint: String,
}

impl SuitePart {
    pub fn new(shard: Shard, whole: &Suite) -> Result<SuitePart> {
        Ok(SuitePart { shard, fingerprint: digest(&whole.clone().without_labels().to_csv()?) })
    }

    /// Returns nothing if the file has no column for it.
    pub fn read(path: &Path) -> Result<Option<SuitePart>> {
        let table = TableReader::find(files::stream_lines(path)?, &["position", SHARD_COLUMN])?;
        let Some(row) = table.and_then(|mut table| table.next()).transpose()? else {
            return Ok(None);
        };
        let text = row.required_text(SHARD_COLUMN).with_context(|| row.place())?;
        let part = text.parse().map_err(|error| anyhow!("{SHARD_COLUMN} {text:?}: {error}"));
        part.map(Some).with_context(|| row.place())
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

/// A row of the journal.
struct Solved(Position, Label);

impl LogRow for Solved {
    /// This is added to the name of the file of labels.
    const FILE: &str = ".partial";
    const COLUMNS: &[Column<Solved>] = &[
        ("position", |Solved(position, _)| position.to_string()),
        ("optimal_moves", |Solved(_, label)| Move::join(&label.optimal_moves)),
        ("value", |Solved(_, label)| label.verdict.to_string()),
    ];
    const REQUIRED: &[&str] = &["position", "optimal_moves", "value"];

    fn read(row: &Row) -> Result<Solved> {
        let position: Position = row.required_text("position")?.parse()?;
        let verdict = row.get("value").and_then(Verdict::parse);
        let verdict = verdict.context("the value is not win, tie or loss")?;
        let moves = row.get("optimal_moves").into_iter().flat_map(|moves| moves.split(';'));
        let moves = moves.map(|text| Ok(position.legalize(text.parse()?)?));
        Ok(Solved(position, Label { verdict, optimal_moves: moves.collect::<Result<_>>()? }))
    }
}

/// A file of labels while it is being solved.
///
/// Each label goes at once to a journal beside the file. The journal outlives a kill, and tells the
/// next run which labels are the solver's own. The file itself is rewritten as often as is cheap.
pub(crate) struct LabelFile {
    path: PathBuf,
    suite: Suite,
    shard_cell: Option<String>,
    /// A device or a pipe has none, and is written once at the end.
    journal: Option<(PathBuf, RowLog<Solved>)>,
    has_labels: bool,
    /// A file with other contents than these is the user's, and is kept.
    last_written: Vec<u8>,
    started: Instant,
    rewriting_time: Duration,
}

impl LabelFile {
    /// Gives the suite the labels that an unfinished run left in the journal.
    pub fn open(path: &Path, mut suite: Suite, part: Option<&SuitePart>) -> Result<LabelFile> {
        let (mut journal, mut has_labels) = (None, false);
        if path.is_file() || !path.exists() {
            let mut name = path.as_os_str().to_owned();
            name.push(Solved::FILE);
            let mut found =
                HashMap::<_, _>::from_iter(suite.iter().map(|entry| (entry.position, None)));
            let log = RowLog::open(name.as_ref(), |Solved(position, label)| {
                found.entry(position).and_modify(|slot| *slot = Some(label));
                has_labels = true;
                Ok(())
            })?;
            take_lock(&log.file, path)?;
            for entry in suite.0.iter_mut().filter(|entry| entry.is_open()) {
                entry.label = found[&entry.position].clone().or(entry.label.take());
            }
            if has_labels {
                note(&format!("continuing from {}", name.display()));
            }
            journal = Some((name.into(), log));
        }
        let shard_cell = part.map(SuitePart::to_string);
        Ok(LabelFile {
            path: path.to_owned(),
            last_written: suite.to_full_csv(shard_cell.as_deref())?,
            suite,
            shard_cell,
            journal,
            has_labels,
            started: Instant::now(),
            rewriting_time: Duration::ZERO,
        })
    }

    pub fn suite(&self) -> &Suite {
        &self.suite
    }

    /// Stores the label of the suite's entry at `index`.
    pub fn add(&mut self, index: usize, label: Label) -> Result<()> {
        let entry = &mut self.suite.0[index];
        (entry.label, self.has_labels) = (Some(label.clone()), true);
        let Some((_, journal)) = &mut self.journal else { return Ok(()) };
        journal.append(&[Solved(entry.position, label)])?;
        if self.rewriting_time < REWRITING_ALLOWANCE + self.started.elapsed() / 20 {
            let started = Instant::now();
            self.write()?;
            self.rewriting_time += started.elapsed();
        }
        Ok(())
    }

    fn write(&mut self) -> Result<()> {
        let (path, bytes) = (&self.path, self.suite.to_full_csv(self.shard_cell.as_deref())?);
        if path.is_file() && fs::read(path).is_ok_and(|found| found == self.last_written) {
            write_atomically(path, &bytes)?;
        } else {
            write_result(path, &bytes)?;
        }
        self.last_written = bytes;
        Ok(())
    }

    /// Writes the file. The journal stays if the run was cut short, for the same command to go on.
    pub fn close(mut self, is_complete: bool) -> Result<()> {
        let is_resumable = self.has_labels && !is_complete;
        if is_complete || self.has_labels {
            self.write()?;
            note_open_positions(&self.suite, &self.path, is_resumable || self.shard_cell.is_some());
        }
        match &self.journal {
            Some((path, _)) if !is_resumable => {
                fs::remove_file(path).with_context(cannot_write(path))
            }
            _ => Ok(()),
        }
    }
}

/// Writes a whole suite with its labels, and says how to go on if some are lacking.
pub(crate) fn write_labels(suite: &Suite, path: &Path) -> Result<()> {
    write_result(path, &suite.to_full_csv(None)?)?;
    note_open_positions(suite, path, false);
    Ok(())
}

fn note_open_positions(suite: &Suite, path: &Path, same_command_goes_on: bool) {
    let (open, all) = (suite.iter().filter(|entry| entry.is_open()).count(), suite.len());
    if open > 0 {
        let file = quoted(path);
        let command = match same_command_goes_on {
            true => "the same command".to_owned(),
            false => format!("pentago solve --positions {file} --label {file} --skip-labelled"),
        };
        note(&format!(
            "{file} keeps what was solved, and {open} of its {all} positions are still open. Go on with: {command}"
        ));
    }
}
