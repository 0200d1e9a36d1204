//! The backward sweep: every position below the root, level by level from the full board.
//!
//! Twists are carried in the 256 turns, so the root's empty cells stay put and a position is just
//! the cells that each side has added. They are split into an *outer* and an *inner* half. The
//! positions that share their outer stones form a *tile*, in the order of a [`Shape`]. A move on
//! an outer cell leads to the same place in another tile, and one on an inner cell stays within
//! one small tile, so memory is read in streams or from the cache.
//!
//! Each ply flips the parity of the total turn, so only half of the 256 bits are needed for one
//! question. The other half holds a second copy, shifted by a turn of block 4. After a twist, the
//! even bits say whether the side that just moved wins, and the odd bits whether it avoids losing.

use std::ops::Range;
use std::sync::Mutex;

use super::shape::{Shape, Shapes, binomial};
use super::ways::{BY_PARITY, Turns, Ways, turn_after};
use crate::game::{Cell, Move, Position, Stones};
use crate::limits::Budget;
use crate::score::Verdict;
use crate::simd::Cpu;
use crate::simd::turns::Wide;

/// With more empty cells, a tile's indices would not fit 16 bits. It would take 70 GB.
pub(super) const MOST_EMPTY_CELLS: usize = 22;
/// A smaller level is done before threads could start.
const LEAST_SHARED_LEVEL: usize = 20_000;

/// The stones that the root's mover and its opponent have added after `level` plies.
fn added(level: usize) -> [usize; 2] {
    [level.div_ceil(2), level / 2]
}

pub(super) fn level_size(empty: usize, level: usize) -> usize {
    binomial(empty, level) * binomial(level, level / 2)
}

/// Two neighbouring levels are in memory at a time, one at each end of the workspace.
pub(super) fn workspace_size(empty: usize) -> usize {
    (0..=empty)
        .map(|level| level_size(empty, level) + level_size(empty, level + 1))
        .max()
        .unwrap_or(0)
}

pub(super) struct Sweep<'a, C> {
    cpu: C,
    position: &'a Position,
    inner: Vec<Cell>,
    outer: Vec<Cell>,
    shapes: &'static Shapes,
    /// For each side, the ways free of the other's stones at the root.
    open: [Ways<C>; 2],
    /// For each subset of the inner or outer cells, the ways that need a cell left out of it.
    lacking_inner: Vec<Ways<C>>,
    lacking_outer: Vec<Ways<C>>,
    /// Each subset of the outer cells as a number in base three.
    ternary: Vec<usize>,
}

/// The positions that share their outer stones.
#[derive(Clone, Copy)]
struct Tile {
    /// Each side's outer cells, as a subset.
    outer: [usize; 2],
    /// Each side's number of inner stones.
    inner: [usize; 2],
}

/// Where the tiles of one level lie.
#[derive(Default)]
struct Level {
    plies: usize,
    tiles: Vec<Tile>,
    /// The tiles that share the outer stones of the side that waits, and so share their children.
    groups: Vec<(Range<usize>, usize)>,
    /// The start of each tile, by [`Sweep::tile_number`].
    starts: Vec<usize>,
}

impl Level {
    /// The side that has just moved: 0 for the root's mover.
    fn last(&self) -> usize {
        (self.plies + 1) % 2
    }
}

/// The turns in which one side has five, for each set of cells that it can hold on a level.
#[derive(Default)]
struct Fives {
    /// By outer subset: where its entries start, one for each inner subset of the right size.
    starts: Vec<usize>,
    after_twist: Vec<Wide>,
    before_twist: Vec<Wide>,
}

/// What a level is computed from.
struct Sources<'a> {
    level: &'a Level,
    below: &'a Level,
    values_below: &'a [Wide],
    fives: &'a [Fives; 2],
}

impl<'a, C: Cpu> Sweep<'a, C> {
    #[inline(always)]
    pub fn new(cpu: C, position: &'a Position) -> Self {
        let board = position.board();
        let through = Ways::through_each_cell(cpu);
        let mut inner: Vec<Cell> = board.empty().cells().collect();
        let outer = inner.split_off(inner.len().div_ceil(2));
        let lacking = |cells: &[Cell]| {
            let mut ways = vec![Ways::none(cpu); 1 << cells.len()];
            for subset in (0..ways.len() - 1).rev() {
                let left_out = subset.trailing_ones() as usize;
                ways[subset] = ways[subset | 1 << left_out] | through[cells[left_out].index()];
            }
            ways
        };
        let all = Ways::touching(cpu, Stones::ALL, &through);
        let mut ternary = vec![0; 1 << outer.len()];
        (1..ternary.len())
            .for_each(|subset| ternary[subset] = 3 * ternary[subset / 2] + subset % 2);
        Sweep {
            cpu,
            position,
            shapes: Shapes::of(inner.len()),
            open: [
                all - Ways::touching(cpu, board.opponent, &through),
                all - Ways::touching(cpu, board.mover, &through),
            ],
            lacking_inner: lacking(&inner),
            lacking_outer: lacking(&outer),
            ternary,
            inner,
            outer,
        }
    }

    pub fn run(
        &self,
        workspace: &mut [Wide],
        threads: usize,
        budget: &Budget,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Option<Vec<(Move, Verdict)>> {
        let empty = self.inner.len() + self.outer.len();
        let (mut below, mut fives) = (Level::default(), <[Fives; 2]>::default());
        for plies in (1..=empty).rev() {
            let level = self.level(plies);
            for (side, fives) in fives.iter_mut().enumerate() {
                self.cpu.enter(
                    #[inline(always)]
                    || self.find_fives(&level, side, fives),
                );
            }
            let (size, size_below) = (level_size(empty, plies), level_size(empty, plies + 1));
            let (mut values, values_below) = if plies % 2 == 1 {
                let (front, back) = workspace.split_at_mut(workspace.len() - size_below);
                (&mut front[..size], &*back)
            } else {
                let (front, back) = workspace.split_at_mut(workspace.len() - size);
                (back, &front[..size_below])
            };
            let sources = Sources { level: &level, below: &below, values_below, fives: &fives };
            let groups = Mutex::new(level.groups.iter().map_while(|(tiles, size)| {
                Some((&level.tiles[tiles.clone()], values.split_off_mut(..*size)?))
            }));
            let work = |_: &mut ()| {
                while let Some((tiles, mut values)) =
                    groups.lock().ok().and_then(|mut groups| groups.next())
                {
                    if budget.is_out_of_time() {
                        return;
                    }
                    let size = values.len();
                    for tile in tiles {
                        let (own, rest) = values.split_at_mut(self.shape(tile).size());
                        self.cpu.enter(
                            #[inline(always)]
                            || self.fill(tile, &sources, own),
                        );
                        values = rest;
                    }
                    progress(size as u64);
                }
            };
            crate::threads::each(
                &mut vec![(); if size < LEAST_SHARED_LEVEL { 1 } else { threads }],
                work,
            );
            if budget.is_out_of_time() {
                return None;
            }
            below = level;
        }
        Some(self.move_values(&below, workspace))
    }

    fn shape(&self, tile: &Tile) -> &'static Shape {
        self.shapes.get(tile.inner)
    }

    #[inline(always)]
    fn tile_number(&self, outer: [usize; 2]) -> usize {
        self.ternary[outer[0]] + 2 * self.ternary[outer[1]]
    }

    fn level(&self, plies: usize) -> Level {
        let starts = vec![0; 3_usize.pow(self.outer.len() as u32)];
        let mut level = Level { plies, starts, ..Level::default() };
        let (last, all) = (level.last(), self.ternary.len() - 1);
        let left_for_inner =
            |side: usize, outer: usize| added(plies)[side].checked_sub(outer.count_ones() as usize);
        let mut size = 0;
        for waiting in (0..=all).filter(|&waiting| left_for_inner(last, waiting).is_some()) {
            let (first_tile, group_start) = (level.tiles.len(), size);
            let free = all & !waiting;
            let next_subset =
                |&subset: &usize| (subset != free).then(|| subset.wrapping_sub(free) & free);
            for moving in std::iter::successors(Some(0), next_subset) {
                let outer = if last == 0 { [waiting, moving] } else { [moving, waiting] };
                if let (Some(a), Some(b)) =
                    (left_for_inner(0, outer[0]), left_for_inner(1, outer[1]))
                    && a + b <= self.inner.len()
                {
                    let tile = Tile { outer, inner: [a, b] };
                    level.starts[self.tile_number(outer)] = size;
                    size += self.shape(&tile).size();
                    level.tiles.push(tile);
                }
            }
            level.groups.push((first_tile..level.tiles.len(), size - group_start));
        }
        level
    }

    #[inline(always)]
    fn find_fives(&self, level: &Level, side: usize, fives: &mut Fives) {
        let both_copies = |turns: Turns<C>| (turns | turns.shifted(1)).wide;
        let parity = self.cpu.bits(BY_PARITY[level.plies % 2]);
        fives.starts.clear();
        fives.after_twist.clear();
        fives.before_twist.clear();
        for (outer, &lacking) in self.lacking_outer.iter().enumerate() {
            fives.starts.push(fives.after_twist.len());
            let inner_stones = added(level.plies)[side].checked_sub(outer.count_ones() as usize);
            for &inner in inner_stones.map_or(&[][..], |stones| self.shapes.subsets(stones)) {
                let turns =
                    (self.open[side] - lacking - self.lacking_inner[usize::from(inner)]).turns();
                fives.after_twist.push(both_copies(turns & parity));
                fives.before_twist.push(both_copies(turns - parity));
            }
        }
    }

    /// Computes a tile. Each value says, for each turn before the last twist, whether the side
    /// that placed the last stone gets what that bit asks for. On level 1 the twist is left open.
    #[inline(always)]
    fn fill(&self, tile: &Tile, sources: &Sources, values: &mut [Wide]) {
        let Sources { level, below, values_below, fives } = *sources;
        let cpu = self.cpu;
        let (last, next) = (level.last(), 1 - level.last());
        let shape = self.shape(tile);

        let mut outer_children = [&[][..]; MOST_EMPTY_CELLS / 2];
        let mut outer_moves = 0;
        for cell in
            (0..self.outer.len()).filter(|cell| (tile.outer[0] | tile.outer[1]) >> cell & 1 == 0)
        {
            let mut outer = tile.outer;
            outer[next] |= 1 << cell;
            outer_children[outer_moves] =
                &values_below[below.starts[self.tile_number(outer)]..][..values.len()];
            outer_moves += 1;
        }
        let inner_moves = shape.free_cells;
        let inner_children = match inner_moves {
            0 => &[][..],
            _ => &values_below[below.starts[self.tile_number(tile.outer)]..],
        };
        let start = |side: usize| fives[side].starts[tile.outer[side]];
        let own_fives = &fives[last].after_twist[start(last)..];
        let placed_fives = &fives[last].before_twist[start(last)..];
        let other_fives = &fives[next].after_twist[start(next)..];
        let [asks_to_win, asks_not_to_lose] = [cpu.bits(BY_PARITY[0]), cpu.bits(BY_PARITY[1])];
        // On a full board the other side avoids losing, and no more.
        let unrefuted =
            if outer_moves + inner_moves == 0 { asks_to_win } else { cpu.bits(Wide::default()) };

        let mut moves = shape.children[next].as_slice();
        for (index, (value, ranks)) in values.iter_mut().zip(&shape.ranks).enumerate() {
            let mut refuted = unrefuted;
            for children in &outer_children[..outer_moves] {
                refuted = refuted | cpu.bits(children[index]);
            }
            let (own_moves, rest) = moves.split_at(inner_moves);
            moves = rest;
            for &child in own_moves {
                refuted = refuted | cpu.bits(inner_children[usize::from(child)]);
            }
            let (own_rank, other_rank) = (usize::from(ranks[last]), usize::from(ranks[next]));
            let (own, other) = (cpu.bits(own_fives[own_rank]), cpu.bits(other_fives[other_rank]));
            let fails = ((refuted - own) | other) - (own & asks_not_to_lose);
            let after_twist = cpu.bits(Wide([u64::MAX; 4])) - fails;
            *value = match level.plies {
                1 => after_twist.wide,
                _ => (after_twist.neighbours() | cpu.bits(placed_fives[own_rank])).wide,
            };
        }
    }

    fn move_values(&self, first_level: &Level, values: &[Wide]) -> Vec<(Move, Verdict)> {
        let place = |cells: &[Cell], cell: Cell| cells.iter().position(|&other| other == cell);
        let start = |outer: usize| first_level.starts[self.tile_number([outer, 0])];
        let verdict = |mv: Move| {
            let Some(twist) = mv.twist else { return Verdict::Win };
            let index = match place(&self.outer, mv.cell) {
                Some(outer) => start(1 << outer),
                None => start(0) + place(&self.inner, mv.cell).unwrap_or_default(),
            };
            let (value, turn) = (self.cpu.bits(values[index]), self.cpu.bits(turn_after(twist)));
            match ((value & turn.shifted(1)).is_empty(), (value & turn).is_empty()) {
                (false, _) => Verdict::Win,
                (true, false) => Verdict::Tie,
                (true, true) => Verdict::Loss,
            }
        };
        self.position.legal_moves().into_iter().map(|mv| (mv, verdict(mv))).collect()
    }
}
