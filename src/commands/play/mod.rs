//! The interactive game, and two front ends for it: the [`terminal`] and the [`browser`].

mod browser;
mod console;
mod options;
mod terminal;
mod text;
mod transcript;

pub(crate) use browser::{BrowserOptions, play as play_in_browser};
pub(crate) use options::{Choice, Mode, PlayOptions, Seat};
pub(crate) use terminal::play;
