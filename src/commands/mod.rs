//! One module for each command, under the name that is typed. None imports another.

pub(crate) mod analyze;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod engine;
mod findings;
pub(crate) mod keys;
pub(crate) mod measure;
pub(crate) mod merge;
pub(crate) mod perft;
pub(crate) mod play;
pub(crate) mod puzzle;
pub(crate) mod replay;
pub(crate) mod report;
pub(crate) mod selfplay;
pub(crate) mod solve;
pub(crate) mod starter;
pub(crate) mod suite;
pub(crate) mod trace;
pub(crate) mod tune;
pub(crate) mod verify;
