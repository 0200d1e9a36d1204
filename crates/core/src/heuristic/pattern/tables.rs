//! Patterns compiled to tables.
//!
//! The cells that patterns look at are gathered into *windows* of up to nine. A window's cells,
//! read as digits in base three, index a table of the points of every placement that lies within
//! it. So an evaluation costs one look-up for each window, however many patterns share it: all
//! patterns in lines need the same few windows, and all in blocks need four.

use std::cmp::Reverse;
use std::collections::HashSet;

use bytemuck::{Zeroable, cast, cast_mut};

use super::placement::{Placement, Placements};
use crate::game::{Block, Board, Cell, Pattern, Stones};
use crate::simd::Cpu;
use crate::simd::lines::PerLine;

const WINDOW_CELLS: u8 = 9;
/// Five cells count in the low byte and four in the high one, so that no sum carries between them.
const PLACE_VALUES: [u16; WINDOW_CELLS as usize] =
    [1, 3, 9, 27, 81, 1 << 8, 3 << 8, 9 << 8, 27 << 8];
const WINDOW_STATES: usize = 81 << 8;
/// About 40 MiB of tables.
const MOST_WINDOWS: usize = 512;
/// The indices of this many windows fill a vector register.
const LANES: usize = 16;
/// With room for any `u16` after the last table's start, no look-up needs its bounds checked.
const GROUP_ENTRIES: usize = (LANES - 1) * WINDOW_STATES + (1 << 16);

/// A `u16` for each window of a group, in the vector that the line kernel adds byte by byte.
type WindowIndices = PerLine;

pub(crate) struct PatternTables {
    groups: Vec<WindowGroup>,
    /// The placements that are too large for a window, or for which no window was left.
    unindexed: Placements,
    max_score: i64,
}

/// Up to [`LANES`] windows, whose indices are worked out together.
struct WindowGroup {
    /// What the mover's stones in each block add to each index. The opponent's add twice as much.
    digits: Box<[[WindowIndices; Pattern::COUNT]; 4]>,
    /// The windows' tables, one after another.
    points: Box<[i32; GROUP_ENTRIES]>,
}

impl PatternTables {
    pub fn new(placements: Placements) -> PatternTables {
        let windows = windows_for(&placements);
        let (mut sums, mut unindexed) = (vec![vec![0; WINDOW_STATES]; windows.len()], Vec::new());
        for (placement, points) in placements.0 {
            match windows.iter().position(|window| window.contains_all(placement.cells)) {
                Some(home) => matching_states(windows[home], placement)
                    .into_iter()
                    .for_each(|state| sums[home][usize::from(state)] += i64::from(points)),
                None => unindexed.push((placement, points)),
            }
        }
        let largest = |sums: &Vec<i64>| sums.iter().fold(0, |most, sum| sum.abs().max(most));
        let max_score = sums.iter().map(largest).sum::<i64>()
            + unindexed.iter().map(|&(_, points)| i64::from(points.abs())).sum::<i64>();
        let groups = windows.chunks(LANES).zip(sums.chunks(LANES));
        let groups = groups.map(|(windows, sums)| WindowGroup::new(windows, sums)).collect();
        PatternTables { groups, unindexed: Placements(unindexed), max_score }
    }

    /// No board is worth more than this, or less than its negative. The tables are valid only if it
    /// fits an `i32`.
    pub fn max_score(&self) -> i64 {
        self.max_score
    }

    /// The points for the side to move. The work is a real call, which keeps the searches' code
    /// small.
    #[inline(always)]
    pub fn score(&self, cpu: impl Cpu, board: Board) -> i32 {
        cpu.enter(
            #[inline(always)]
            move || {
                let mut total = self.unindexed.points(board);
                for group in &self.groups {
                    total += group.score(cpu, board);
                }
                total
            },
        )
    }
}

impl WindowGroup {
    fn new(windows: &[Stones], sums: &[Vec<i64>]) -> WindowGroup {
        let mut digits = Box::new([[WindowIndices::zeroed(); Pattern::COUNT]; 4]);
        for (lane, &window) in windows.iter().enumerate() {
            for (cell, place_value) in place_values(window) {
                for bits in (0..Pattern::COUNT).filter(|bits| bits >> cell.offset() & 1 == 1) {
                    let indices: &mut [u16; LANES] =
                        cast_mut(&mut digits[cell.block().index()][bits]);
                    indices[lane] += place_value;
                }
            }
        }
        let mut points = Vec::from_iter(sums.iter().flatten().map(|&sum| sum as i32));
        points.resize(GROUP_ENTRIES, 0);
        WindowGroup {
            digits,
            points: points.try_into().expect("it has just been given that length"),
        }
    }

    #[inline(always)]
    fn digits_of(&self, cpu: impl Cpu, stones: Stones) -> WindowIndices {
        let of = |block: Block| self.digits[block.index()][stones.pattern(block).index()];
        let [a, b, c, d] = Block::ALL;
        cpu.add(cpu.add(of(a), of(b)), cpu.add(of(c), of(d)))
    }

    #[inline(always)]
    fn score(&self, cpu: impl Cpu, board: Board) -> i32 {
        let (own, opposing) =
            (self.digits_of(cpu, board.mover), self.digits_of(cpu, board.opponent));
        let states: [u16; LANES] = cast(cpu.add(own, cpu.add(opposing, opposing)));
        let mut total = 0_i32;
        for (lane, &state) in states.iter().enumerate() {
            total = total.wrapping_add(self.points[lane * WINDOW_STATES + usize::from(state)]);
        }
        total
    }
}

/// A small set of windows that covers the placements. The sets of cells that overlap most are
/// joined first.
fn windows_for(placements: &Placements) -> Vec<Stones> {
    let mut seen = HashSet::new();
    let sets = placements.0.iter().map(|(placement, _)| placement.cells);
    let mut sets =
        Vec::from_iter(sets.filter(|&set| set.count() <= WINDOW_CELLS && seen.insert(set)));
    for new_cells in 0..WINDOW_CELLS {
        sets.sort_by_key(|set| Reverse(set.count()));
        let mut windows: Vec<Stones> = Vec::new();
        for set in sets {
            let has_room = |&window: &Stones| {
                (window | set).count() <= WINDOW_CELLS.min(window.count() + new_cells)
            };
            match windows.iter().position(has_room) {
                Some(home) => windows[home] = windows[home] | set,
                None if windows.len() < MOST_WINDOWS => windows.push(set),
                None => {}
            }
        }
        sets = windows;
    }
    sets
}

fn place_values(window: Stones) -> impl Iterator<Item = (Cell, u16)> {
    window.cells().zip(PLACE_VALUES)
}

/// The indices of a window at which a placement within it matches.
fn matching_states(window: Stones, placement: Placement) -> Vec<u16> {
    let Placement { cells, stones } = placement;
    let mut states = vec![0];
    for (cell, place_value) in place_values(window) {
        let digit =
            u16::from(stones.mover.contains(cell)) + 2 * u16::from(stones.opponent.contains(cell));
        let digits = if cells.contains(cell) { digit..=digit } else { 0..=2 };
        let with_digit = |digit| states.iter().map(move |state| state + digit * place_value);
        states = digits.flat_map(with_digit).collect();
    }
    states
}
