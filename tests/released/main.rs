//! What release 563c597 promised: its Rust items, flags, fields, columns and counts.
//!
//! The files in `563c597/` were written by that release, a fact a line, and never change. A later
//! one may add facts, but must give every one of these.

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
    let facts = BTreeSet::from_iter(facts);
    let path = common::repository("tests/released/563c597").join(file);
    let released = std::fs::read_to_string(path).unwrap();
    assert!(released.lines().count() > 0, "{file} is empty");
    let with_todays = |fact: &str| {
        let subject = fact.split(" => ").next().unwrap_or(fact);
        let today = facts.iter().find(|today| today.starts_with(&format!("{subject} => ")));
        format!("released: {fact}\n     now: {}\n", today.map_or("missing", String::as_str))
    };
    let broken: String =
        released.lines().filter(|&fact| !facts.contains(fact)).map(with_todays).collect();
    assert!(broken.is_empty(), "{broken}");
}
