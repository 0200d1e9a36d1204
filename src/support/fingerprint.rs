//! Short names for contents, by which runs and files are told apart.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

pub(crate) fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

/// Reads a block at a time, as a program may come with a book or a model of any size.
pub(crate) fn digest_of_file(path: &Path) -> Result<String> {
    let read = || {
        let (mut file, mut hash) = (BufReader::new(File::open(path)?), Sha256::new());
        while let block @ [_, ..] = file.fill_buf()? {
            hash.update(block);
            let length = block.len();
            file.consume(length);
        }
        io::Result::Ok(digest(&hash.finalize()))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
