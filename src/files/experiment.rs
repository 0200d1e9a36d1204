//! Experiment files.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pentago_core::text::{TomlText, check_version};
use serde::de::DeserializeOwned;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::{read_lines, resolve};

/// An experiment file and the folder that its paths start from. A shipped experiment may be given
/// by its name, and no file at all is an empty experiment.
pub(crate) fn read_experiment<T: DeserializeOwned + Default>(
    path: Option<&Path>,
    version: fn(&T) -> Option<u32>,
) -> Result<(T, Option<PathBuf>)> {
    let Some(path) = path.map(|path| resolve(path, None, "")) else {
        return Ok((T::default(), None));
    };
    let toml = TomlText::new(read_lines(&path)?)?;
    refuse_mangled_paths(&toml)?;
    let experiment = toml.parse()?;
    check_version(path.display(), version(&experiment))?;
    Ok((experiment, path.parent().map(Path::to_owned)))
}

/// Within double quotes, TOML reads `bots\new.py` as `bots`, a line break and `ew.py`.
fn refuse_mangled_paths(toml: &TomlText) -> Result<()> {
    for token in Source::new(&toml.text).lex() {
        let (start, end) = (token.span().start(), token.span().end());
        let is_escaped = matches!(token.kind(), TokenKind::BasicString | TokenKind::MlBasicString);
        let written = toml.text[start..end].replace(r"\\", "");
        let is_meant = |rest: &str| {
            let is_hex = |digits: &str| digits.chars().all(|c| c.is_ascii_hexdigit());
            let is_character = rest.starts_with('u') && rest.get(1..5).is_some_and(is_hex);
            is_character || (rest.starts_with(['"', '\n']) && rest.contains('"'))
        };
        ensure!(
            !is_escaped || written.split('\\').skip(1).all(is_meant),
            "{}: within double quotes a backslash does not stand for itself. \
             Write a Windows path with /, or put the text in single quotes",
            toml.place(start)
        );
    }
    Ok(())
}
