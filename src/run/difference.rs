//! What tells two runs apart, in a line.

use pentago_core::text::canonical;
use serde_json::{Map, Value};

use crate::report::list;

/// The first setting in which `now` differs from `before`.
pub(super) fn between(before: &Map<String, Value>, now: &Map<String, Value>) -> Option<String> {
    // Names say more briefly than specs who came and went.
    let keys = before.keys().chain(now.keys()).map(String::as_str);
    ["names"].into_iter().chain(keys).find_map(|key| {
        let [before, now] = [before, now].map(|settings| settings.get(key).unwrap_or(&Value::Null));
        match (texts(before), texts(now)) {
            (Some(before), Some(now)) => between_engines(&before, &now),
            _ => (before != now).then(|| format!("it has {key} {before}, not {now}")),
        }
    })
}

fn texts(list: &Value) -> Option<Vec<String>> {
    list.as_array()?.iter().map(|item| item.as_str().map(canonical)).collect()
}

fn between_engines(before: &[String], now: &[String]) -> Option<String> {
    let removed = Vec::from_iter(before.iter().filter(|engine| !now.contains(engine)));
    let added = Vec::from_iter(now.iter().filter(|engine| !before.contains(engine)));
    match (&removed[..], &added[..]) {
        ([], []) => (before != now).then(|| "the engines are in another order".to_owned()),
        ([old], [new]) => Some(format!("{old} was replaced by {new}")),
        _ => {
            let added = clause(&added, "was added", "were added");
            let removed = clause(&removed, "was removed", "were removed");
            Some(Vec::from_iter(added.into_iter().chain(removed)).join("; "))
        }
    }
}

/// `x was added`, or `x and y were added`, unless there is nothing to name.
pub(super) fn clause(names: &[impl AsRef<str>], one: &str, many: &str) -> Option<String> {
    let verb = if names.len() == 1 { one } else { many };
    (!names.is_empty()).then(|| format!("{} {verb}", list(names)))
}
