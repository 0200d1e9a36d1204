//! Finding positions that have a wanted property, by hill climbing from random boards.
//!
//! They follow from the seed and the model, so programs with the same faults get the same ones.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use pentago_core::game::{Board, Cell, Color, Position, Stones};
use pentago_core::random::Random;
use pentago_core::threads::lock;

use super::model::Model;
use super::problem::Problem;

const STEPS_BEFORE_RESTART: usize = 1500;
/// After this many, a program's faults are taken to leave no such position.
const RESTARTS: usize = 60;
/// One step in this many may make things a little worse, which leads out of dead ends.
const WORSENING_ONE_IN: usize = 60;
/// A penalty that outweighs many small flaws, so that the climb removes it first.
pub const LARGE_PENALTY: usize = 1000;

pub type Problems = Arc<[Problem]>;
/// What tells one set of problems from another: its kind, and a number such as that of its line.
pub type SetName = (&'static str, usize);
pub type Recipe<'a> = &'a dyn Fn(Generator) -> Vec<Problem>;
/// The first program that needs a set makes it, and any other waits.
type Slot = Arc<OnceLock<Problems>>;

/// The sets that have been made so far, which all the programs of a class share.
pub struct ProblemCache {
    seed: u64,
    sets: Mutex<HashMap<(Model, SetName), Slot>>,
}

impl ProblemCache {
    pub fn new(seed: u64) -> ProblemCache {
        ProblemCache { seed, sets: Mutex::default() }
    }

    pub fn get(&self, model: Model, name: SetName, recipe: Recipe) -> Problems {
        let set = Arc::clone(lock(&self.sets).entry((model, name)).or_default());
        let stream =
            name.0.bytes().fold(name.1 as u32, |hash, byte| hash.rotate_left(5) ^ byte as u32);
        Arc::clone(set.get_or_init(|| recipe(Generator { model, seed: self.seed, stream }).into()))
    }
}

#[derive(Clone, Copy)]
pub struct Generator {
    pub model: Model,
    seed: u64,
    stream: u32,
}

impl Generator {
    /// The fewest empty cells that a problem of `plies` may have.
    pub fn empty_for(self, plies: u8) -> u8 {
        plies + u8::from(self.model.doubts.last_stone)
    }

    /// Problems with `empty` cells and no `flaws`, with white and black to move in turn. They end
    /// when no more can be found.
    pub fn problems<'a>(
        self,
        empty: u8,
        plies: u8,
        flaws: impl Fn(&Position) -> usize + 'a,
    ) -> Box<dyn Iterator<Item = Problem> + 'a> {
        let mut random = Random::new(self.seed, u64::from(self.stream) << 8 | u64::from(empty));
        let stones = Cell::COUNT - usize::from(empty);
        Box::new(Color::BOTH.into_iter().cycle().map_while(move |side| {
            let position = (0..RESTARTS).find_map(|_| climb(&mut random, stones, side, &flaws))?;
            Some(Problem::new(self.model, position, plies))
        }))
    }

    /// Positions in which nobody can make five, so that every line runs to the full board.
    pub fn drawn(self, empty: u8, count: usize) -> Vec<Problem> {
        let model = self.model.without_doubts();
        let flaws = |position: &Position| model.nearness_of_five(position, empty);
        self.problems(empty, empty, flaws).take(count).collect()
    }
}

/// Swaps the contents of two cells at a time.
fn climb(
    random: &mut Random,
    stones: usize,
    side: Color,
    flaws: &dyn Fn(&Position) -> usize,
) -> Option<Position> {
    let mut cells = Vec::from_iter(Cell::all());
    random.shuffle(&mut cells);
    let [mover, opponent] = [&cells[..stones / 2], &cells[stones / 2..stones]]
        .map(|cells| cells.iter().copied().collect());
    let (mut board, mut least) = (Board { mover, opponent }, usize::MAX);
    for _ in 0..STEPS_BEFORE_RESTART {
        let (a, b) = (cells[random.below(Cell::COUNT)], cells[random.below(Cell::COUNT)]);
        let swapped = |own: Stones| match (own.contains(a), own.contains(b)) {
            (true, false) => own.without(a).with(b),
            (false, true) => own.without(b).with(a),
            _ => own,
        };
        let next = Board { mover: swapped(board.mover), opponent: swapped(board.opponent) };
        if next == board {
            continue;
        }
        let position = Position::new(next, side);
        let now = if position.outcome().is_some() { usize::MAX } else { flaws(&position) };
        if now == 0 {
            return Some(position);
        } else if now <= least || (now == least + 1 && random.below(WORSENING_ONE_IN) == 0) {
            (board, least) = (next, now);
        }
    }
    None
}
