//! The engine and the solver as another crate sees them: with this machine's files and programs, and
//! with only the methods that are promised to stay.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::ensure;
use pentago_core::engine::{self, Analysis, Request};
use pentago_core::error::Error;
use pentago_core::game::{Move, Position, Verdict};
use pentago_core::heuristic::Heuristic;
use pentago_core::limits::{Limits, Stop};
use pentago_core::search::MAX_DEPTH;
use pentago_core::solve::{self, SolverConfig};
use pentago_core::threads::MAX_THREADS;

use crate::engines;

/// An engine as `ALGORITHM[:key=value,…]` gives it, in every command and experiment file.
///
/// ```
/// let spec: pentago::EngineSpec = "alphabeta:depth=4,hash=16,name=mine".parse()?;
/// assert_eq!(spec.name(), "mine");
/// assert!("alphabeta:dept=4".parse::<pentago::EngineSpec>().is_err());
/// # Ok::<(), pentago::Error>(())
/// ```
#[derive(Clone)]
pub struct EngineSpec(pub(crate) engine::EngineSpec);

impl EngineSpec {
    /// The engine's name in results: `name=`, or else its spec.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// The same tree search with a heuristic written in Rust, under a new name.
    pub fn with_heuristic(
        self,
        name: &str,
        heuristic: impl Heuristic + 'static,
    ) -> Result<EngineSpec, Error> {
        self.0.with_heuristic(name, heuristic).map(EngineSpec)
    }
}

impl FromStr for EngineSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<EngineSpec, Error> {
        engines::parse(text).map(EngineSpec).map_err(Error)
    }
}

impl fmt::Display for EngineSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for EngineSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A running engine. It keeps its tables from one search to the next.
///
/// ```
/// use pentago::{Color, Engine, Position, Value};
///
/// let mut engine = Engine::new(&"alphabeta:depth=2".parse()?)?;
/// let found = engine.search(&Position::start(Color::White))?;
/// assert_eq!(found.best_move.to_string(), "1/5 1L");
/// assert_eq!((found.value, found.counters.nodes_visited), (Value::Estimate(-2), 6297));
/// # Ok::<(), pentago::Error>(())
/// ```
pub struct Engine(engine::Engine);

impl Engine {
    /// Sets up the engine's tables, or starts its program.
    pub fn new(spec: &EngineSpec) -> Result<Engine, Error> {
        engine::Engine::new(&spec.0).map(Engine)
    }

    /// Empties the tables, and sets the seed of an engine that uses chance.
    pub fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    /// Searches within the engine's own limits. It is an error if the game is over.
    pub fn search(&mut self, position: &Position) -> Result<Analysis, Error> {
        self.0.search(position)
    }

    /// Searches with these limits in place of the engine's own of the same kind. After a stop, it
    /// gives the best move that it has.
    ///
    /// ```
    /// use pentago::{Color, Engine, Limits, Position, Stop};
    ///
    /// let (mut engine, start) = (Engine::new(&"pvs".parse()?)?, Position::start(Color::White));
    /// let stop = Stop::default();
    /// let two_plies = Limits { depth: Some(2), ..Limits::default() };
    /// assert_eq!(engine.search_within(&start, two_plies, &stop)?.depth, 2);
    ///
    /// let remote = stop.clone();
    /// std::thread::spawn(move || remote.request());
    /// let endless = Limits { depth: Some(36), ..Limits::default() };
    /// assert!(engine.search_within(&start, endless, &stop)?.depth < 36);
    /// # Ok::<(), pentago::Error>(())
    /// ```
    pub fn search_within(
        &mut self,
        position: &Position,
        limits: Limits,
        stop: &Stop,
    ) -> Result<Analysis, Error> {
        let mut search = || {
            let spec = self.0.spec();
            if let Some(depth) = limits.depth {
                ensure!(spec.takes_depth(), "{} takes no depth", spec.name());
                ensure!((1..=MAX_DEPTH).contains(&depth), "a depth is from 1 to {MAX_DEPTH}");
            }
            let limits = spec.limits_with(limits);
            self.0.run(Request { position, limits, stop, excluded: &[] })
        };
        search().map_err(Error)
    }
}

/// Finds the result of perfect play, as `pentago solve` does. It may take 2,000 MiB.
///
/// ```
/// use pentago::{Position, Solver, Stop, Verdict};
///
/// let position: Position = ".w..../.w..../....../...wb./..w.../b..bb. b".parse()?;
/// let solution = Solver::new(1, None)?.solve(&position, &Stop::default())?;
/// assert_eq!(solution.verdict, Some(Verdict::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver(solve::Solver);

/// What a [`Solver`] proved, for the side to move. `None` is what it could not prove in its time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result of perfect play.
    pub verdict: Option<Verdict>,
    /// A move that keeps the verdict, or without one a move that is proved not to lose.
    pub best_move: Option<Move>,
    /// Every legal move, with the result of perfect play after it.
    pub moves: Vec<(Move, Option<Verdict>)>,
}

impl Solver {
    /// `time` is for each position. Without it, one that has 16 stones or more is solved however
    /// long that takes, and an earlier one gets ten seconds.
    pub fn new(threads: usize, time: Option<Duration>) -> Result<Solver, Error> {
        let new = || {
            ensure!((1..=MAX_THREADS).contains(&threads), "threads are from 1 to {MAX_THREADS}");
            engines::set_up();
            solve::Solver::new(SolverConfig { time, ..SolverConfig::on_threads(threads) })
        };
        new().map(Solver).map_err(Error)
    }

    /// Solves the position, and of its moves only those that it needs. It is an error if the game is
    /// over, or after a stop.
    pub fn solve(&mut self, position: &Position, stop: &Stop) -> Result<Solution, Error> {
        self.run(position, false, stop).map_err(Error)
    }

    /// As [`Solver::solve`], and every move too.
    pub fn solve_moves(&mut self, position: &Position, stop: &Stop) -> Result<Solution, Error> {
        self.run(position, true, stop).map_err(Error)
    }

    fn run(
        &mut self,
        position: &Position,
        all_moves: bool,
        stop: &Stop,
    ) -> anyhow::Result<Solution> {
        ensure!(position.outcome().is_none(), "the game is over in {position}");
        let solve::Solution { verdict, best_move, moves, .. } =
            self.0.solve(position, all_moves, stop, &|_| ())?;
        Ok(Solution { verdict, best_move, moves })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;

    /// Arbitrary values that depend on the whole position. It counts its calls.
    struct Scramble {
        is_batched: bool,
        calls: Arc<AtomicU64>,
    }

    impl Heuristic for Scramble {
        fn evaluate(&self, position: &Position) -> i32 {
            self.evaluate_batch(&[*position])[0]
        }

        fn is_batched(&self) -> bool {
            self.is_batched
        }

        fn evaluate_batch(&self, positions: &[Position]) -> Vec<i32> {
            self.calls.fetch_add(1, Relaxed);
            let value = |position: &Position| {
                (position.board().key() % 101) as i32 - 7 * position.side_to_move() as i32
            };
            positions.iter().map(value).collect()
        }
    }

    #[test]
    fn batches_change_the_calls_and_not_the_search() {
        let position = "wb..bb/..b.ww/bwwwwb/b.wbbw/b.w.bw/.w.bw. b".parse().unwrap();
        for spec in ["minimax:depth=2", "alphabeta:depth=4,unit=step", "pvs:depth=3,hash=1,undo=on"]
        {
            let [(alone, many_calls), (batched, few_calls)] = [false, true].map(|is_batched| {
                let calls = Arc::new(AtomicU64::new(0));
                let heuristic = Scramble { is_batched, calls: Arc::clone(&calls) };
                let spec = spec.parse::<EngineSpec>().unwrap().with_heuristic("x", heuristic);
                let found = Engine::new(&spec.unwrap()).unwrap().search(&position).unwrap();
                ((found.value, found.line, found.counters), calls.load(Relaxed))
            });
            assert_eq!(alone, batched, "{spec}");
            assert!(2 * few_calls < many_calls, "{spec}: {few_calls} of {many_calls}");
        }
    }
}
