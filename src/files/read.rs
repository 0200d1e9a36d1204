//! Opens files for reading, within limits.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use pentago_core::memory::MIB;
use pentago_core::text::{Files, Lines};

use super::bundled;

/// For a file that is read whole. Logs of results are read line by line and may be any size.
const FILE_LIMIT: usize = 256 * MIB;
/// For a text whose lines are all kept, which takes many times its size.
const TEXT_LIMIT: usize = 16 * MIB;

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if let Some(bytes) = bundled::contents(path) {
        return Ok(Box::new(bytes));
    }
    ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

/// A whole file, as it is.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, FILE_LIMIT)
}

fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let too_large =
        || anyhow!("{} is larger than the limit of {} MiB", path.display(), limit / MIB);
    if path.metadata().is_ok_and(|metadata| metadata.len() > limit as u64) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let mut limited = open(path)?.take(limit as u64 + 1);
    limited.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
}

/// For a file whose lines will all be kept in memory.
pub(crate) fn read_lines(path: &Path) -> Result<Lines> {
    Lines::new(path.display(), Cursor::new(read_at_most(path, TEXT_LIMIT)?))
}

/// For a file of any size.
pub(crate) fn stream_lines(path: &Path) -> Result<Lines> {
    Lines::new(path.display(), open(path)?)
}

/// The files on the disk, with paths that start from a folder or else from the current one.
pub(crate) struct Disk<'a>(pub Option<&'a Path>);

impl Disk<'_> {
    fn path(&self, path: &str) -> PathBuf {
        self.0.map_or_else(|| path.into(), |folder| folder.join(path))
    }
}

impl Files for Disk<'_> {
    fn exists(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    fn read(&self, path: &str) -> Result<(String, Vec<u8>)> {
        let path = self.path(path);
        Ok((path.display().to_string(), read_at_most(&path, TEXT_LIMIT)?))
    }
}
