//! A game between people and engines, whatever shows it.

pub mod engines;
pub mod level;
pub mod narration;
pub mod referee;
pub mod session;
pub mod setup;
#[cfg(test)]
mod tests;
