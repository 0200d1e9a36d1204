//! Monte Carlo tree search: it judges moves by the results of random games.
//!
//! [`round`] is the algorithm, UCT. Each of [`solver`], [`rave`], [`tactical`], [`prior`] and
//! [`forest`] adds one technique to it.

mod forest;
mod playout;
mod prior;
mod rave;
mod round;
mod solver;
mod tactical;
mod tree;

pub(crate) use forest::{mcts, most_bytes};
pub(crate) use prior::Prior;
pub(crate) use round::MctsConfig;
