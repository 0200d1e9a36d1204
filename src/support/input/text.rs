//! Lines of text in any common encoding.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::bundled;
use crate::support::memory::MIB;

/// For a file that is read whole. Logs of results are read line by line and may be any size.
const FILE_LIMIT: usize = 256 * MIB;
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
    let too_large =
        || anyhow!("{} is larger than the limit of {} MiB", path.display(), FILE_LIMIT / MIB);
    if path.metadata().is_ok_and(|metadata| metadata.len() > FILE_LIMIT as u64) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let mut limited = open(path)?.take(FILE_LIMIT as u64 + 1);
    limited.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
    if bytes.len() > FILE_LIMIT { Err(too_large()) } else { Ok(bytes) }
}

/// The lines of a file, without their endings.
pub(crate) struct Lines {
    path: PathBuf,
    reader: BufReader<Box<dyn Read>>,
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
        Lines::new(path, Cursor::new(read_bytes(path)?))
    }

    pub fn new(path: &Path, source: impl Read + 'static) -> Result<Lines> {
        let mut source = BufReader::new(source);
        // Some programs write UTF-16 with no byte order mark; its zero bytes give it away.
        let encoding =
            match source.fill_buf().with_context(|| format!("cannot read {}", path.display()))? {
                [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                    bail!(
                        "{} is a workbook, document or archive: save it as CSV or plain text",
                        path.display()
                    )
                }
                [1..=0x7f, 0, _, 0, ..] => Some(UTF_16LE),
                [0, 1..=0x7f, 0, _, ..] => Some(UTF_16BE),
                _ => None,
            };
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        Ok(Lines {
            path: path.to_owned(),
            reader: BufReader::new(Box::new(decoded)),
            number: 0,
            follows_return: false,
        })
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

    fn read_line(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        self.number += 1;
        loop {
            let buffer = self
                .reader
                .fill_buf()
                .with_context(|| format!("cannot read {}", self.path.display()))?;
            if buffer.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            if std::mem::take(&mut self.follows_return) && buffer.first() == Some(&b'\n') {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let (length, is_last) =
                (end.unwrap_or(buffer.len()), end.is_some() || buffer.is_empty());
            bytes.extend_from_slice(&buffer[..length]);
            self.follows_return = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            ensure!(
                bytes.len() <= LINE_LIMIT,
                "{}: the line is longer than the limit of 1 MiB",
                self.place(self.number)
            );
            if is_last {
                break;
            }
        }
        ensure!(!bytes.contains(&0), "{}: this is not a text file", self.place(self.number));
        let line = String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned());
        if line.is_ascii() && !line.ends_with('\x1a') {
            return Ok(Some(line));
        }
        // Invisible characters that editors and copying leave behind.
        Ok(Some(line.replace(['\u{feff}', '\u{200b}', '\x1a'], "").replace('\u{a0}', " ")))
    }
}

impl Iterator for Lines {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        self.read_line().transpose()
    }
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

/// Whether a line above the data is words for people, and not a position or a move gone wrong.
pub(crate) fn is_title(line: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().filter(|c| c.is_alphabetic() && !"wbWB".contains(*c)).count() >= 3
    };
    let has_board =
        line.as_bytes().windows(6).any(|row| row.iter().all(|byte| b"wbWB.*".contains(byte)));
    let has_move = line.as_bytes().windows(6).any(|text| {
        matches!(text, [b'0'..=b'9', b'/', b'0'..=b'9', _, b'0'..=b'9', b'L' | b'R' | b'l' | b'r'])
    });
    line.split_whitespace().any(is_word) && !has_board && !has_move
}
