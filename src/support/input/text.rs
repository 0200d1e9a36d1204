//! Lines of text in any common encoding.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Bytes, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::{Encoding, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytes;
use unicode_normalization::UnicodeNormalization;

use super::bundled;
use crate::support::memory::MIB;

/// For a file that is read whole. Logs of results are read line by line and may be any size.
const FILE_LIMIT: usize = 256 * MIB;
/// For a text whose lines are all kept, which takes many times its size.
const TEXT_LIMIT: usize = 16 * MIB;
pub(super) const LINE_LIMIT: usize = MIB;

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if let Some(bytes) = bundled::contents(path) {
        return Ok(Box::new(bytes));
    }
    ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

/// A whole file, as it is.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, FILE_LIMIT)
}

fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let too_large =
        || anyhow!("{} is larger than the limit of {} MiB", path.display(), limit / MIB);
    if path.metadata().is_ok_and(|metadata| metadata.len() > limit as u64) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let mut limited = open(path)?.take(limit as u64 + 1);
    limited.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
}

/// The lines of a file, without their endings.
pub(crate) struct Lines {
    path: PathBuf,
    bytes: Bytes<BufReader<Box<dyn Read>>>,
    number: usize,
    follows_return: bool,
}

impl Lines {
    /// For a file of any size.
    pub fn stream(path: &Path) -> Result<Lines> {
        Lines::new(path, open(path)?)
    }

    /// For a file whose contents will all be kept in memory.
    pub fn read(path: &Path) -> Result<Lines> {
        Lines::new(path, Cursor::new(read_at_most(path, TEXT_LIMIT)?))
    }

    pub fn new(path: &Path, source: impl Read + 'static) -> Result<Lines> {
        let mut source = BufReader::new(source);
        let start = source.fill_buf().with_context(|| format!("cannot read {}", path.display()))?;
        // The decoder waits for three bytes, and a short answer through a pipe has fewer.
        let decoded: Box<dyn Read> = match Encoding::for_bom(start) {
            Some(_) => Box::new(DecodeReaderBytes::new(source)),
            None => Box::new(source),
        };
        let bytes = BufReader::new(decoded).bytes();
        Ok(Lines { path: path.to_owned(), bytes, number: 0, follows_return: false })
    }

    /// All that is left, as one string.
    pub fn into_text(mut self) -> Result<String> {
        self.try_fold(String::new(), |text, line| Ok(text + &line? + "\n"))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The number of the line that was read last, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Names a line, to begin an error message.
    pub fn place(&self, number: usize) -> String {
        format!("{}, line {number}", self.path.display())
    }

    /// A line ends with a line feed, a carriage return, or both. This never reads past its end,
    /// so that it serves for a pipe too.
    fn read_raw_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in self.bytes.by_ref().take(LINE_LIMIT + 2) {
            let byte = byte?;
            match (std::mem::replace(&mut self.follows_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => return Ok(Some(line)),
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }

    fn read_line(&mut self) -> Result<Option<String>> {
        self.number += 1;
        let line =
            self.read_raw_line().with_context(|| format!("cannot read {}", self.path.display()))?;
        let Some(line) = line else { return Ok(None) };
        ensure!(
            !line.contains(&0),
            "{}: this is not a text file: save it as CSV or plain text, in UTF-8",
            self.place(self.number)
        );
        ensure!(
            line.len() <= LINE_LIMIT,
            "{}: the line is longer than the limit of 1 MiB",
            self.place(self.number)
        );
        // A spreadsheet on Windows saves its own code page, with no mark to say so.
        let line = String::from_utf8(line)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned());
        Ok(Some(without_invisibles(line)))
    }
}

impl Iterator for Lines {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        self.read_line().transpose()
    }
}

/// Drops the characters that editors and copying leave behind.
fn without_invisibles(text: String) -> String {
    if text.is_ascii() && !text.ends_with('\x1a') {
        return text;
    }
    text.replace(['\u{feff}', '\u{200b}', '\x1a'], "").replace('\u{a0}', " ")
}

/// The same for texts that look the same, whichever file or system they came through.
pub(crate) fn canonical(text: &str) -> String {
    without_invisibles(text.nfc().collect()).trim().to_owned()
}

/// What tells one name from another. Case does not, as a spreadsheet may change it.
pub(crate) fn name_key(name: &str) -> String {
    canonical(name).to_lowercase()
}

/// Text with nothing in it that a terminal would act on, or that would start a new line.
pub(crate) fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| {
            if c == '\t' {
                ' '
            } else if steers(c) {
                '?'
            } else {
                c
            }
        })
        .collect()
}
