//! Checks of the search.

mod advice;
mod depth;
mod minimax;
mod pruning;
mod sets;
mod values;

pub(super) use advice::{heuristic, sooner_win};
pub(super) use depth::{far_enough, follows_depth, no_further};
pub(super) use minimax::{best_move, minimising};
pub(super) use pruning::pruning;
pub(super) use values::values;
