//! Heuristics that are written in another crate.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::error::Error;
use crate::game::{Position, Score};
use crate::spec_text::check_word;
use crate::threads::lock;

static REGISTERED: Mutex<BTreeMap<&str, Arc<dyn Heuristic>>> = Mutex::new(BTreeMap::new());

/// A heuristic written in Rust. Name it with [`register_heuristic`], or give it to
/// [`EngineSpec::with_heuristic`](crate::EngineSpec::with_heuristic).
///
/// ```
/// # use pentago_core as pentago;
/// use pentago::{Block, Cell, Engine, EngineSpec, Heuristic, Position};
///
/// /// Counts the centres of the blocks, which no twist moves.
/// struct Centres;
///
/// impl Heuristic for Centres {
///     fn evaluate(&self, position: &Position) -> i32 {
///         let centres = Block::ALL.into_iter().filter_map(|block| Cell::new(block, 5));
///         let owners = centres.filter_map(|cell| position.stone(cell));
///         owners.map(|owner| if owner == position.side_to_move() { 1 } else { -1 }).sum()
///     }
/// }
///
/// let spec = "alphabeta:depth=1".parse::<EngineSpec>()?.with_heuristic("centres", Centres)?;
/// let found = Engine::new(&spec)?.search(&Position::start(pentago::Color::White))?;
/// assert_eq!(found.best_move.cell.to_string(), "1/5");
/// # Ok::<(), pentago::Error>(())
/// ```
pub trait Heuristic: Send + Sync {
    /// What an unfinished position is worth to the side to move: above zero is good, and a tie is
    /// zero. The same position must always get the same value. Values beyond ±1,000,000 are
    /// clamped, so that none is taken for a win.
    ///
    /// With `unit=step`, the side to move may have placed its stone already. Below a pass of
    /// `null_move=on`, the two colours are swapped.
    fn evaluate(&self, position: &Position) -> i32;

    /// Whether all eight rotations and reflections of a position have the same value. Only then
    /// may a search treat them as one.
    fn is_symmetric(&self) -> bool {
        false
    }

    /// Whether a search should call [`Heuristic::evaluate_batch`] on all the children of a node,
    /// even if a cutoff then spares it some. That pays where a call is costly, as for a network.
    fn is_batched(&self) -> bool {
        false
    }

    /// The value of each of these positions, as [`Heuristic::evaluate`] gives it.
    fn evaluate_batch(&self, positions: &[Position]) -> Vec<i32> {
        positions.iter().map(|position| self.evaluate(position)).collect()
    }
}

/// Makes `heuristic=NAME` mean this one in every spec that this process reads from now on. The
/// name is a word in lower case, and one that is already known is taken over.
pub fn register_heuristic(
    name: &'static str,
    heuristic: impl Heuristic + 'static,
) -> Result<(), Error> {
    check_word(name).map_err(Error)?;
    lock(&REGISTERED).insert(name, Arc::new(heuristic));
    Ok(())
}

pub(super) fn registered() -> BTreeMap<&'static str, Arc<dyn Heuristic>> {
    lock(&REGISTERED).clone()
}

pub(super) fn score(value: i32) -> Score {
    Score::new(value.clamp(-Score::HEURISTIC_LIMIT, Score::HEURISTIC_LIMIT))
}
