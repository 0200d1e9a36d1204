//! A CSV file that grows a row at a time and is its own checkpoint.

use std::fs::{File, OpenOptions};
use std::io::{Cursor, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pentago_core::text::Lines;
use serde::Serialize;
use serde_json::Value;

use super::file_hash::FileHash;
use super::progress::note_kept;
use super::{GameRow, LogRow};
use crate::files::{self, Row, TableReader, cannot_write};

/// The name and the text of each cell.
fn cells(columns: impl Serialize) -> Result<impl Iterator<Item = (String, String)>> {
    let Value::Object(fields) = serde_json::to_value(columns)? else { bail!("a row has no names") };
    Ok(fields.into_iter().map(|(name, value)| match value {
        Value::Null => (name, String::new()),
        Value::String(text) => (name, text),
        other => (name, other.to_string()),
    }))
}

fn column_names<R: LogRow>() -> Result<Vec<String>> {
    Ok(cells(R::Columns::default())?.map(|(name, _)| name).collect())
}

/// The rows of a log, each with its source. A last row that was cut short is passed over.
fn sourced_rows<R: LogRow>(path: &Path) -> Result<impl Iterator<Item = Result<(R, Row)>> + use<R>> {
    let mut rows = TableReader::new(files::stream_lines(path)?, R::REQUIRED)?;
    // A pipe can be read only once.
    let ends_in_mid_line = path.is_file() && !unfinished_line(&mut File::open(path)?)?.is_empty();
    Ok(std::iter::from_fn(move || {
        let parse =
            |row: Row| Ok((R::from_columns(row.read()?).with_context(|| row.place())?, row));
        let parsed = rows.next()?.and_then(parse);
        let is_torn = parsed.is_err() && ends_in_mid_line && rows.failed_on_last_line();
        (!is_torn).then_some(parsed)
    }))
}

pub(crate) fn rows_of<R: LogRow>(path: &Path) -> Result<impl Iterator<Item = Result<R>> + use<R>> {
    Ok(sourced_rows(path)?.map(|row| Ok(row?.0)))
}

/// The log of games that a user means by a run's folder or by the file itself.
pub(crate) fn games_file(path: &Path) -> PathBuf {
    if path.is_dir() { path.join(GameRow::FILE) } else { path.to_owned() }
}

/// Calls `visit` on each row of a log, and names the line if it fails.
pub(crate) fn read_rows<R: LogRow>(
    path: &Path,
    mut visit: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    sourced_rows(path)?.try_for_each(|row| {
        row.and_then(|(parsed, row)| visit(parsed).with_context(|| row.place()))
    })
}

/// The bytes after the last line feed.
fn unfinished_line(file: &mut File) -> std::io::Result<Vec<u8>> {
    let (length, mut tail) = (file.metadata()?.len(), Vec::new());
    file.seek(SeekFrom::Start(length.saturating_sub(1 << 20)))?;
    file.read_to_end(&mut tail)?;
    // UTF-16 ends a line with a zero byte.
    let tail = tail.strip_suffix(b"\n\0").map_or(&tail[..], |_| b"\n");
    Ok(tail.rsplit(|&byte| byte == b'\n').next().unwrap_or_default().to_vec())
}

/// Drops a last row that was cut short, but ends one that only lacks its line feed, as an editor
/// may leave it.
fn end_last_line<R: LogRow>(path: &Path, columns: &[String]) -> Result<()> {
    let mut file = OpenOptions::new().read(true).write(true).open(path)?;
    let line = unfinished_line(&mut file)?;
    let table = Cursor::new([&header(columns)[..], &line].concat());
    let is_whole = |row: Row| {
        columns.last().is_some_and(|last| row.get(last).is_some())
            && row.read().and_then(R::from_columns).is_ok()
    };
    if TableReader::new(Lines::new(path.display(), table)?, R::REQUIRED)?.flatten().any(is_whole) {
        return Ok(file.write_all(b"\n")?);
    }
    Ok(file.set_len(file.metadata()?.len() - line.len() as u64)?)
}

fn header(columns: &[String]) -> Vec<u8> {
    (columns.join(",") + "\n").into_bytes()
}

pub(crate) struct RowLog<R> {
    path: PathBuf,
    pub(super) file: File,
    /// Covers what the file held when it was opened, and the rows added since.
    pub(super) hash: FileHash,
    /// The number of columns, if the log is an earlier release's and has fewer.
    former_width: Option<usize>,
    rows: PhantomData<fn(R)>,
}

impl<R: LogRow> RowLog<R> {
    /// Opens the log to add to it, and calls `visit` on the rows that it has.
    pub(super) fn open(path: &Path, visit: impl FnMut(R) -> Result<()>) -> Result<RowLog<R>> {
        let columns = column_names::<R>()?;
        let (whole, mut start) = (header(&columns), Vec::new());
        if path.exists() {
            File::open(path)
                .and_then(|file| file.take(whole.len() as u64).read_to_end(&mut start))
                .with_context(cannot_write(path))?;
        }
        let is_ours = |&width: &usize| {
            (width == columns.len() || R::FORMER_LAST_COLUMNS.contains(&&columns[width - 1][..]))
                && start.starts_with(&header(&columns[..width]))
        };
        let width = (1..=columns.len()).find(is_ours);
        if let Some(width) = width {
            end_last_line::<R>(path, &columns[..width]).with_context(cannot_write(path))?;
        } else if whole.starts_with(&start) {
            files::write_atomically(path, &whole)?;
        } else {
            // A log that a spreadsheet has saved cannot be added to as it is.
            Self::replace(path, true, |write| read_rows(path, |row| write(&row)))?;
        }
        read_rows(path, visit)?;
        // Windows cannot lock a file that is open for appending alone.
        let file = OpenOptions::new().read(true).append(true).open(path);
        Ok(RowLog {
            path: path.to_owned(),
            file: file.with_context(cannot_write(path))?,
            hash: FileHash::of_file(path).with_context(cannot_write(path))?,
            former_width: width.filter(|&width| width < columns.len()),
            rows: PhantomData,
        })
    }

    /// Replaces the file with a log of the rows that `fill` writes.
    pub fn write_whole(
        path: &Path,
        fill: impl FnOnce(&mut dyn FnMut(&R) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        Self::replace(path, false, fill)
    }

    pub(super) fn replace(
        path: &Path,
        keep_earlier: bool,
        fill: impl FnOnce(&mut dyn FnMut(&R) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let copy = files::replace(path, keep_earlier, |file: &mut dyn Write| {
            let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(file);
            writer.write_record(column_names::<R>()?).with_context(cannot_write(path))?;
            fill(&mut |row| writer.serialize(row.to_columns()).with_context(cannot_write(path)))?;
            writer.flush().with_context(cannot_write(path))
        })?;
        note_kept(path, copy);
        Ok(())
    }

    /// The row is with the operating system when this returns.
    pub fn append(&mut self, row: &R) -> Result<()> {
        let mut writer = csv::WriterBuilder::new()
            .has_headers(false)
            .buffer_capacity(512)
            .from_writer(Vec::new());
        match self.former_width {
            Some(width) => {
                writer.write_record(cells(row.to_columns())?.take(width).map(|(_, text)| text))?
            }
            None => writer.serialize(row.to_columns())?,
        }
        let line = writer.into_inner()?;
        self.hash.add(&line);
        self.file.write_all(&line).with_context(cannot_write(&self.path))
    }
}
