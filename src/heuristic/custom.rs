use crate::game::{Position, Score};

/// A heuristic written in Rust. Give it to [`EngineSpec::with_heuristic`](crate::EngineSpec::with_heuristic).
///
/// ```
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
    /// With `unit=step`, the side to move may have placed its stone already.
    fn evaluate(&self, position: &Position) -> i32;

    /// Whether all eight rotations and reflections of a position have the same value. Only then
    /// may a search treat them as one.
    fn is_symmetric(&self) -> bool {
        false
    }
}

pub(super) fn evaluate(heuristic: &dyn Heuristic, position: &Position) -> Score {
    Score::new(heuristic.evaluate(position).clamp(-Score::HEURISTIC_LIMIT, Score::HEURISTIC_LIMIT))
}
