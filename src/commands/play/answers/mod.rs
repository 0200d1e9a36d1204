//! The answers to the page's questions.

mod analysis;
pub(crate) mod calls;
mod frames;
pub(crate) mod live_game;
pub(crate) mod opponents;
mod puzzles;
pub(crate) mod questions;
pub(crate) mod tracing;
pub(crate) mod upload;
