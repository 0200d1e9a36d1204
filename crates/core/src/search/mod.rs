//! Game-tree searches. Start reading in `algorithm/`, at minimax, alpha-beta and principal-variation search.
//!
//! An algorithm walks a `Tree`. What it finds there besides the rules is up to the
//! techniques, and the driver runs it from the root.

mod action;
mod algorithm;
mod busy;
mod config;
mod context;
mod counters;
mod driver;
mod enhanced;
mod fastest;
mod fixed_order;
mod lookahead;
pub(crate) mod mcts;
mod move_list;
mod observer;
mod perft;
mod picker;
mod plain;
mod pns;
mod pv;
mod rated_moves;
mod rules;
mod settings;
mod table;
mod task;
mod technique;
mod tree;
mod tree_search;
mod visit;

pub use action::{Action, Window};
pub(crate) use algorithm::SELECTIVE;
pub use algorithm::{ALGORITHMS, Algorithm};
pub use config::SearchConfig;
pub use counters::Counters;
pub use counters::MAX_DEPTH;
pub use lookahead::play;
pub use mcts::{Prediction, Predictor};
pub use observer::{NodeEntry, NodeExit, Observer, Reason};
pub use perft::{divide, perft};
pub(crate) use pns::{PnsTask, pns};
pub(crate) use rated_moves::best_moves;
pub use rules::Unit;
pub use table::MAX_TABLE_MIB;
pub use task::{SearchResult, SearchTask};
pub use technique::{Exactness, techniques};
pub use tree_search::TreeSearch;
