//! The options that a runner may set.

use anyhow::{Context, Result};
use pentago_core::engine::{EngineSpec, registry};
use pentago_core::search::MAX_TABLE_MIB;
use pentago_core::threads::MAX_THREADS;

use crate::engines;

/// The usual options that are keys of ours: the name, the key, and the range.
const SPINS: [(&str, &str, usize, usize); 2] =
    [("Hash", "hash", 0, MAX_TABLE_MIB), ("Threads", "threads", 1, MAX_THREADS)];

pub(super) fn offered(spec: &EngineSpec) -> Result<Vec<String>> {
    let mut lines = vec![format!("option name Engine type string default {spec}")];
    let keys = registry::kind(spec.algorithm())?.keys;
    for (name, key, least, most) in SPINS {
        if let Some(known) = keys.iter().find(|known| known.name == key) {
            let default = spec.key(key).filter(|value| value.parse::<usize>().is_ok());
            let default = default.unwrap_or(&known.default);
            lines.push(format!(
                "option name {name} type spin default {default} min {least} max {most}"
            ));
        }
    }
    Ok(lines)
}

/// The engine with one option changed.
pub(super) fn set(spec: &EngineSpec, name: &str, value: &str) -> Result<EngineSpec> {
    if name.eq_ignore_ascii_case("engine") {
        return engines::parse(value);
    }
    let spin = SPINS.iter().find(|spin| spin.0.eq_ignore_ascii_case(name));
    let key = spin.context("the options are Engine, Hash and Threads")?.1;
    engines::parse_with_keys(&spec.to_string(), &[(key.to_owned(), value.to_owned())], None)
}
