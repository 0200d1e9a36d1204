//! `keys`: the algorithms and their keys, from the tables that parse them.

use anyhow::Result;
use pentago_coach::play::level::Level;
use pentago_core::engine::registry;
use pentago_core::error::UsageError;
use pentago_core::spec_text::Key;

use crate::report::Table;

/// The keys of one algorithm, or one key in all of them, or else the list of algorithms.
pub(crate) fn describe(algorithm: Option<&str>) -> Result<String> {
    let Some(algorithm) = algorithm else {
        let mut table =
            Table::new("", &["Algorithm", "What it is"]).with_text_columns(2).with_note(
                "An engine is ALGORITHM[:key=value,...]. For the keys of one: pentago keys pvs",
            );
        for kind in registry::kinds() {
            table.push([kind.name, kind.help].map(str::to_owned));
        }
        table.push(["level", "a level of play, as level:3 or level:medium"].map(str::to_owned));
        return Ok(table.to_text());
    };
    let word = algorithm.to_lowercase();
    if word == "level" {
        return levels();
    }
    match registry::kind(&word) {
        Ok(kind) => {
            let keys: String = kind.keys.iter().map(explained).collect();
            Ok(format!("{}: {}\n\n{keys}", kind.name, kind.help))
        }
        Err(unknown) => look_up(word.trim_end_matches('=')).ok_or(UsageError::from_error(unknown)),
    }
}

fn levels() -> Result<String> {
    let mut table = Table::new("", &["Engine", "Stands for"])
        .with_text_columns(2)
        .with_note("A level takes the keys of its algorithm, as in level:10,time=100ms.");
    for level in Level::all() {
        table.push([format!("level:{}", level.name), level.engine()?.to_string()]);
    }
    Ok(table.to_text())
}

fn explained(key: &Key) -> String {
    let default =
        if key.default.is_empty() { String::new() } else { format!(" [default: {}]", key.default) };
    let help = if key.help.is_empty() { String::new() } else { format!("      {}\n", key.help) };
    format!("  {}={}{default}\n{help}", key.name, key.values)
}

/// A key with its constants, once for each meaning that it has, under the algorithms that take it.
fn look_up(name: &str) -> Option<String> {
    let is_meant = |key: &&Key| {
        let rest = key.name.strip_prefix(name);
        key.name.eq_ignore_ascii_case(name) || rest.is_some_and(|rest| rest.starts_with(['_', '.']))
    };
    let mut meanings: Vec<(String, Vec<&str>)> = Vec::new();
    for kind in registry::kinds() {
        let text: String = kind.keys.iter().filter(is_meant).map(explained).collect();
        match meanings.iter_mut().find(|(known, _)| *known == text) {
            Some((_, takers)) => takers.push(kind.name),
            None if text.is_empty() => {}
            None => meanings.push((text, vec![kind.name])),
        }
    }
    let section = |(text, takers): &(String, Vec<&str>)| format!("{}:\n{text}", takers.join(", "));
    meanings.iter().map(section).reduce(|all, next| format!("{all}\n{next}"))
}
