//! The interactive game, its transcript, saved games, replay and review.

mod command;
mod console;
mod judgement;
mod keyboard;
mod level;
mod move_list;
mod record;
mod replay;
mod review;
mod saved_game;
mod session;
mod setup;
mod transcript;
mod view;

pub(crate) use level::Level;
pub(crate) use replay::{ReplayOptions, replay};
pub(crate) use session::play;
pub(crate) use setup::{Choice, Mode, PlayOptions, Seat};
