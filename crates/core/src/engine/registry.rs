//! Every kind of player, by its name in a spec.

use std::sync::{LazyLock, Mutex};

use anyhow::{Context, Result};

use super::kind::Kind;
use super::{best, mcts, novice, pns, random, tree};
use crate::threads::lock;

static KINDS: LazyLock<Mutex<Vec<Kind>>> = LazyLock::new(|| {
    let others = [mcts::kind(), pns::kind(), random::kind(), novice::kind(), best::kind()];
    Mutex::new(tree::kinds().chain(others).collect())
});

pub fn kinds() -> Vec<Kind> {
    lock(&KINDS).clone()
}

pub fn kind(name: &str) -> Result<Kind> {
    let kinds = lock(&KINDS);
    kinds.iter().find(|kind| kind.name == name).cloned().with_context(|| {
        let known = Vec::from_iter(kinds.iter().map(|kind| kind.name)).join(", ");
        format!("unknown algorithm {name:?}: the known ones are {known}")
    })
}

/// A later release may take the same name for a player of its own, so the newcomer wins.
pub fn add(kind: Kind) {
    let mut kinds = lock(&KINDS);
    kinds.retain(|known| known.name != kind.name);
    kinds.push(kind);
}
