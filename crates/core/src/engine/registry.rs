//! Every kind of player, by its name in a spec.

use std::sync::{Mutex, MutexGuard};

use anyhow::{Context, Result};

use super::kind::Kind;
use super::{best, mcts, novice, pns, random, tree};
use crate::threads::lock;

/// Filling it here, and not in the static, lets a program that starts no engine leave them all out.
fn registry() -> MutexGuard<'static, Vec<Kind>> {
    static KINDS: Mutex<Vec<Kind>> = Mutex::new(Vec::new());
    let mut kinds = lock(&KINDS);
    if kinds.is_empty() {
        kinds.extend(tree::kinds());
        kinds.extend([mcts::kind(), pns::kind(), random::kind(), novice::kind(), best::kind()]);
    }
    kinds
}

pub fn kinds() -> Vec<Kind> {
    registry().clone()
}

pub fn kind(name: &str) -> Result<Kind> {
    let kinds = registry();
    kinds.iter().find(|kind| kind.name == name).cloned().with_context(|| {
        let known = Vec::from_iter(kinds.iter().map(|kind| kind.name)).join(", ");
        format!("unknown algorithm {name:?}: the known ones are {known}")
    })
}

/// A later release may take the same name for a player of its own, so the newcomer wins.
pub fn add(kind: Kind) {
    let mut kinds = registry();
    kinds.retain(|known| known.name != kind.name);
    kinds.push(kind);
}
