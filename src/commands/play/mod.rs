//! The interactive game.

mod level;
mod session;
mod setup;
mod terminal;

pub(crate) use level::Level;
pub(crate) use session::play;
pub(crate) use setup::{Choice, Mode, PlayOptions, Seat};
