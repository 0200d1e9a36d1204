//! What `check` knows without a program to ask: the game as a faulty program plays it, positions
//! whose answers follow from the rules alone, and the sizes of full trees.

pub mod full_tree;
pub mod generator;
pub mod model;
pub mod problem;
pub mod turn;
