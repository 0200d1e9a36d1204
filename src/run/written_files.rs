//! Which files in a folder a run wrote, so that no other is ever overwritten or deleted.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pentago_core::fingerprint::digest;

use super::file_hash::FileHash;
use super::manifest::{MANIFEST, Manifest, RunKind};
use super::progress::note_kept;
use super::{LogRow, RowLog};
use crate::files::read_bytes;
use crate::files::{cannot_write, free_name, give_access_of, write_atomically};
use crate::report;

const LIST: &str = ".written";
pub(super) const EXPERIMENT: &str = "run.toml";
pub(super) const POSITIONS: &str = "run-positions.csv";
pub(super) const SUMMARY: &str = "summary.json";
/// How the names of recorded weights begin.
pub(super) const WEIGHTS: &str = "weights-";

/// How to tell that a file is still as a run left it.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Fingerprint {
    Contents(String),
    /// Earlier releases hashed only a log's header. That never matches a log with rows, so such a
    /// log counts as edited and is kept.
    #[serde(alias = "header")]
    Log(String),
}

pub(crate) struct WrittenFiles {
    folder: PathBuf,
    fingerprints: BTreeMap<String, Fingerprint>,
    /// The logs that are being added to, apart from those that the user has edited.
    open_logs: BTreeMap<String, FileHash>,
    /// The files that a fresh start took away, whose successors get their permissions.
    removed: BTreeMap<String, Metadata>,
}

impl WrittenFiles {
    pub fn open(folder: &Path) -> WrittenFiles {
        let stored = read_bytes(&folder.join(LIST)).ok();
        let stored = stored.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        // Without a run, whatever is there is the user's.
        let fingerprints = Manifest::read(folder)
            .map(|manifest| stored.unwrap_or_else(|| inferred(folder, manifest.kind)));
        WrittenFiles {
            folder: folder.into(),
            fingerprints: fingerprints.unwrap_or_default(),
            open_logs: BTreeMap::new(),
            removed: BTreeMap::new(),
        }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes each file, after setting aside a different one that is not ours.
    pub fn write(
        &mut self,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<()> {
        for (name, bytes) in files {
            let (name, path) = (name.as_ref(), self.folder.join(name.as_ref()));
            let hash = digest(bytes.as_ref());
            if !self.is_ours(name) && hash_of(&path).as_ref() != Some(&hash) {
                self.set_aside(name)?;
            }
            write_atomically(&path, bytes)?;
            self.enter(name, Fingerprint::Contents(hash));
        }
        self.save()
    }

    /// Opens the run's log to add to it, and calls `visit` on the rows that it has.
    pub(super) fn open_log<R: LogRow>(
        &mut self,
        visit: impl FnMut(R) -> Result<()>,
    ) -> Result<RowLog<R>> {
        self.hash_open_logs();
        let is_new = !self.has(R::FILE);
        if is_new {
            self.set_aside(R::FILE)?;
        }
        let is_unedited = is_new || self.is_ours(R::FILE);
        let log = RowLog::open(&self.folder.join(R::FILE), visit)?;
        if is_unedited {
            self.track_log(R::FILE, log.hash.clone())?;
        }
        Ok(log)
    }

    /// Replaces the run's log with the rows that `fill` writes. Any earlier rows are kept.
    pub(super) fn replace_log<R: LogRow>(
        &mut self,
        fill: impl FnOnce(&mut dyn FnMut(&R) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let (path, mut has_rows) = (self.folder.join(R::FILE), false);
        self.open_log(|_: R| {
            has_rows = true;
            Ok(())
        })?;
        RowLog::replace(&path, has_rows, fill)?;
        self.track_log(R::FILE, FileHash::of_file(&path).with_context(cannot_write(&path))?)
    }

    fn track_log(&mut self, name: &str, hash: FileHash) -> Result<()> {
        self.enter(name, Fingerprint::Log(hash.digest()));
        self.open_logs.insert(name.to_owned(), hash);
        self.save()
    }

    fn hash_open_logs(&mut self) {
        for (name, hash) in &self.open_logs {
            self.fingerprints.insert(name.clone(), Fingerprint::Log(hash.digest()));
        }
    }

    /// Whether there is a file of this name that a run wrote, even if it has been edited since.
    pub fn has(&self, name: &str) -> bool {
        self.fingerprints.contains_key(name) && self.folder.join(name).exists()
    }

    /// Deletes what the run in the folder wrote, apart from `inputs`. Its manifest stays until it
    /// is replaced, so that no kill leaves rows without one, and its weights may be the only copy.
    pub(super) fn clear(&mut self, inputs: &[PathBuf]) -> Result<()> {
        let inputs = Vec::from_iter(inputs.iter().filter_map(|path| path.canonicalize().ok()));
        for name in file_names(&self.folder) {
            let path = self.folder.join(&name);
            let is_input = path.canonicalize().is_ok_and(|path| inputs.contains(&path));
            if name == MANIFEST || name.starts_with(WEIGHTS) || is_input {
                continue;
            }
            if self.is_ours(&name) {
                self.take_away(&name, fs::remove_file)?;
            } else if let Some(Fingerprint::Log(_)) = self.fingerprints.get(&name) {
                // Under its own name it would pass for a log of the next run.
                self.set_aside(&name)?;
            }
        }
        self.fingerprints.retain(|name, _| name == MANIFEST);
        self.save()
    }

    /// Whether the file is still as a run left it.
    fn is_ours(&self, name: &str) -> bool {
        self.fingerprints.get(name).is_some_and(|fingerprint| {
            let (Fingerprint::Contents(hash) | Fingerprint::Log(hash)) = fingerprint;
            hash_of(&self.folder.join(name)).as_ref() == Some(hash)
        })
    }

    fn set_aside(&mut self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        if path.is_file() {
            let copy = free_name(&path);
            self.take_away(name, |path| fs::rename(path, &copy))?;
            note_kept(&path, Some(copy));
        }
        Ok(())
    }

    /// Deletes or renames a file, and remembers its permissions for its successor.
    fn take_away(
        &mut self,
        name: &str,
        remove: impl FnOnce(PathBuf) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.folder.join(name);
        let writable = path.metadata().ok().filter(|file| !file.permissions().readonly());
        self.removed.extend(writable.map(|file| (name.to_owned(), file)));
        remove(path.clone()).with_context(cannot_write(&path))
    }

    fn enter(&mut self, name: &str, fingerprint: Fingerprint) {
        if let Some(replaced) = self.removed.remove(name)
            && let Ok(file) = File::open(self.folder.join(name))
        {
            give_access_of(&replaced, &file);
        }
        self.fingerprints.insert(name.to_owned(), fingerprint);
    }

    fn save(&mut self) -> Result<()> {
        self.hash_open_logs();
        write_atomically(&self.folder.join(LIST), serde_json::to_string_pretty(&self.fingerprints)?)
    }
}

impl Drop for WrittenFiles {
    /// Records the logs of a run that was interrupted. Where that fails, or the run is killed, they
    /// count as edited, so nothing is lost.
    fn drop(&mut self) {
        if !self.open_logs.is_empty() {
            let _ = self.save();
        }
    }
}

fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

fn hash_of(path: &Path) -> Option<String> {
    path.is_file().then(|| FileHash::of_file(path).ok())?.map(|hash| hash.digest())
}

/// The list for a folder that has none. The run wrote the files with the standard names and the
/// charts that its page shows, unless they were changed later than both the page and the log.
fn inferred(folder: &Path, kind: RunKind) -> BTreeMap<String, Fingerprint> {
    let text = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
    let modified = |name: &str| folder.join(name).metadata().and_then(|file| file.modified()).ok();
    let (page, last_write) = (text(report::PAGE), modified(report::PAGE).max(modified(kind.log())));
    let is_reported = page.contains("<h2>How this was made</h2>");

    let mut names = vec![EXPERIMENT.to_owned()];
    names.extend(text(EXPERIMENT).contains(POSITIONS).then(|| POSITIONS.to_owned()));
    names.extend((kind == RunKind::Selfplay).then(|| SUMMARY.to_owned()));
    names.extend(report::file_names().filter(|_| is_reported).map(str::to_owned));
    for name in file_names(folder) {
        if let Some(stem) = name.strip_suffix(".svg")
            && page.contains(&format!("<figure>{}</figure>", text(&name)))
        {
            names.extend([format!("{stem}.png"), name]);
        }
    }
    names.retain(|name| modified(name) <= last_write);
    names.push(MANIFEST.to_owned());
    let entry =
        |name: String| hash_of(&folder.join(&name)).map(|hash| (name, Fingerprint::Contents(hash)));
    // Nothing shows whether the log was edited, so it gets a hash that matches no file.
    let log = (kind.log().to_owned(), Fingerprint::Log(String::new()));
    names.into_iter().filter_map(entry).chain([log]).collect()
}
