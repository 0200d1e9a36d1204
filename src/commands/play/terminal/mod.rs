//! The game at a terminal or through pipes.

pub(super) mod command;
pub(super) mod console;
mod keyboard;
