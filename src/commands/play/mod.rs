//! The interactive game, and two front ends for it: the [`terminal`] and the [`browser`].
//!
//! [`session`], [`setup`], [`level`], [`engines`] and [`answers`] know no file, thread or screen.

mod answers;
mod browser;
mod engines;
mod level;
mod options;
mod session;
mod setup;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod transcript;

pub(crate) use browser::{BrowserOptions, play as play_in_browser};
pub(crate) use level::Level;
pub(crate) use options::{Choice, Mode, PlayOptions, Seat};
pub(crate) use terminal::play;
