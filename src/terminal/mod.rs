//! Talking to a person in a terminal.

pub(crate) mod dialogue;
pub(crate) mod keyboard;
pub(crate) mod view;
