//! `run.json`: which run a folder holds.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::simd::CodePath;
use crate::support::input::{self, Lines};

pub(super) const MANIFEST: &str = "run.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RunKind {
    Measure,
    Selfplay,
}

impl RunKind {
    pub(super) fn name(self) -> &'static str {
        ["measure", "selfplay"][self as usize]
    }
}

/// What a folder holds, as `run.json` records it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    version: u32,
    pub kind: RunKind,
    pub title: String,
    /// Two runs are the same when these are.
    pub identity: Map<String, Value>,
    /// The program, processor and code path of each part of the run.
    pub machines: Vec<String>,
}

impl Manifest {
    pub fn new(kind: RunKind, title: &str, identity: &impl Serialize) -> Result<Manifest> {
        let identity = serde_json::from_value(serde_json::to_value(identity)?)?;
        Ok(Manifest {
            version: 1,
            kind,
            title: input::printable(title),
            identity,
            machines: vec![this_machine()],
        })
    }

    pub fn read(folder: &Path) -> Result<Manifest> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let path = folder.join(MANIFEST);
        ensure!(path.exists(), "{} holds no run: it has no {MANIFEST}", folder.display());
        let text = Lines::read(&path)?.into_text()?;
        let damaged = || format!("{} is damaged", path.display());
        input::check_version(
            &path,
            Some(serde_json::from_str::<Versioned>(&text).with_context(damaged)?.version),
        )?;
        serde_json::from_str(&text).with_context(damaged)
    }

    /// What tells this run from another, if anything does.
    pub fn difference(&self, other: &Manifest) -> Option<String> {
        if self.kind != other.kind {
            return Some(format!("it is a run of {}", self.kind.name()));
        }
        let get = |manifest: &Manifest, key: &str| {
            manifest.identity.get(key).cloned().unwrap_or_default()
        };
        let key = self
            .identity
            .keys()
            .chain(other.identity.keys())
            .find(|key| get(self, key) != get(other, key))?;
        Some(format!("it has {key} {}, not {}", get(self, key), get(other, key)))
    }

    pub fn add_machines(&mut self, machines: &[String]) {
        for machine in machines {
            if !self.machines.contains(machine) {
                self.machines.push(machine.clone());
            }
        }
    }
}

fn this_machine() -> String {
    let processor = crate::support::machine::processor();
    let build = if cfg!(debug_assertions) { " (debug build)" } else { "" };
    let (version, system, cores) =
        (env!("CARGO_PKG_VERSION"), std::env::consts::OS, crate::support::limits::all_cores());
    format!(
        "pentago {version}{build} on {system}, {processor}, {cores} cores, {} code path",
        CodePath::chosen()
    )
}
