//! TOML as people type it, and the versions of our formats.

use std::fmt::Display;

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;

use super::Lines;
use crate::memory::MIB;

/// The version of every format that is ours.
const FORMAT_VERSION: u32 = 1;
/// The parser takes up to a hundred times as much memory.
const LIMIT_MIB: usize = 4;

pub struct TomlText {
    name: String,
    /// Without its title, and with its keys in lower case.
    pub text: String,
}

impl TomlText {
    pub fn new(lines: Lines) -> Result<TomlText> {
        let (name, mut text, mut is_blank) = (lines.name().to_owned(), String::new(), true);
        for line in lines {
            let line = line?;
            if !(is_blank && is_title(&line)) {
                text += &with_lower_case_key(&line);
            }
            text.push('\n');
            is_blank &= line.trim().is_empty();
            ensure!(
                text.len() <= LIMIT_MIB * MIB,
                "{name} is larger than the limit of {LIMIT_MIB} MiB"
            );
        }
        ensure!(!is_blank, "{name} is empty");
        Ok(TomlText { name, text })
    }

    /// Names the line that holds a byte of the text, to begin an error message.
    pub fn place(&self, offset: usize) -> String {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        format!("{}, line {}", self.name, line.min(self.text.trim_end().lines().count()))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let mut reason = error.message().trim().replace("field", "key").replace('\n', "; ");
            for integer in ["i64", "u64", "u32"] {
                reason = reason.replace(integer, "a whole number");
            }
            anyhow!("{}: {reason}", self.place(error.span().map_or(0, |span| span.start)))
        })
    }
}

/// Words alone are a title. With a digit or a mark of TOML they are a setting gone wrong.
fn is_title(line: &str) -> bool {
    line.contains(char::is_alphabetic)
        && !line.contains(|c: char| c.is_ascii_digit() || "=[:\"".contains(c))
}

fn with_lower_case_key(line: &str) -> String {
    let key_length = line.find(['=', '"', '\'', '#']).unwrap_or(line.len());
    line[..key_length].to_ascii_lowercase() + &line[key_length..]
}

/// Refuses a file from a later release, which this one might misread. No version means 1.
pub fn check_version(file: impl Display, version: Option<u32>) -> Result<()> {
    let version = version.unwrap_or(1);
    ensure!(
        (1..=FORMAT_VERSION).contains(&version),
        "{file} has format version {version}, but this pentago reads version {FORMAT_VERSION}"
    );
    Ok(())
}
