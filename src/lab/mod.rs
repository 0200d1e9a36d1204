//! What the commands share.

pub(crate) mod dialogue;
pub(crate) mod examiner;
pub(crate) mod findings;
pub(crate) mod hint;
pub(crate) mod keyboard;
pub(crate) mod measurements;
pub(crate) mod proof_file;
pub(crate) mod puzzle;
pub(crate) mod record;
pub(crate) mod record_files;
pub(crate) mod report;
pub(crate) mod review;
pub(crate) mod run;
pub(crate) mod tactics;
pub(crate) mod tournament;
pub(crate) mod trace;
pub(crate) mod view;
pub(crate) mod web;
