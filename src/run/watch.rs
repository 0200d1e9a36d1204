//! Watches the files of other people's programs during a run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};
use pentago_core::engine::EngineSpec;

use super::file_hash::digest_of_file;
use super::program_files::{Role, program_files};
use super::{RunFolder, note};

/// A file's length and the time of its last change, unless it is gone.
type Stamp = Option<(u64, SystemTime)>;

fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

pub(crate) struct FileWatch(BTreeMap<PathBuf, (Role, Stamp)>);

impl FileWatch {
    /// To be called before any of the programs is started.
    pub fn new(engines: &[EngineSpec]) -> FileWatch {
        let stamped = |(path, role): (PathBuf, Role)| (path.clone(), (role, stamp(&path)));
        FileWatch(program_files(engines).into_iter().map(stamped).collect())
    }

    /// To be called before a result is stored. It fails if a program's code has changed. Data that
    /// changes while the programs run is taken for their output, and no longer tells runs apart.
    pub fn check(&mut self, folder: &mut RunFolder) -> Result<()> {
        let mut outputs = Vec::new();
        for (name, digest) in &folder.manifest().files {
            let (path, now) = (Path::new(name), stamp(Path::new(name)));
            let is_unchanged = match self.0.get_mut(path) {
                Some((_, before)) if *before == now => true,
                Some((Role::Code, before)) => {
                    *before = now;
                    now.is_some() && digest_of_file(path)? == *digest
                }
                // A file that an earlier part of the run had on another machine may be absent here.
                None => now.is_some() || path.is_absolute(),
                Some((Role::Data, _)) => {
                    note(&format!("{name} changed during the run, so it counts as output"));
                    outputs.push(name.clone());
                    true
                }
            };
            ensure!(
                is_unchanged,
                "{name} has changed since the run began. Put it back to continue, or start afresh \
                 with --force"
            );
        }
        record_outputs(outputs, folder)
    }

    /// Records what the programs have written, including new files, once they have ended.
    pub fn finish(self, engines: &[EngineSpec], folder: &mut RunFolder) -> Result<()> {
        let is_written = |(path, role): &(PathBuf, Role)| {
            *role == Role::Data && self.0.get(path).is_none_or(|(_, before)| *before != stamp(path))
        };
        let written = program_files(engines).into_iter().filter(is_written);
        record_outputs(written.map(|(path, _)| path.display().to_string()).collect(), folder)
    }
}

fn record_outputs(outputs: Vec<String>, folder: &mut RunFolder) -> Result<()> {
    if outputs.is_empty() {
        return Ok(());
    }
    let mut manifest = folder.manifest().clone();
    manifest.outputs.extend(outputs);
    folder.amend(manifest)
}
