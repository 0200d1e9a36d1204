//! Monte Carlo tree search: it judges moves by the results of random games.
//!
//! [`round`] is the algorithm, UCT. Each of [`solver`], [`rave`], [`tactical`], [`prior`] and
//! [`forest`] adds one technique to it. [`guided`] asks a network in place of playing games.

mod forest;
mod guided;
mod playout;
mod prior;
mod rave;
mod round;
mod solver;
mod tactical;
mod tree;

pub(crate) use forest::{Playouts, mcts, most_bytes};
pub(crate) use guided::{GuidedConfig, guided_mcts};
pub use guided::{Prediction, Predictor};
pub(crate) use prior::Prior;
pub(crate) use round::MctsConfig;
