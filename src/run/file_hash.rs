//! The hash of a file that is being added to.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use pentago_core::fingerprint::{digest, shortened};
use pentago_core::threads::lock;
use sha2::{Digest, Sha256};

/// Clones share their state, so a log can add to the hash that its folder will record.
#[derive(Clone, Default)]
pub(super) struct FileHash(Arc<Mutex<Sha256>>);

impl FileHash {
    pub fn of_file(path: &Path) -> io::Result<FileHash> {
        let mut hash = FileHash::default();
        io::copy(&mut File::open(path)?, &mut hash).map(|_| hash)
    }

    pub fn add(&self, bytes: &[u8]) {
        lock(&self.0).update(bytes);
    }

    /// The same as [`digest`] gives for the bytes so far.
    pub fn digest(&self) -> String {
        shortened(&self.hash())
    }

    fn hash(&self) -> [u8; 32] {
        lock(&self.0).clone().finalize().into()
    }
}

impl Write for FileHash {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Reads a block at a time, as a program may come with a book or a model of any size.
pub(super) fn digest_of_file(path: &Path) -> Result<String> {
    let hash =
        FileHash::of_file(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(digest(&hash.hash()))
}
