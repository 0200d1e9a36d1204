//! Short names for contents, by which runs and files are told apart.

use sha2::{Digest, Sha256};

pub fn digest(bytes: &[u8]) -> String {
    shortened(&Sha256::digest(bytes))
}

/// The first eight bytes of a hash, in hexadecimal.
pub fn shortened(hash: &[u8]) -> String {
    hash.iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}
