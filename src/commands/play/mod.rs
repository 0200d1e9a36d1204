//! The interactive game: a [`session`] that knows no screen, and two front ends for it.

mod answers;
mod browser;
mod engines;
mod level;
mod options;
mod session;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod transcript;

pub(crate) use browser::{BrowserOptions, play as play_in_browser};
pub(crate) use level::Level;
pub(crate) use options::{Choice, Mode, PlayOptions, Seat};
pub(crate) use terminal::play;
