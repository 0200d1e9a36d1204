//! What release 563c597 promised: its Rust items, flags, fields, columns and counts.
//!
//! The files in `563c597/` were written by that release, a fact a line, and never change. A later
//! one may add facts, but must give every one of these. `corrected.txt` has the right form of those
//! that were wrong: searches that a node limit cut short gave the value of another depth.

mod api;
#[path = "../common/mod.rs"]
mod common;
mod counts;
mod fields;
mod flags;

use std::collections::BTreeSet;

/// Fails on each line of the release's file that is not among `facts`.
#[track_caller]
fn assert_still_true(file: &str, facts: impl IntoIterator<Item = String>) {
    assert_parts_still_true(file, str::to_owned, facts);
}

/// The same, for the part of each line that was `promised`.
#[track_caller]
fn assert_parts_still_true(
    file: &str,
    promised: fn(&str) -> String,
    facts: impl IntoIterator<Item = String>,
) {
    let facts = BTreeSet::from_iter(facts);
    let path = common::repository("tests/released/563c597").join(file);
    let released = std::fs::read_to_string(path).unwrap();
    assert!(released.lines().count() > 0, "{file} is empty");
    let corrected = |fact| about(fact, include_str!("corrected.txt").lines()).unwrap_or(fact);
    let with_todays = |fact: String| {
        let today = about(&fact, facts.iter().map(String::as_str)).unwrap_or("missing");
        format!("released: {fact}\n     now: {today}\n")
    };
    let expected = released.lines().map(corrected).map(promised);
    let broken: String = expected.filter(|fact| !facts.contains(fact)).map(with_todays).collect();
    assert!(broken.is_empty(), "{broken}");
}

/// The one of `others` that has the same subject as `fact`.
fn about<'a>(fact: &str, mut others: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    others.find(|other| other.split(" => ").next() == fact.split(" => ").next())
}
