//! A CSV file that grows a row at a time and is its own checkpoint.

use std::fs::{File, OpenOptions};
use std::io::{Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pentago_coach::table::{Column, csv_line};
use pentago_core::text::Lines;

use super::file_hash::FileHash;
use super::progress::note_kept;
use super::{GameRow, LogRow};
use crate::files::{self, Row, TableReader, cannot_write};

/// The rows of a log, each with its source. A last row that was cut short is passed over.
fn sourced_rows<R: LogRow>(path: &Path) -> Result<impl Iterator<Item = Result<(R, Row)>> + use<R>> {
    let mut rows = TableReader::new(files::stream_lines(path)?, R::REQUIRED)?;
    // A pipe can be read only once.
    let ends_in_mid_line = path.is_file() && !unfinished_line(&mut File::open(path)?)?.is_empty();
    Ok(std::iter::from_fn(move || {
        let parse = |row: Row| Ok((R::read(&row).with_context(|| row.place())?, row));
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
fn end_last_line<R: LogRow>(path: &Path, columns: &[Column<R>]) -> Result<()> {
    let mut file = OpenOptions::new().read(true).write(true).open(path)?;
    let line = unfinished_line(&mut file)?;
    let table = Cursor::new([&header(columns)[..], &line].concat());
    let is_whole = |row: Row| {
        columns.last().is_some_and(|(last, _)| row.get(last).is_some()) && R::read(&row).is_ok()
    };
    if TableReader::new(Lines::new(path.display(), table)?, R::REQUIRED)?.flatten().any(is_whole) {
        return Ok(file.write_all(b"\n")?);
    }
    Ok(file.set_len(file.metadata()?.len() - line.len() as u64)?)
}

fn header<R>(columns: &[Column<R>]) -> Vec<u8> {
    (Vec::from_iter(columns.iter().map(|&(name, _)| name)).join(",") + "\n").into_bytes()
}

fn line<R>(columns: &[Column<R>], row: &R) -> Result<Vec<u8>> {
    csv_line(&Vec::from_iter(columns.iter().map(|(_, cell)| cell(row))))
}

pub(crate) struct RowLog<R: LogRow> {
    path: PathBuf,
    pub(super) file: File,
    /// Covers what the file held when it was opened, and the rows added since.
    pub(super) hash: FileHash,
    /// An earlier release's log has fewer than all.
    columns: &'static [Column<R>],
}

impl<R: LogRow> RowLog<R> {
    /// Opens the log to add to it, and calls `visit` on the rows that it has.
    pub(super) fn open(path: &Path, visit: impl FnMut(R) -> Result<()>) -> Result<RowLog<R>> {
        let columns = R::COLUMNS;
        let (whole, mut start) = (header(columns), Vec::new());
        if path.exists() {
            File::open(path)
                .and_then(|file| file.take(whole.len() as u64).read_to_end(&mut start))
                .with_context(cannot_write(path))?;
        }
        let is_ours = |&width: &usize| {
            (width == columns.len() || R::FORMER_LAST_COLUMNS.contains(&columns[width - 1].0))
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
            columns: &columns[..width.unwrap_or(columns.len())],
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
            file.write_all(&header(R::COLUMNS)).with_context(cannot_write(path))?;
            fill(&mut |row| {
                file.write_all(&line(R::COLUMNS, row)?).with_context(cannot_write(path))
            })
        })?;
        note_kept(path, copy);
        Ok(())
    }

    /// The rows are with the operating system when this returns.
    pub fn append(&mut self, rows: &[R]) -> Result<()> {
        let lines = rows.iter().map(|row| line(self.columns, row)).collect::<Result<Vec<_>>>()?;
        let bytes = lines.concat();
        self.hash.add(&bytes);
        self.file.write_all(&bytes).with_context(cannot_write(&self.path))
    }
}
