//! Exact values. The solvers leave the twists out of the tree, and all but the tie prover carry the
//! 256 turns of the blocks in one bit mask.
//! That idea is from Geoffrey Irving's "Pentago is a first player win" (2014).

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
#[cfg(test)]
mod tests;
mod tie;
mod value_bounds;
mod ways;

pub(crate) use prover::{Goal, Prover, Undecided};
pub(crate) use solution::Solution;
pub(crate) use solver::{Solver, SolverConfig};
pub(crate) use sweep_cost::SweepCost;
pub(crate) use sweeper::Sweeper;
