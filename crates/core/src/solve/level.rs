//! One step of the sweep: the values of a tile from those one ply later.
//!
//! Each ply flips the parity of the total rotation, so 128 bits answer one question about a
//! position. A vector holds both questions for one position, or one question for two positions.

use super::fives::{Fives, TileFives};
use super::pages::{PAGE_LENGTH, Page, Pages};
use super::shape::{BUNDLE, MOST_CELLS, Shape, Shapes};
use super::ways::{BY_PARITY, Ways};
use crate::game::{Board, Cell, Stones};
use crate::simd::Cpu;
use crate::simd::rotations::{Bits, Wide};

/// What a sweep finds out about each move of the root, in the order of the halves on level 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SweepQuestion {
    AvoidsLosing,
    Wins,
}

impl SweepQuestion {
    pub const BOTH: [SweepQuestion; 2] = [SweepQuestion::AvoidsLosing, SweepQuestion::Wins];
}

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
pub(super) struct Children<'a, Inner: ?Sized> {
    /// After a move on an inner cell.
    pub inner: &'a Inner,
    /// The tiles of the group, by the outer stones of the side to move.
    pub outer: &'a [Pages<'a>],
}

/// The positions a number of plies below the root.
pub(super) struct SweepLevel<C> {
    pub cpu: C,
    pub plies: usize,
    /// 1 if the root's mover has placed its stone and has yet to twist, or else 0.
    placed: usize,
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
    /// Call [`Self::go_to`] before using the level.
    #[inline(always)]
    pub fn new(cpu: C, root: Board, placed: usize, inner: &[Cell], outer: &[Cell]) -> Self {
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
            placed,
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
        let (last, added) = (self.last(), self.added());
        let parity = self.cpu.bits(BY_PARITY[plies % 2]);
        for (side, fives) in self.fives.iter_mut().enumerate() {
            fives.starts.clear();
            fives.after_twist.clear();
            fives.before_twist.clear();
            for (outer, &lacking) in self.lacking_outer.iter().enumerate() {
                fives.starts.push(fives.after_twist.len());
                let inner_stones = added[side].checked_sub(outer.count_ones() as usize);
                for &inner in inner_stones.map_or(&[][..], |stones| self.shapes.subsets(stones)) {
                    let ways = self.open[side] - lacking - self.lacking_inner[usize::from(inner)];
                    let rotations = ways.rotations();
                    fives.after_twist.push((rotations & parity).wide.half());
                    if side == last {
                        fives.before_twist.push((rotations - parity).wide.half());
                    }
                }
            }
        }
    }

    /// The side that has just moved: 0 for the root's mover.
    pub fn last(&self) -> usize {
        (self.plies + 1) % 2
    }

    /// The stones that each side has on the inner and outer cells.
    fn added(&self) -> [usize; 2] {
        let [first, second] = added(self.plies);
        [first - self.placed, second]
    }

    /// `None` if no position on this level has those outer stones.
    pub fn tile(&self, outer: [usize; 2]) -> Option<Tile> {
        let left = |side: usize| self.added()[side].checked_sub(outer[side].count_ones() as _);
        let inner = [left(0)?, left(1)?];
        (inner[0] + inner[1] <= self.inner_cells)
            .then(|| Tile { outer, shape: self.shapes.get(inner) })
    }

    /// Computes both questions for a tile. Each value says, for each rotation before the last
    /// twist, whether the side that placed the last stone avoids losing, and in its second half
    /// whether that side wins. On level 1 the twist is left open.
    ///
    /// The number of inner children is a power of two, so that a mask replaces a bounds check.
    #[inline(always)]
    pub fn fill(&self, tile: Tile, children: &Children<[Wide]>, pages: &mut Pages) {
        let (cpu, shape, last, fives) = (self.cpu, tile.shape, self.last(), self.fives(tile));
        let tie_suffices = cpu.bits(Wide([u64::MAX, u64::MAX, 0, 0]));
        let no_reply = self.refuted_without_a_reply(tie_suffices).shifted(2);
        let (mask, is_first_level) = (children.inner.len() - 1, self.plies == 1);
        let inner = &children.inner[..=mask];
        let mut inner_moves = shape.children[1 - last].as_slice();
        let mut streams = [[&[Wide([0; 4]); PAGE_LENGTH]; 2]; MOST_CELLS];
        for (number, ranks) in shape.ranks.chunks(PAGE_LENGTH / BUNDLE).enumerate() {
            let streams = self.streams(tile, children.outer, number, &mut streams);
            let bundles = pages[number].as_chunks_mut::<BUNDLE>().0;
            for (bundle, (values, ranks)) in bundles.iter_mut().zip(ranks).enumerate() {
                let mut replies: [_; BUNDLE] = self.outer_replies(streams, bundle, no_reply);
                let (moves, rest) = inner_moves.split_at(shape.free_cells);
                inner_moves = rest;
                for indices in moves {
                    for (lane, replies) in replies.iter_mut().enumerate() {
                        let child = inner[usize::from(indices[lane]) & mask];
                        *replies = *replies | cpu.bits(child);
                    }
                }
                for (lane, value) in values.iter_mut().enumerate() {
                    let (own, other) = (ranks[last][lane].into(), ranks[1 - last][lane].into());
                    // Written out, the two halves are seen to be the same, and are loaded once.
                    let ranks = [[own, own], [other, other]];
                    // A reply that wins refutes a tie, and one that ties refutes a win.
                    let successes = fives.successes(ranks, replies[lane].shifted(2), tie_suffices);
                    *value = match is_first_level {
                        true => successes.wide,
                        false => fives.before_twist(ranks, successes),
                    };
                }
            }
        }
    }

    #[inline(always)]
    pub fn fives(&self, tile: Tile) -> TileFives<'_, C> {
        TileFives::new(self.cpu, &self.fives, tile.outer, self.last())
    }

    /// On a full board the other side has no reply: it avoids losing, but does not win.
    #[inline(always)]
    pub fn refuted_without_a_reply(&self, tie_suffices: Bits<C>) -> Bits<C> {
        let is_full = self.plies == self.placed + self.inner_cells + self.outer_cells;
        self.cpu.bits(if is_full { Wide::FULL } else { Wide::default() }) - tie_suffices
    }

    /// What the replies on outer cells refute in a bundle of `N` vectors.
    #[inline(always)]
    pub fn outer_replies<const N: usize>(
        &self,
        streams: &[[&Page; 2]],
        bundle: usize,
        unrefuted: Bits<C>,
    ) -> [Bits<C>; N] {
        let mut refuted = [unrefuted; N];
        for [page, next_page] in streams {
            let (values, next) =
                (&page.as_chunks::<N>().0[bundle], &next_page.as_chunks::<N>().0[bundle]);
            // Two vectors share a cache line.
            for lane in (0..N).step_by(2) {
                self.cpu.prefetch(&next[lane]);
            }
            for (lane, refuted) in refuted.iter_mut().enumerate() {
                *refuted = *refuted | self.cpu.bits(values[lane]);
            }
        }
        refuted
    }

    /// For each free outer cell, the page that a move there leads to, and the page after it.
    #[inline(always)]
    pub fn streams<'a, 's>(
        &self,
        tile: Tile,
        group: &'a [Pages<'a>],
        page: usize,
        streams: &'s mut [[&'a Page; 2]],
    ) -> &'s [[&'a Page; 2]] {
        let (taken, mut count) = (tile.outer[0] | tile.outer[1], 0);
        for cell in (0..self.outer_cells).filter(|cell| taken >> cell & 1 == 0) {
            let pages = &group[tile.outer[1 - self.last()] | 1 << cell];
            streams[count] = [pages[page], pages[(page + 1).min(pages.len() - 1)]];
            count += 1;
        }
        &streams[..count]
    }
}
