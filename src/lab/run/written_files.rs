//! Which files in a folder a run wrote, so that no other is ever overwritten or deleted.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::manifest::{MANIFEST, Manifest, RunKind};
use super::note;
use crate::lab::report;
use crate::support::files::{cannot_write, give_access_of, keep_copy, write_atomically};
use crate::support::fingerprint::digest;
use crate::support::input::read_bytes;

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
    /// For a log, which grows.
    Header(String),
}

pub(crate) struct WrittenFiles {
    folder: PathBuf,
    fingerprints: BTreeMap<String, Fingerprint>,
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
            let fingerprint = Fingerprint::Contents(digest(bytes.as_ref()));
            if !self.is_ours(name) && fingerprint_of(&path).as_ref() != Some(&fingerprint) {
                self.set_aside(name)?;
            }
            write_atomically(&path, bytes)?;
            self.enter(name, fingerprint);
        }
        self.save()
    }

    /// Calls `open` on the run's log of this name, or on a free place for it.
    pub(super) fn open_log<T>(
        &mut self,
        name: &str,
        open: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<T> {
        if !self.has(name) {
            self.set_aside(name)?;
        }
        let path = self.folder.join(name);
        let log = open(&path)?;
        self.enter(name, Fingerprint::Header(digest(&header(&path))));
        self.save().map(|()| log)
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
            if name != MANIFEST && !name.starts_with(WEIGHTS) && !is_input && self.is_ours(&name) {
                self.remove(&name)?;
            }
        }
        self.fingerprints.retain(|name, _| name == MANIFEST);
        self.save()
    }

    fn is_ours(&self, name: &str) -> bool {
        let path = self.folder.join(name);
        self.fingerprints.get(name).is_some_and(|fingerprint| match fingerprint {
            Fingerprint::Contents(_) => fingerprint_of(&path).as_ref() == Some(fingerprint),
            Fingerprint::Header(sealed) => digest(&header(&path)) == *sealed,
        })
    }

    fn set_aside(&mut self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        let Some(copy) = keep_copy(&path)? else { return Ok(()) };
        note(&format!("the earlier {} is kept as {}", path.display(), copy.display()));
        self.remove(name)
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        let writable = path.metadata().ok().filter(|file| !file.permissions().readonly());
        self.removed.extend(writable.map(|file| (name.to_owned(), file)));
        fs::remove_file(&path).with_context(cannot_write(&path))
    }

    fn enter(&mut self, name: &str, fingerprint: Fingerprint) {
        if let Some(replaced) = self.removed.remove(name)
            && let Ok(file) = File::open(self.folder.join(name))
        {
            give_access_of(&replaced, &file);
        }
        self.fingerprints.insert(name.to_owned(), fingerprint);
    }

    fn save(&self) -> Result<()> {
        write_atomically(&self.folder.join(LIST), serde_json::to_string_pretty(&self.fingerprints)?)
    }
}

fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

fn fingerprint_of(path: &Path) -> Option<Fingerprint> {
    path.is_file()
        .then(|| read_bytes(path).ok())?
        .map(|bytes| Fingerprint::Contents(digest(&bytes)))
}

fn header(path: &Path) -> Vec<u8> {
    let mut line = Vec::new();
    // A file that cannot be read has no header of ours.
    let _ = File::open(path)
        .and_then(|file| BufReader::new(file.take(4096)).read_until(b'\n', &mut line));
    line
}

/// The list for a folder that has none, as release 1.0 made them. A run's charts are those on its
/// page, and a file that is newer than both the page and the log has been edited.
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
    let sealed =
        |name: String| fingerprint_of(&folder.join(&name)).map(|fingerprint| (name, fingerprint));

    // A spreadsheet would have changed the end of the header.
    let header = header(&folder.join(kind.log()));
    let is_as_written = [",ending\n", ",finished\n", ",technique_counts\n"]
        .iter()
        .any(|end| header.ends_with(end.as_bytes()));
    let log = Fingerprint::Header(if is_as_written { digest(&header) } else { String::new() });
    names.into_iter().filter_map(sealed).chain([(kind.log().to_owned(), log)]).collect()
}
