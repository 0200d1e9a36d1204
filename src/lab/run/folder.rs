//! A run's folder: claimed by one run at a time, and never taken from another.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::manifest::{MANIFEST, Manifest, RunKind};
use super::{Suite, note};
use crate::engine::EngineSpec;
use crate::lab::report;
use crate::support::files::{cannot_write, write_atomically};
use crate::support::input;

const LOCK: &str = ".lock";
const RESULTS: [&str; 6] = [
    MANIFEST,
    RunFolder::EXPERIMENT,
    RunFolder::POSITIONS,
    "games.csv",
    "measurements.csv",
    "summary.json",
];

/// Where the user wants a run to go.
#[derive(Clone, Debug, Default)]
pub(crate) struct Destination {
    pub folder: Option<PathBuf>,
    /// Start afresh, whatever the folder holds.
    pub force: bool,
}

pub(crate) struct RunFolder {
    path: PathBuf,
    pub manifest: Manifest,
    /// Held until the run ends. The system releases it even after a kill.
    _lock: File,
}

impl RunFolder {
    pub const EXPERIMENT: &str = "run.toml";
    pub const POSITIONS: &str = "run-positions.csv";

    /// Claims a folder for a run: a new one, one that holds the same run, or with `force` any.
    pub fn claim(destination: &Destination, mut manifest: Manifest) -> Result<RunFolder> {
        let path = destination.folder.clone().map_or_else(|| new_folder(manifest.kind), Ok)?;
        fs::create_dir_all(&path).with_context(cannot_write(&path))?;
        let lock = lock(&path)?;
        let mut results = RESULTS
            .into_iter()
            .map(str::to_owned)
            .chain(report::file_names())
            .map(|name| path.join(name));
        let advice = "Choose another --out, or add --force to replace it";
        if destination.force {
            // The manifest goes last, so that no kill leaves rows without it.
            for file in results.rev().filter(|file| file.exists()) {
                fs::remove_file(&file).with_context(cannot_write(&file))?;
            }
        } else if path.join(MANIFEST).exists() {
            let earlier = Manifest::read(&path)?;
            if let Some(difference) = earlier.difference(&manifest) {
                bail!("{} holds a different run: {difference}. {advice}", path.display());
            }
            note(&format!("continuing the run in {}", path.display()));
            let machines = std::mem::replace(&mut manifest.machines, earlier.machines);
            manifest.add_machines(&machines);
        } else if let Some(file) = results.find(|file| file.exists()) {
            bail!("{} is in the way, and is not part of this run. {advice}", file.display());
        }
        write_atomically(&path.join(MANIFEST), serde_json::to_string_pretty(&manifest)? + "\n")?;
        Ok(RunFolder { path, manifest, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Stores the experiment with its weights and positions, so that the folder alone can run it again.
    pub fn record(
        &self,
        experiment: &impl Serialize,
        engines: &[EngineSpec],
        suite: Option<&Suite>,
    ) -> Result<()> {
        for (name, bytes) in engines.iter().filter_map(EngineSpec::weights_file) {
            write_atomically(&self.path.join(name), bytes)?;
        }
        if let Some(suite) = suite {
            write_atomically(&self.path.join(RunFolder::POSITIONS), suite.to_csv()?)?;
        }
        let text = format!(
            "# Run this again with: pentago {} {}\n{}",
            self.manifest.kind.name(),
            RunFolder::EXPERIMENT,
            toml::to_string_pretty(experiment)?
        );
        write_atomically(&self.path.join(RunFolder::EXPERIMENT), text)
    }

    /// Copies what [`RunFolder::record`] stored in another folder.
    pub fn copy_record(&self, from: &Path) -> Result<()> {
        for entry in
            fs::read_dir(from).with_context(|| format!("cannot read {}", from.display()))?
        {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if name == RunFolder::EXPERIMENT
                || name == RunFolder::POSITIONS
                || name.starts_with("weights-")
            {
                write_atomically(&self.path.join(&name), input::read_bytes(&from.join(&name))?)?;
            }
        }
        Ok(())
    }
}

fn lock(folder: &Path) -> Result<File> {
    let file = File::options()
        .append(true)
        .create(true)
        .open(folder.join(LOCK))
        .with_context(cannot_write(folder))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("another run is writing to {}", folder.display()),
        // Some network file systems have no locks, and a run there is better than none.
        Err(TryLockError::Error(error)) => {
            note(&format!("warning: cannot lock {}: {error}", folder.display()))
        }
        Ok(()) => {}
    }
    Ok(file)
}

fn new_folder(kind: RunKind) -> Result<PathBuf> {
    let parent = Path::new("results");
    fs::create_dir_all(parent).with_context(cannot_write(parent))?;
    let time = humantime::format_rfc3339_seconds(SystemTime::now())
        .to_string()
        .replace(['-', ':', 'Z'], "")
        .replace('T', "-");
    let mut path = parent.join(format!("{}-{time}", kind.name()));
    for attempt in 2.. {
        match fs::create_dir(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path.set_file_name(format!("{}-{time}-{attempt}", kind.name()))
            }
            result => {
                result.with_context(cannot_write(&path))?;
                break;
            }
        }
    }
    Ok(path)
}
