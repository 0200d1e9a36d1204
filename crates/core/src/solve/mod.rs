//! The solvers, which find exact values. They leave the twists out of the tree: a node stands for
//! all 256 *rotations* of the four blocks, and all solvers but the tie prover hold a set of
//! rotations as one bit mask. That idea is from Geoffrey Irving's "Pentago is a first player win"
//! (2014).

mod deepening;
mod fives;
mod forward;
mod guided;
mod level;
mod one_question;
mod packing;
mod pages;
mod proof_table;
mod prover;
mod rotation;
mod shape;
mod solution;
mod solver;
mod strategy;
mod sweep;
mod sweep_cost;
#[cfg(test)]
mod sweep_tests;
mod sweeper;
mod tie;
mod value_bounds;
mod ways;

pub use prover::{Goal, Prover, Undecided};
pub use solution::Solution;
pub use solver::{Solver, SolverConfig};
pub use sweep_cost::SweepCost;
pub use sweeper::Sweeper;
