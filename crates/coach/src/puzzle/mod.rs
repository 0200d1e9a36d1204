//! Positions with a forced win or a single defence, proved by the solver.

mod attempt;
mod generator;
mod task;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, MoveResult};
pub use task::{Grade, Puzzle, Theme};
