//! What any program needs. Nothing here knows Pentago.

pub(crate) mod bits;
pub(crate) mod error;
pub(crate) mod files;
pub(crate) mod fingerprint;
pub(crate) mod input;
pub(crate) mod limits;
pub(crate) mod machine;
pub(crate) mod matrix;
pub(crate) mod memory;
pub(crate) mod random;
pub(crate) mod selection;
pub(crate) mod shell;
pub(crate) mod signals;
pub(crate) mod spelling;
pub(crate) mod threads;
pub(crate) mod words;
