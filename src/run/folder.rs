//! A run's folder: claimed by one run at a time, and never taken from another.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use pentago_core::engine::EngineSpec;
use serde::Serialize;

use super::manifest::{MANIFEST, Manifest, RunKind};
use super::written_files::{EXPERIMENT, POSITIONS, SUMMARY, WEIGHTS, WrittenFiles};
use super::{LogRow, RowLog, Suite, note};
use crate::files::cannot_write;
use crate::report::{self, Report};

const LOCK: &str = ".lock";
const DEFAULT_PARENT: &str = "results";
const ADVICE: &str = "Choose another --out, or add --force to replace it";

/// Where the user wants a run to go.
#[derive(Clone, Debug, Default)]
pub(crate) struct Destination {
    pub folder: Option<PathBuf>,
    /// Start afresh, whatever the folder holds.
    pub force: bool,
    /// Files that the run was made from, which a fresh start must not delete.
    pub inputs: Vec<PathBuf>,
}

impl Destination {
    /// The run that is there to be continued, if any.
    pub fn earlier_run(&self) -> Result<Option<Manifest>> {
        let folder = self.folder.as_deref().filter(|folder| folder.join(MANIFEST).exists());
        folder.filter(|_| !self.force).map(Manifest::read).transpose()
    }

    /// Whether this folder is yet to be made, and the run will make it.
    pub fn creates(&self, folder: &Path) -> bool {
        let own = self.folder.as_deref().unwrap_or(Path::new(DEFAULT_PARENT));
        let paths = path::absolute(own).ok().zip(path::absolute(folder).ok());
        paths.is_some_and(|(own, folder)| own.starts_with(&folder) && !folder.exists())
    }
}

pub(crate) struct RunFolder {
    manifest: Manifest,
    written: WrittenFiles,
    /// Held until the run ends. The system releases it even after a kill.
    _lock: File,
}

impl RunFolder {
    pub const EXPERIMENT: &str = EXPERIMENT;
    pub const POSITIONS: &str = POSITIONS;
    pub const SUMMARY: &str = SUMMARY;

    /// Claims a folder for a run: a new one, one that holds the same run, or with `force` any.
    pub fn claim(destination: &Destination, mut manifest: Manifest) -> Result<RunFolder> {
        let path = destination.folder.clone().map_or_else(|| new_folder(manifest.kind), Ok)?;
        fs::create_dir_all(&path).with_context(cannot_write(&path))?;
        let (lock, mut written) = (lock(&path)?, WrittenFiles::open(&path));
        if let Some(earlier) = destination.earlier_run()? {
            if let Some(difference) = earlier.difference(&manifest) {
                bail!("{} holds a different run: {difference}. {ADVICE}", path.display());
            }
            note(&format!("continuing the run in {}", path.display()));
            manifest.continue_from(&earlier);
        } else {
            let names = [manifest.kind.log(), EXPERIMENT, POSITIONS, SUMMARY];
            let mut files =
                names.into_iter().chain(report::file_names()).map(|name| path.join(name));
            if let Some(file) = files.find(|file| file.exists()).filter(|_| !destination.force) {
                bail!(
                    "{} is in the way, and is not part of this run. Choose another --out, or add \
                     --force to go on and keep it under another name",
                    file.display()
                );
            }
            written.clear(&destination.inputs)?;
        }
        written.write([(MANIFEST, manifest.to_json()?)])?;
        Ok(RunFolder { manifest, written, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        self.written.folder()
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Replaces the manifest with that of a larger run, which continues this one.
    pub fn amend(&mut self, mut manifest: Manifest) -> Result<()> {
        manifest.continue_from(&self.manifest);
        self.manifest = manifest;
        self.written.write([(MANIFEST, self.manifest.to_json()?)])
    }

    pub fn has_log<R: LogRow>(&self) -> bool {
        self.written.has(R::FILE)
    }

    /// Opens one of the run's logs to add to it, and calls `visit` on the rows that it has.
    pub fn open_log<R: LogRow>(&mut self, visit: impl FnMut(R) -> Result<()>) -> Result<RowLog<R>> {
        self.written.open_log(visit)
    }

    /// Replaces one of the run's logs with the rows that `fill` writes. Any earlier rows are kept.
    pub fn replace_log<R: LogRow>(
        &mut self,
        fill: impl FnOnce(&mut dyn FnMut(&R) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        self.written.replace_log(fill)
    }

    /// Stores the experiment with its weights and positions, so that the folder alone can run it again.
    pub fn record(
        &mut self,
        experiment: &impl Serialize,
        engines: &[EngineSpec],
        suite: Option<&Suite>,
    ) -> Result<()> {
        self.written.write(engines.iter().filter_map(EngineSpec::weights_file))?;
        self.written.write(suite.map(Suite::to_csv).transpose()?.map(|csv| (POSITIONS, csv)))?;
        let text = format!(
            "# Run this again with: pentago {} {EXPERIMENT}\n{}",
            self.manifest.kind.name(),
            toml::to_string_pretty(experiment)?
        );
        self.written.write([(EXPERIMENT, text)])
    }

    /// Copies what [`RunFolder::record`] stored in another folder.
    pub fn copy_record(&mut self, from: &Path) -> Result<()> {
        for entry in
            fs::read_dir(from).with_context(|| format!("cannot read {}", from.display()))?
        {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if name == EXPERIMENT || name == POSITIONS || name.starts_with(WEIGHTS) {
                let path = from.join(&name);
                let bytes =
                    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
                self.written.write([(&name, bytes)])?;
            }
        }
        Ok(())
    }

    /// Writes the report's files, and returns the report.
    pub fn publish(&mut self, report: Report) -> Result<Report> {
        self.written.write(report.files()?).map(|()| report)
    }
}

/// Makes a report and writes it into a folder, unless a run is writing there.
pub(crate) fn write_report(folder: &Path, make: impl FnOnce() -> Result<Report>) -> Result<Report> {
    let _lock = lock(folder)?;
    let report = make()?;
    WrittenFiles::open(folder).write(report.files()?).map(|()| report)
}

fn lock(folder: &Path) -> Result<File> {
    // Windows cannot lock a file that is open for appending alone.
    let file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(folder.join(LOCK))
        .with_context(cannot_write(folder))?;
    take_lock(&file, folder).map(|()| file)
}

/// Locks `file` on behalf of the folder or file at `path`, until it is closed.
pub(super) fn take_lock(file: &File, path: &Path) -> Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("another run is writing to {}", path.display()),
        // Some network file systems have no locks, and a run there is better than none.
        Err(TryLockError::Error(error)) => {
            note(&format!("warning: cannot lock {}: {error}", path.display()))
        }
        Ok(()) => {}
    }
    Ok(())
}

fn new_folder(kind: RunKind) -> Result<PathBuf> {
    let parent = Path::new(DEFAULT_PARENT);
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
