//! One step of the sweep: the values of a tile from those one ply later.
//!
//! Each ply flips the parity of the total turn, so only half of the 256 bits are needed for one
//! question. The other half holds a second copy, shifted by a turn of block 4. After a twist, the
//! even bits say whether the side that just moved wins, and the odd bits whether it avoids losing.

use super::pages::{PAGE_LENGTH, Page, Pages};
use super::shape::{BUNDLE, MOST_CELLS, Shape, Shapes};
use super::ways::{BY_PARITY, Turns, Ways};
use crate::game::{Board, Cell, Stones};
use crate::simd::Cpu;
use crate::simd::turns::Wide;

/// The stones that the root's mover and its opponent have added after this many plies.
pub(super) fn added(plies: usize) -> [usize; 2] {
    [plies.div_ceil(2), plies / 2]
}

/// The positions that share their outer stones.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// Each side's outer cells, as a subset.
    outer: [usize; 2],
    pub shape: &'static Shape,
}

/// The values one ply after a tile.
pub(super) struct Children<'a> {
    /// After a move on an inner cell.
    pub inner: &'a [Wide],
    /// The tiles of the group, by the outer stones of the side to move.
    pub outer: &'a [Pages<'a>],
}

/// The turns in which one side has five, for each set of cells that it can hold on a level.
#[derive(Default)]
struct Fives {
    /// By outer subset: where its entries start, one for each inner subset of the right size.
    starts: Vec<usize>,
    after_twist: Vec<Wide>,
    before_twist: Vec<Wide>,
}

/// The positions a number of plies below the root.
pub(super) struct SweepLevel<C> {
    cpu: C,
    plies: usize,
    inner_cells: usize,
    outer_cells: usize,
    shapes: &'static Shapes,
    /// For each side, the ways free of the other's stones at the root.
    open: [Ways<C>; 2],
    /// For each subset of the inner or outer cells, the ways that need a cell left out of it.
    lacking_inner: Vec<Ways<C>>,
    lacking_outer: Vec<Ways<C>>,
    fives: [Fives; 2],
}

impl<C: Cpu> SweepLevel<C> {
    /// Of use after [`Self::go_to`].
    #[inline(always)]
    pub fn new(cpu: C, root: Board, inner: &[Cell], outer: &[Cell]) -> Self {
        let through = Ways::through_each_cell(cpu);
        let lacking = |cells: &[Cell]| {
            let mut ways = vec![Ways::none(cpu); 1 << cells.len()];
            for subset in (0..ways.len() - 1).rev() {
                let left_out = subset.trailing_ones() as usize;
                ways[subset] = ways[subset | 1 << left_out] | through[cells[left_out].index()];
            }
            ways
        };
        let all = Ways::touching(cpu, Stones::ALL, &through);
        SweepLevel {
            cpu,
            plies: 0,
            inner_cells: inner.len(),
            outer_cells: outer.len(),
            shapes: Shapes::of(inner.len()),
            open: [
                all - Ways::touching(cpu, root.opponent, &through),
                all - Ways::touching(cpu, root.mover, &through),
            ],
            lacking_inner: lacking(inner),
            lacking_outer: lacking(outer),
            fives: Default::default(),
        }
    }

    #[inline(always)]
    pub fn go_to(&mut self, plies: usize) {
        self.plies = plies;
        let both_copies = |turns: Turns<C>| (turns | turns.shifted(1)).wide;
        let parity = self.cpu.bits(BY_PARITY[plies % 2]);
        for (side, fives) in self.fives.iter_mut().enumerate() {
            fives.starts.clear();
            fives.after_twist.clear();
            fives.before_twist.clear();
            for (outer, &lacking) in self.lacking_outer.iter().enumerate() {
                fives.starts.push(fives.after_twist.len());
                let inner_stones = added(plies)[side].checked_sub(outer.count_ones() as usize);
                for &inner in inner_stones.map_or(&[][..], |stones| self.shapes.subsets(stones)) {
                    let ways = self.open[side] - lacking - self.lacking_inner[usize::from(inner)];
                    let turns = ways.turns();
                    fives.after_twist.push(both_copies(turns & parity));
                    fives.before_twist.push(both_copies(turns - parity));
                }
            }
        }
    }

    /// The side that has just moved: 0 for the root's mover.
    pub fn last(&self) -> usize {
        (self.plies + 1) % 2
    }

    /// `None` if no position on this level has those outer stones.
    pub fn tile(&self, outer: [usize; 2]) -> Option<Tile> {
        let left = |side: usize| added(self.plies)[side].checked_sub(outer[side].count_ones() as _);
        let inner = [left(0)?, left(1)?];
        (inner[0] + inner[1] <= self.inner_cells)
            .then(|| Tile { outer, shape: self.shapes.get(inner) })
    }

    /// Computes a tile. Each value says, for each turn before the last twist, whether the side
    /// that placed the last stone gets what that bit asks for. On level 1 the twist is left open.
    #[inline(always)]
    pub fn fill(&self, tile: Tile, children: &Children, pages: &mut Pages) {
        let (cpu, shape) = (self.cpu, tile.shape);
        let (last, next) = (self.last(), 1 - self.last());
        let start = |side: usize| self.fives[side].starts[tile.outer[side]];
        let own_fives = &self.fives[last].after_twist[start(last)..];
        let placed_fives = &self.fives[last].before_twist[start(last)..];
        let other_fives = &self.fives[next].after_twist[start(next)..];
        let [asks_to_win, asks_not_to_lose] = [cpu.bits(BY_PARITY[0]), cpu.bits(BY_PARITY[1])];
        // On a full board the other side avoids losing, and no more.
        let is_full = self.plies == self.inner_cells + self.outer_cells;
        let unrefuted = if is_full { asks_to_win } else { cpu.bits(Wide::default()) };

        let mut inner_moves = shape.children[next].as_slice();
        let mut streams = [[&[Wide([0; 4]); PAGE_LENGTH]; 2]; MOST_CELLS];
        for (number, ranks) in shape.ranks.chunks(PAGE_LENGTH / BUNDLE).enumerate() {
            let streams = self.streams(tile, children, number, &mut streams);
            let bundles = pages[number].as_chunks_mut::<BUNDLE>().0;
            for (bundle, (values, ranks)) in bundles.iter_mut().zip(ranks).enumerate() {
                let mut refuted = [unrefuted; BUNDLE];
                for [page, next_page] in streams {
                    // Two values share a cache line.
                    for lane in (0..BUNDLE).step_by(2) {
                        cpu.prefetch(&next_page[BUNDLE * bundle + lane]);
                    }
                    for (lane, refuted) in refuted.iter_mut().enumerate() {
                        *refuted = *refuted | cpu.bits(page[BUNDLE * bundle + lane]);
                    }
                }
                let (moves, rest) = inner_moves.split_at(shape.free_cells);
                inner_moves = rest;
                for indices in moves {
                    for (refuted, &child) in refuted.iter_mut().zip(indices) {
                        *refuted = *refuted | cpu.bits(children.inner[usize::from(child)]);
                    }
                }
                for (lane, value) in values.iter_mut().enumerate() {
                    let own_rank = usize::from(ranks[last][lane]);
                    let own = cpu.bits(own_fives[own_rank]);
                    let other = cpu.bits(other_fives[usize::from(ranks[next][lane])]);
                    let fails = ((refuted[lane] - own) | other) - (own & asks_not_to_lose);
                    let after_twist = cpu.bits(Wide([u64::MAX; 4])) - fails;
                    *value = match self.plies {
                        1 => after_twist.wide,
                        _ => (after_twist.neighbours() | cpu.bits(placed_fives[own_rank])).wide,
                    };
                }
            }
        }
    }

    /// For each free outer cell, the page that a move there leads to, and the page after it.
    #[inline(always)]
    fn streams<'a, 's>(
        &self,
        tile: Tile,
        children: &Children<'a>,
        page: usize,
        streams: &'s mut [[&'a Page; 2]],
    ) -> &'s [[&'a Page; 2]] {
        let (taken, mut count) = (tile.outer[0] | tile.outer[1], 0);
        for cell in (0..self.outer_cells).filter(|cell| taken >> cell & 1 == 0) {
            let pages = &children.outer[tile.outer[1 - self.last()] | 1 << cell];
            streams[count] = [pages[page], pages[(page + 1).min(pages.len() - 1)]];
            count += 1;
        }
        &streams[..count]
    }
}
