//! Game-tree searches. Start reading at [`minimax`] and [`alphabeta`].

mod action;
mod alphabeta;
mod batch;
mod config;
mod counters;
mod driver;
mod enhanced;
pub(crate) mod mcts;
mod minimax;
mod mtdf;
mod ordering;
mod parallel;
mod pvs;
mod selective;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use config::{Algorithm, Order, SearchConfig, Techniques, Unit};
pub use counters::Counters;
pub(crate) use counters::MAX_DEPTH;
pub(crate) use driver::{Task, TreeSearch};
pub(crate) use parallel::{SelectiveTask, search_selectively};
pub(crate) use selective::Selective;
pub(crate) use table::{MAX_TABLE_MIB, Replacement, TranspositionTable};
