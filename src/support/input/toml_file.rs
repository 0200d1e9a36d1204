//! Experiment and weights files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;

use super::{Lines, resolve};

/// The version of every format that is ours.
const FORMAT_VERSION: u32 = 1;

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
    let experiment = read_toml(&path)?;
    check_version(&path, version(&experiment))?;
    Ok((experiment, path.parent().map(Path::to_owned)))
}

/// Reads TOML whose keys may be in any case. An error names the line.
pub(crate) fn parse_toml<T: DeserializeOwned>(mut lines: Lines) -> Result<T> {
    // Blank lines are left out, as the parser would spend memory on each.
    let (mut text, mut numbers) = (String::new(), Vec::new());
    while let Some(line) = lines.next().transpose()? {
        if !line.trim().is_empty() {
            if !(numbers.is_empty() && is_title(&line)) {
                text += &with_lower_case_key(&line);
            }
            text.push('\n');
            numbers.push(lines.number());
        }
    }
    let &last = numbers.last().with_context(|| format!("{} is empty", lines.path().display()))?;
    toml::from_str(&text).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start);
        let index = text.bytes().take(start).filter(|&byte| byte == b'\n').count();
        let line = numbers.get(index).copied().unwrap_or(last);
        anyhow!(
            "{}: {}",
            lines.place(line),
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
