//! Experiment and weights files.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::{Lines, resolve};
use crate::support::memory::MIB;

/// The version of every format that is ours.
const FORMAT_VERSION: u32 = 1;
/// The parser takes up to a hundred times as much.
const TOML_LIMIT: usize = 4 * MIB;

pub(crate) fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse_toml(Lines::read(path)?)
}

/// An experiment file and the folder that its paths start from. A shipped experiment may be given
/// by its name, and no file at all is an empty experiment.
pub(crate) fn read_experiment<T: DeserializeOwned + Default>(
    path: Option<&Path>,
    version: fn(&T) -> Option<u32>,
) -> Result<(T, Option<PathBuf>)> {
    let Some(path) = path.map(|path| resolve(path, None, "")) else {
        return Ok((T::default(), None));
    };
    let text = tidy(Lines::read(&path)?)?;
    refuse_mangled_paths(&path, &text)?;
    let experiment = deserialize(&path, &text)?;
    check_version(&path, version(&experiment))?;
    Ok((experiment, path.parent().map(Path::to_owned)))
}

/// Reads TOML whose keys may be in any case. An error names the line.
pub(crate) fn parse_toml<T: DeserializeOwned>(lines: Lines) -> Result<T> {
    let path = lines.path().to_owned();
    deserialize(&path, &tidy(lines)?)
}

/// The text without its title, and with its keys in lower case.
fn tidy(mut lines: Lines) -> Result<String> {
    let (mut text, mut is_blank) = (String::new(), true);
    while let Some(line) = lines.next().transpose()? {
        if !(is_blank && is_title(&line)) {
            text += &with_lower_case_key(&line);
        }
        text.push('\n');
        is_blank &= line.trim().is_empty();
        ensure!(
            text.len() <= TOML_LIMIT,
            "{} is larger than the limit of {} MiB",
            lines.path().display(),
            TOML_LIMIT / MIB
        );
    }
    ensure!(!is_blank, "{} is empty", lines.path().display());
    Ok(text)
}

/// Names the line that holds a byte of the text.
fn place(path: &Path, text: &str, offset: usize) -> String {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    format!("{}, line {}", path.display(), line.min(text.trim_end().lines().count()))
}

/// Within double quotes, TOML reads `bots\new.py` as `bots`, a line break and `ew.py`.
fn refuse_mangled_paths(path: &Path, text: &str) -> Result<()> {
    for token in Source::new(text).lex() {
        let (start, end) = (token.span().start(), token.span().end());
        let is_escaped = matches!(token.kind(), TokenKind::BasicString | TokenKind::MlBasicString);
        let written = text[start..end].replace(r"\\", "");
        let is_meant = |rest: &str| {
            let is_hex = |digits: &str| digits.chars().all(|c| c.is_ascii_hexdigit());
            let is_character = rest.starts_with('u') && rest.get(1..5).is_some_and(is_hex);
            is_character || (rest.starts_with(['"', '\n']) && rest.contains('"'))
        };
        ensure!(
            !is_escaped || written.split('\\').skip(1).all(is_meant),
            "{}: within double quotes a backslash does not stand for itself. \
             Write a Windows path with /, or put the text in single quotes",
            place(path, text, start)
        );
    }
    Ok(())
}

fn deserialize<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        anyhow!(
            "{}: {}",
            place(path, text, error.span().map_or(0, |span| span.start)),
            error
                .message()
                .trim()
                .replace("field", "key")
                .replace("i64", "a whole number")
                .replace("u64", "a whole number")
                .replace("u32", "a whole number")
                .replace('\n', "; ")
        )
    })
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
pub(crate) fn check_version(path: &Path, version: Option<u32>) -> Result<()> {
    let version = version.unwrap_or(1);
    ensure!(
        (1..=FORMAT_VERSION).contains(&version),
        "{} has format version {version}, but this pentago reads version {FORMAT_VERSION}",
        path.display()
    );
    Ok(())
}
