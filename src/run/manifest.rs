//! `run.json`: which run a folder holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pentago_coach::record::GameRow;
use pentago_coach::table::LogRow;
use pentago_core::engine::EngineSpec;
use pentago_core::error::require;
use pentago_core::simd::CodePath;
use pentago_core::text::{check_version, name_key, printable};
use pentago_core::threads::all_cores;
use pentago_core::words::counted;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::file_hash::digest_of_file;
use super::program_files::program_files;
use super::{Entrant, StartFailure, difference};
use crate::files;
use crate::report::list;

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

    /// The file that holds its results.
    pub const fn log(self) -> &'static str {
        ["measurements.csv", GameRow::FILE][self as usize]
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
    /// A fingerprint of each file of the outside programs. Two runs are the same only if they agree
    /// on the files that both have.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) files: BTreeMap<String, String>,
    /// The files that the programs were seen to write, which are no part of them.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) outputs: BTreeSet<String>,
    /// The programs that were entered, but could not start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<StartFailure>,
    /// The program, processor and code path of each part of the run.
    pub machines: Vec<String>,
    /// By algorithm, the revisions that have taken part, for those that improve between releases.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    revisions: BTreeMap<String, BTreeSet<u32>>,
    /// The name of the engine that the report holds the others against.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
}

impl Manifest {
    pub fn new(
        kind: RunKind,
        title: &str,
        identity: &impl Serialize,
        engines: &[EngineSpec],
    ) -> Result<Manifest> {
        let fingerprint = |path: PathBuf| Ok((path.display().to_string(), digest_of_file(&path)?));
        let files = program_files(engines);
        let identity = serde_json::from_value(serde_json::to_value(identity)?)?;
        let revision = |engine: &EngineSpec| {
            Some((engine.algorithm().to_owned(), BTreeSet::from([engine.revision()?])))
        };
        Ok(Manifest {
            version: 1,
            kind,
            title: printable(title),
            identity,
            files: files.into_keys().map(fingerprint).collect::<Result<_>>()?,
            outputs: BTreeSet::new(),
            left_out: Vec::new(),
            machines: vec![this_machine()],
            revisions: engines.iter().filter_map(revision).collect(),
            baseline: None,
        })
    }

    /// Lets the files of `late` entries differ from before, even if another program mentions them.
    pub fn without_files_of(mut self, late: &[EngineSpec], entered: &[EngineSpec]) -> Manifest {
        let [late, entered] = [late, entered].map(|engines| {
            BTreeSet::from_iter(engines.iter().flat_map(super::program_files::named_files))
        });
        self.files
            .retain(|path, _| !late.contains(Path::new(path)) || entered.contains(Path::new(path)));
        self
    }

    pub fn entrants(&self) -> Vec<Entrant> {
        let spec_texts =
            self.identity.get("engines").and_then(Value::as_array).into_iter().flatten();
        spec_texts.filter_map(|spec_text| Entrant::parse(spec_text.as_str()?)).collect()
    }

    /// Makes the engine of this name the baseline, if a name is given.
    pub fn with_baseline(self, name: Option<&str>) -> Result<Manifest> {
        let Some(name) = name else { return Ok(self) };
        let names = Vec::from_iter(self.entrants().into_iter().map(|entrant| entrant.name));
        let baseline = names.iter().find(|known| name_key(known) == name_key(name)).cloned();
        let names = list(&names);
        require!(
            baseline.is_some(),
            "the baseline {name} is none of the engines, which are {names}"
        );
        Ok(Manifest { baseline, ..self })
    }

    pub fn read(folder: &Path) -> Result<Manifest> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let path = folder.join(MANIFEST);
        ensure!(path.exists(), "{} holds no run: it has no {MANIFEST}", folder.display());
        let text = files::read_lines(&path)?.into_text()?;
        let damaged = || format!("{} is damaged", path.display());
        let Versioned { version } = serde_json::from_str(&text).with_context(damaged)?;
        check_version(path.display(), Some(version))?;
        let mut manifest: Manifest = serde_json::from_str(&text).with_context(damaged)?;
        // Release 1.0.0 had the first revision of `best`, and recorded none.
        if manifest.entrants().iter().any(|entrant| entrant.spec_text.algorithm == "best") {
            manifest.revisions.entry("best".to_owned()).or_insert(BTreeSet::from([1]));
        }
        Ok(manifest)
    }

    /// Such as `best, revision 2`, for each algorithm that has revisions.
    fn revisions(&self) -> impl Iterator<Item = String> {
        self.revisions.iter().map(|(name, numbers)| format!("{name}, {}", revisions_text(numbers)))
    }

    /// A clause for each algorithm that changed between the parts of the run.
    pub fn revised(&self) -> impl Iterator<Item = String> {
        let changed = self.revisions.iter().filter(|(_, numbers)| numbers.len() > 1);
        changed
            .map(|(name, numbers)| format!("the results mix {} of {name}", revisions_text(numbers)))
    }

    /// What ran it, for the foot of a report.
    pub fn provenance(&self) -> impl Iterator<Item = String> {
        self.machines.iter().cloned().chain(self.revisions())
    }

    pub(super) fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    /// What tells another run from this one, if anything does.
    pub fn difference(&self, other: &Manifest) -> Option<String> {
        if self.kind != other.kind {
            return Some(format!("it is a run of {}", self.kind.name()));
        }
        difference::between(&self.identity, &other.identity).or_else(|| {
            let has_changed = |path: &&String| {
                other.files.get(*path).is_some_and(|other| *other != self.files[*path])
            };
            let changed = Vec::from_iter(self.files.keys().filter(has_changed));
            difference::clause(&changed, "has changed", "have changed")
        })
    }

    /// What a reader who compares this run, A, with another, B, should know.
    pub fn contrasts_with(&self, other: &Manifest) -> Vec<String> {
        let [machines, other_machines] = [self, other].map(|run| run.machines.join(" and "));
        let [ours, theirs] = [self, other].map(|run| Vec::from_iter(run.revisions()).join("; "));
        let contrasts = [
            self.difference(other).map(|what| format!("A is another experiment than B: {what}.")),
            (machines != other_machines)
                .then(|| format!("A ran on {machines}, and B on {other_machines}.")),
            (ours != theirs && !ours.is_empty() && !theirs.is_empty())
                .then(|| format!("A has {ours}, and B has {theirs}.")),
        ];
        contrasts.into_iter().flatten().collect()
    }

    /// Takes in the machines, files, revisions and baseline of an earlier part of the same run.
    pub fn continue_from(&mut self, earlier: &Manifest) {
        self.machines.retain(|machine| !earlier.machines.contains(machine));
        self.machines.splice(..0, earlier.machines.clone());
        self.outputs.extend(earlier.outputs.clone());
        self.files = earlier.files.clone().into_iter().chain(self.files.clone()).collect();
        self.files.retain(|path, _| !self.outputs.contains(path));
        for (name, numbers) in &earlier.revisions {
            self.revisions.entry(name.clone()).or_default().extend(numbers);
        }
        self.baseline = self.baseline.take().or(earlier.baseline.clone());
    }
}

fn revisions_text(numbers: &BTreeSet<u32>) -> String {
    let plural = if numbers.len() > 1 { "s" } else { "" };
    format!("revision{plural} {}", list(&Vec::from_iter(numbers.iter().map(u32::to_string))))
}

fn this_machine() -> String {
    let processor = crate::machine::processor();
    let build = if cfg!(debug_assertions) { " (debug build)" } else { "" };
    let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    let (cores, path) = (counted(all_cores(), "core"), CodePath::chosen());
    format!("pentago {version}{build} on {system}, {processor}, {cores}, {path} code path")
}
