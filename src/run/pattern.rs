//! One spec for a folder of entrants: `ugi:cmd=python3 class/{name}.py`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pentago_core::spec_text::SpecText;

use super::difference::clause;
use super::note;
use crate::shell::Shell;

const NAME: &str = "{name}";

/// The specs, with one for each file that matches in place of any that has `{name}`. Weights
/// are looked for from `base`, and a command's files from the current folder.
pub(super) fn expand(spec_texts: &[String], base: Option<&Path>) -> Result<Vec<String>> {
    let (mut expanded, mut seen, mut entered) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for text in spec_texts {
        if !text.contains(NAME) {
            expanded.push(text.clone());
            continue;
        }
        let context = || format!("engine {:?}", text.trim());
        let spec_text: SpecText = text.parse().with_context(context)?;
        let words =
            spec_text.parse_with("cmd", |text| Shell::HERE.split(text)).with_context(context)?;
        let weights =
            spec_text.get("heuristic").map(|path| base.unwrap_or(Path::new("")).join(path));
        let paths = words.iter().flatten().map(PathBuf::from).chain(weights);
        let paths = paths.chain(spec_text.get("dir").map(PathBuf::from));
        let mut folders = paths.map(|path| entries(&path));
        let entries = folders
            .find(|entries| entries.iter().any(|(_, name)| name.is_some()))
            .with_context(|| format!("no file matches {NAME} in cmd=, dir= or heuristic="))
            .with_context(context)?;
        for (path, name) in entries {
            if let Some(name) = name {
                expanded.push(filled_in(&spec_text, words.as_deref(), &name).to_string());
                entered.insert(path.clone());
            }
            // The current folder holds more than entries.
            seen.extend(Some(path).filter(|path| path.components().count() > 1));
        }
    }
    let others = Vec::from_iter(seen.difference(&entered).map(|path| path.display().to_string()));
    if let Some(others) = clause(&others, "matches", "match") {
        note(&format!("warning: {others} no engine's {NAME}"));
    }
    Ok(expanded)
}

/// What lies in the folder where `pattern` first has `{name}`, in order, each with the name that
/// makes the whole pattern an existing path, if one does.
fn entries(pattern: &Path) -> Vec<(PathBuf, Option<String>)> {
    let has_name = |path: &&Path| path.to_string_lossy().contains(NAME);
    let Some(first) = pattern.ancestors().take_while(has_name).last() else { return Vec::new() };
    let folder = first.parent().unwrap_or(Path::new(""));
    let part = first.file_name().unwrap_or_default().to_string_lossy();
    let (before, after) = part.split_once(NAME).unwrap_or_default();
    let name_in = |file: &str| {
        let name = file.strip_prefix(before)?.strip_suffix(after)?;
        let path = pattern.to_string_lossy().replace(NAME, name);
        (!name.is_empty() && Path::new(&path).exists()).then(|| name.to_owned())
    };
    let files = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let files =
        BTreeSet::from_iter(files.map(|file| file.file_name().to_string_lossy().into_owned()));
    // Such as .DS_Store, __MACOSX and __pycache__.
    let visible = files.iter().filter(|file| !file.starts_with('.') && !file.starts_with("__"));
    visible.map(|file| (folder.join(file), name_in(file))).collect()
}

/// The name goes into each word of the command as text, whatever spaces or quotes it has.
fn filled_in(pattern: &SpecText, words: Option<&[String]>, name: &str) -> SpecText {
    let mut spec_text = pattern.clone();
    spec_text.set("name", name);
    for (key, value) in pattern.family("") {
        spec_text.set(key, &value.replace(NAME, name));
    }
    if let Some(words) = words {
        let words = Vec::from_iter(words.iter().map(|word| word.replace(NAME, name)));
        spec_text.set("cmd", &Shell::HERE.unsplit(&words));
    }
    spec_text
}
