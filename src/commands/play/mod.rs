//! The interactive game.

mod command;
mod console;
mod keyboard;
mod level;
mod session;
mod setup;

pub(crate) use level::Level;
pub(crate) use session::play;
pub(crate) use setup::{Choice, Mode, PlayOptions, Seat};
