//! Finding positions that have a wanted property, by hill climbing from random boards.
//!
//! The seeds are fixed, so every program gets the same questions.

use pentago_core::game::{Block, Board, Cell, Color, Direction, Position, Stones, Twist};
use pentago_core::random::Random;

const STEPS_BEFORE_RESTART: usize = 3000;
/// One step in this many may make things a little worse, which leads out of dead ends.
const WORSENING_ONE_IN: usize = 60;
/// A penalty that outweighs many small flaws, so that the climb removes it first.
pub(super) const LARGE_PENALTY: usize = 1000;

/// Unfinished positions with `empty` cells and no `flaws`, with white and black to move in turn.
pub(super) fn generate(
    seed: usize,
    empty: u8,
    flaws: impl Fn(&Position) -> usize,
) -> impl Iterator<Item = Position> {
    let mut random = Random::new(seed as u64, empty.into());
    let stones = Cell::COUNT - usize::from(empty);
    Color::BOTH.into_iter().cycle().map(move |side| {
        loop {
            if let Some(position) = climb(&mut random, stones, side, &flaws) {
                return position;
            }
        }
    })
}

/// As [`generate`], for a property that a position either has or lacks.
pub(super) fn generate_where(
    seed: usize,
    empty: u8,
    is_wanted: impl Fn(&Position) -> bool,
) -> impl Iterator<Item = Position> {
    generate(seed, empty, move |position| usize::from(!is_wanted(position)))
}

/// Swaps the contents of two cells at a time.
fn climb(
    random: &mut Random,
    stones: usize,
    side: Color,
    flaws: impl Fn(&Position) -> usize,
) -> Option<Position> {
    let mut cells = Vec::from_iter(Cell::all());
    random.shuffle(&mut cells);
    let mut least = usize::MAX;
    for _ in 0..STEPS_BEFORE_RESTART {
        let (a, b) = (random.below(Cell::COUNT), random.below(Cell::COUNT));
        cells.swap(a, b);
        let [mover, opponent] = [&cells[..stones / 2], &cells[stones / 2..stones]]
            .map(|cells| cells.iter().copied().collect());
        let position = Position::new(Board { mover, opponent }, side);
        match if position.outcome().is_some() { usize::MAX } else { flaws(&position) } {
            0 => return Some(position),
            now if now <= least || (now == least + 1 && random.below(WORSENING_ONE_IN) == 0) => {
                least = now
            }
            _ => cells.swap(a, b),
        }
    }
    None
}

/// The fives that appear if `block` is turned or mirrored in any way. Where there are none, a
/// program whose twists are wrong still answers as if they were right.
pub(super) fn fives_after_any_twist(stones: Stones, block: Block) -> usize {
    let mirror = |cell: Cell| match cell.block() == block {
        true => Cell::in_block(block, cell.offset() / 3 * 3 + 2 - cell.offset() % 3),
        false => cell,
    };
    let twist = Twist::new(block, Direction::Left);
    let turns =
        |start| std::iter::successors(Some(start), |s: &Stones| Some(s.twisted(twist))).take(4);
    let images = [stones, stones.cells().map(mirror).collect()].into_iter().flat_map(turns);
    images.filter(|image| image.has_five()).count()
}
