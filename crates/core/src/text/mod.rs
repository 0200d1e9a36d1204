//! Lines of text in any common encoding.

mod toml;

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Bytes, Read};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytes;
use unicode_normalization::UnicodeNormalization;

pub use self::toml::{TomlText, check_version};
use crate::memory::MIB;

pub const LINE_LIMIT: usize = MIB;
/// The tables of encodings and of Unicode's forms would be a fifth of a browser's download. It
/// decodes text itself, and compares no names.
const HAS_TABLES: bool = cfg!(not(target_family = "wasm"));

/// The files that an engine's settings may name. The caller supplies them, as it may have no disk.
pub trait Files {
    fn exists(&self, path: &str) -> bool;

    /// The file's name for messages, and its contents.
    fn read(&self, path: &str) -> Result<(String, Vec<u8>)>;
}

/// For an engine that needs only what is built in.
pub struct NoFiles;

impl Files for NoFiles {
    fn exists(&self, _: &str) -> bool {
        false
    }

    fn read(&self, path: &str) -> Result<(String, Vec<u8>)> {
        bail!("cannot open {path}: no files can be read here")
    }
}

/// The lines of a text, without their endings.
pub struct Lines {
    name: String,
    bytes: Bytes<BufReader<Box<dyn Read>>>,
    number: usize,
    follows_return: bool,
}

impl Lines {
    /// `name` is for messages.
    pub fn new(name: impl Display, source: impl Read + 'static) -> Result<Lines> {
        let mut source = BufReader::new(source);
        let start = source.fill_buf().with_context(|| format!("cannot read {name}"))?;
        // The decoder waits for three bytes, and a short answer through a pipe has fewer.
        let decoded: Box<dyn Read> = match HAS_TABLES && Encoding::for_bom(start).is_some() {
            true => Box::new(DecodeReaderBytes::new(source)),
            false => Box::new(source),
        };
        let bytes = BufReader::new(decoded).bytes();
        Ok(Lines { name: name.to_string(), bytes, number: 0, follows_return: false })
    }

    /// All that is left, as one string.
    pub fn into_text(mut self) -> Result<String> {
        self.try_fold(String::new(), |text, line| Ok(text + &line? + "\n"))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of the line that was read last, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Names a line, to begin an error message.
    pub fn place(&self, number: usize) -> String {
        format!("{}, line {number}", self.name)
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
        let line = self.read_raw_line().with_context(|| format!("cannot read {}", self.name))?;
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
        let line = match String::from_utf8(line) {
            Err(error) if HAS_TABLES => WINDOWS_1252.decode(error.as_bytes()).0.into_owned(),
            line => line?,
        };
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
pub fn canonical(text: &str) -> String {
    let composed =
        if HAS_TABLES && !text.is_ascii() { text.nfc().collect() } else { text.to_owned() };
    without_invisibles(composed).trim().to_owned()
}

/// What tells one name from another. Case does not, as a spreadsheet may change it.
pub fn name_key(name: &str) -> String {
    canonical(name).to_lowercase()
}

/// Text with nothing in it that a terminal would act on, or that would start a new line.
pub fn printable(text: &str) -> String {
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
