//! Checks of the search, for a program that knows the rules.

mod depth;
mod minimax;
mod sets;
mod values;

pub(super) use depth::{far_enough, no_further};
pub(super) use minimax::{minimising, pruning, sooner_win};
pub(super) use values::values;
