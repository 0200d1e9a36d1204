//! What tells one engine's settings from another's, so that a report can name the technique.

use std::collections::{BTreeMap, HashSet};

use pentago_core::engine::registry;
use pentago_core::spec_text::SpecText;

/// A longer value, such as a list of moves or a file's fingerprint, says less than the engine's name.
const MAX_VALUE: usize = 16;

/// The value of each key, with the defaults filled in. Searches are compared at one depth.
fn settings(spec_text: &SpecText) -> BTreeMap<String, String> {
    let keys = registry::kind(&spec_text.algorithm).map(|kind| kind.keys).unwrap_or_default();
    let defaults = keys.iter().map(|key| (key.name, &key.default[..]));
    let setting = |(key, value): (&str, &str)| {
        let value = match &value.to_lowercase()[..] {
            "on" | "true" => "on",
            "off" | "false" => "off",
            _ => value,
        };
        (key.to_owned(), value.to_owned())
    };
    let all = defaults.chain(spec_text.family(""));
    all.filter(|&(key, _)| key != "depth").map(setting).collect()
}

/// Each key that differs, with its value before and after. One that is not set has an empty value.
fn changes(before: &SpecText, after: &SpecText) -> Vec<(String, [String; 2])> {
    let mut all = BTreeMap::<_, [String; 2]>::new();
    for (side, spec_text) in [before, after].into_iter().enumerate() {
        for (key, value) in settings(spec_text) {
            all.entry(key).or_default()[side] = value;
        }
    }
    // Another algorithm's own keys are no change of their own.
    let is_alike = before.algorithm == after.algorithm;
    all.retain(|_, [old, new]| old != new && (is_alike || !(old.is_empty() || new.is_empty())));
    all.into_iter().collect()
}

/// As in `without killers`, if one key is all that differs.
pub(super) fn difference(before: &SpecText, after: &SpecText) -> Option<String> {
    let [(key, [old, new])] = &changes(before, after)[..] else { return None };
    match (&key[..], &old[..], &new[..]) {
        _ if before.algorithm != after.algorithm || key == "cmd" || new.len() > MAX_VALUE => None,
        ("hash", _, "0") => Some("without a table".to_owned()),
        ("hash", "0", _) => Some(format!("with a table of {new} MiB")),
        (_, _, "off" | "") => Some(format!("without {key}")),
        (_, _, "on") => Some(format!("with {key}")),
        _ => Some(format!("with {key}={new}")),
    }
}

/// Whether there are three or more, and each builds on the one before it. No key changes twice, and
/// the algorithm only goes on from minimax to alpha-beta and from that to its descendants.
pub(super) fn is_ladder(specs: &[&SpecText]) -> bool {
    let generation = |spec_text: &SpecText| match &spec_text.algorithm[..] {
        "minimax" => Some(0),
        "alphabeta" => Some(1),
        "pvs" | "mtdf" | "sss" => Some(2),
        _ => None,
    };
    let mut changed = HashSet::new();
    let is_step = |pair: &[&SpecText]| {
        let keys = changes(pair[0], pair[1]);
        let advances = match pair[0].algorithm == pair[1].algorithm {
            true => !keys.is_empty(),
            false => generation(pair[0]).zip(generation(pair[1])).is_some_and(|(a, b)| a < b),
        };
        advances && keys.into_iter().all(|(key, _)| changed.insert(key))
    };
    specs.len() > 2 && specs.windows(2).all(is_step)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn specs(texts: &str) -> Vec<SpecText> {
        texts.split(' ').map(|text| text.parse().unwrap()).collect()
    }

    #[test]
    fn a_difference_is_named_against_the_defaults() {
        for (pair, expected) in [
            ("pvs pvs:killers=off", Some("without killers")),
            ("pvs:killers=False pvs:depth=3", Some("with killers")),
            ("pvs pvs:hash=0,history=on", Some("without a table")),
            ("alphabeta:order=random alphabeta", Some("with order=natural")),
            ("pvs pvs:killers=on", None),
            ("pvs pvs:killers=off,history=off", None),
            ("ugi:cmd=a ugi:cmd=a,option.Hash=4", Some("with option.Hash=4")),
            ("pvs mtdf:killers=off", None),
            ("pvs pvs:heuristic=weights-0123456789abcdef.toml", None),
        ] {
            let pair = specs(pair);
            assert_eq!(difference(&pair[0], &pair[1]).as_deref(), expected, "{pair:?}");
        }
    }

    #[test]
    fn only_steps_that_add_up_are_a_ladder() {
        for (engines, expected) in [
            ("minimax alphabeta alphabeta:killers=on pvs:batch=off pvs", true),
            ("pvs pvs:killers=off pvs:killers=off,history=off", true),
            ("pvs pvs:killers=off pvs:history=off", false),
            ("minimax minimax:hash=64 alphabeta alphabeta:hash=64", false),
            ("pvs:hash=1 pvs:hash=2 pvs:hash=4", false),
            ("pvs mtdf sss", false),
            ("minimax alphabeta", false),
        ] {
            assert_eq!(is_ladder(&Vec::from_iter(&specs(engines))), expected, "{engines}");
        }
    }
}
