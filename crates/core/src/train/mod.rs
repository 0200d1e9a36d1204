//! Fitting a heuristic to examples.

pub mod example;
pub mod linear;
pub mod practice;
pub mod trainer;
