//! Positions with a forced win or a single defence, proved by the solver.

mod attempt;
mod generator;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use attempt::{Attempt, Ruling};
pub(crate) use task::{Grade, Puzzle, Theme};
