//! Exact values. Both solvers leave the twists out of the tree and carry all 256 turns of the
//! blocks in one bit mask, an idea from Geoffrey Irving's "Pentago is a first player win" (2014).

mod forward;
mod level;
mod pages;
mod proof_table;
mod prover;
mod shape;
mod solver;
mod sweep;
mod sweeper;
#[cfg(test)]
mod tests;
mod ways;

pub(crate) use prover::{Goal, Prover, Undecided};
pub(crate) use solver::{Solution, Solver, SolverConfig};
pub(crate) use sweeper::{SweepCost, Sweeper};
