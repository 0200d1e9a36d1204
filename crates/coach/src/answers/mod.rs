//! The answers to the page's questions: bytes in, JSON out.
//!
//! The page knows no rules. It sends [`calls`] and draws the frames that come back. No call
//! searches: the caller runs the searches of the [`live_game`] and answers the [`questions`] where
//! it sees fit, and the page asks again until they are done. The program's server does that on
//! threads, and the static site in a `worker` for each, which the program leaves out.

mod analysis;
#[cfg(any(test, target_family = "wasm"))]
mod benchmark;
pub mod calls;
mod frames;
pub mod live_game;
pub mod opponents;
mod puzzles;
pub mod questions;
mod review;
#[cfg(any(test, target_family = "wasm"))]
mod stored_game;
#[cfg(test)]
mod tests;
pub mod tracing;
pub mod upload;
#[cfg(any(test, target_family = "wasm"))]
pub mod worker;
