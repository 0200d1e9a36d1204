//! The interactive game, and two front ends for it: the [`terminal`] and the [`browser`].

mod args;
mod browser;
mod console;
mod options;
mod terminal;
mod text;
mod transcript;

pub(crate) use args::{PlayArgs, run};
