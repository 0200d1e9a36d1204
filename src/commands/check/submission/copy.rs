//! The scratch copy in which a submission runs, so that what it writes spoils nothing.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pentago_core::memory::MIB;

use crate::files::cannot_write;
use crate::program::is_code;
use crate::run::note;

/// A file may lie in a folder as large as a home folder, so only this much is copied.
const MOST_ENTRIES: usize = 5000;
const MOST_BYTES: u64 = 256 * MIB as u64;
/// A folder with one of these holds a run, marks, installed packages or a build.
const FOREIGN_MARKS: [&str; 4] = ["run.json", "marks.csv", "pyvenv.cfg", "CACHEDIR.TAG"];

/// What systems and tools leave behind, such as `.git` and `__MACOSX`.
pub(super) fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || ["__MACOSX", "__pycache__", "node_modules"].contains(&&*name)
}

fn is_foreign(path: &Path) -> bool {
    FOREIGN_MARKS.iter().any(|mark| path.join(mark).exists())
}

/// What is in a folder, in order.
pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot open {}", folder.display()))?;
    let mut paths = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
    paths.sort();
    Ok(paths)
}

/// Copies `first`, and then the folder from the top down, with code before data. Returns the
/// files' paths within the folder. A link is followed only to a file of the same folder.
pub(super) fn copy_folder(
    folder: &Path,
    first: Option<&Path>,
    scratch: &Path,
) -> Result<Vec<PathBuf>> {
    let (mut copied, mut room, mut looked_at, mut is_whole) = (Vec::new(), MOST_BYTES, 0, true);
    let mut waiting = VecDeque::from_iter(first.map(|file| folder.join(file)));
    waiting.push_back(folder.to_owned());
    while let Some(path) = waiting.pop_front() {
        let within = path.strip_prefix(folder)?.to_owned();
        let target = scratch.join(&within);
        looked_at += 1;
        if looked_at > MOST_ENTRIES {
            is_whole = false;
            break;
        } else if path.is_dir() && !path.is_symlink() {
            fs::create_dir_all(&target).with_context(cannot_write(&target))?;
            let mut entries = entries(&path).unwrap_or_default();
            entries.retain(|entry| {
                !is_clutter(entry)
                    && !is_foreign(entry)
                    && first.is_none_or(|file| *entry != folder.join(file))
            });
            entries.sort_by_key(|entry| !is_code(entry));
            waiting.extend(entries);
        } else if fs::canonicalize(&path)
            .is_ok_and(|real| real.starts_with(folder) && real.is_file())
            && let Ok(mut file) = File::open(&path)
        {
            let Some(left) = room.checked_sub(file.metadata()?.len()) else {
                is_whole = false;
                continue;
            };
            // Unlike `fs::copy`, this leaves the copy of a read-only Output.txt writable.
            let written = File::create(&target).and_then(|mut copy| io::copy(&mut file, &mut copy));
            written.with_context(cannot_write(&target))?;
            room = left;
            copied.push(within);
        }
    }
    if !is_whole {
        note(&format!(
            "warning: {} has over {MOST_ENTRIES} files or {} MiB, so the program runs in a copy of only a part of it",
            folder.display(),
            MOST_BYTES / MIB as u64
        ));
    }
    Ok(copied)
}
