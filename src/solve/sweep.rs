//! The backward sweep: every position below the root, level by level from the full board.
//!
//! Twists are carried in the 256 turns, so the root's empty cells stay put and a position is just
//! the cells that each side has added. They are split into *outer* and *inner* cells. The
//! positions that share their outer stones form a *tile*, in the order of a shape. A move on an
//! outer cell leads to the same place in another tile, and one on an inner cell stays within one
//! small tile, so memory is read in streams or from the cache.
//!
//! Tiles with the same outer stones for the side that has just moved form a *group*, and no move
//! of the other side leaves it. So groups are independent, and within one, a tile can be
//! overwritten as soon as those with a subset of its outer stones are done.

use std::sync::Mutex;

use super::level::{Children, SweepLevel, added};
use super::pages::{PAGE_LENGTH, Page, Pages, Pool};
use super::shape::{MOST_CELLS, binomial, subsets_of, ternary};
use super::ways::turn_after;
use crate::game::{Cell, Move, Position, Verdict};
use crate::simd::Cpu;
use crate::simd::turns::Wide;
use crate::support::limits::Budget;
use crate::support::threads::lock;

/// A sweep from more empty cells would take about 100 GB.
pub(super) const MOST_EMPTY_CELLS: usize = 2 * MOST_CELLS;
/// Each thread adds to the workspace. With this many, 17 stones still fit the default memory.
const MOST_THREADS: usize = 32;
/// A smaller level is done before threads could start.
const LEAST_SHARED_LEVEL: usize = 20_000;

pub(super) fn level_size(empty: usize, plies: usize) -> usize {
    binomial(empty, plies) * binomial(plies, plies / 2)
}

/// Larger tiles have fewer streams to read, but must stay within the cache.
fn inner_count(empty: usize) -> usize {
    (empty / 2 + 1).min(empty).min(MOST_CELLS)
}

fn tile_count(empty: usize) -> usize {
    3_usize.pow((empty - inner_count(empty)) as u32)
}

/// The most pages in use at once. All groups grow or all shrink, so the total exceeds the larger
/// of two levels only by the smaller size of each group that a thread is working on.
pub(super) fn workspace_pages(empty: usize, threads: usize) -> usize {
    let (inner, threads) = (inner_count(empty), threads.min(MOST_THREADS));
    let while_computing = |plies: usize| {
        let (size, size_below) = (level_size(empty, plies), level_size(empty, plies + 1));
        let [last, next] = added(plies);
        let largest_group = binomial(inner, last.min(inner / 2))
            * binomial(empty - last, next).min(binomial(empty - last, next + 1));
        (size.max(size_below) + threads * largest_group).min(size + size_below)
    };
    // The last page of each tile may be partly filled.
    (1..=empty).map(while_computing).max().unwrap_or(0) / PAGE_LENGTH + tile_count(empty)
}

pub(super) struct Sweep<'a, C> {
    cpu: C,
    position: &'a Position,
    inner: Vec<Cell>,
    outer: Vec<Cell>,
    level: SweepLevel<C>,
}

/// What a thread keeps from group to group.
struct Worker<'w> {
    /// The group's tiles, by the outer stones of the side to move.
    tiles: Vec<Pages<'w>>,
    /// What the tile in hand held on the level below.
    inner_children: Vec<Wide>,
}

impl<'a, C: Cpu> Sweep<'a, C> {
    pub fn new(cpu: C, position: &'a Position) -> Self {
        let mut inner: Vec<Cell> = position.board().empty().cells().collect();
        let outer = inner.split_off(inner_count(inner.len()));
        let level = cpu.enter(
            #[inline(always)]
            || SweepLevel::new(cpu, position.board(), &inner, &outer),
        );
        Sweep { cpu, position, inner, outer, level }
    }

    pub fn run(
        mut self,
        workspace: &mut [Page],
        threads: usize,
        budget: &Budget,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Option<Vec<(Move, Verdict)>> {
        let (empty, subsets) = (self.inner.len() + self.outer.len(), 1 << self.outer.len());
        let no_tiles = |count| std::iter::repeat_with(Pages::new).take(count).collect::<Vec<_>>();
        let (pool, tiles) = (Pool::new(workspace), Mutex::new(no_tiles(tile_count(empty))));
        let threads = threads.min(MOST_THREADS);
        let new_worker = |_| Worker { tiles: no_tiles(subsets), inner_children: Vec::new() };
        let mut workers: Vec<Worker> = (0..threads).map(new_worker).collect();
        for plies in (1..=empty).rev() {
            self.cpu.enter(
                #[inline(always)]
                || self.level.go_to(plies),
            );
            let groups = Mutex::new(0..subsets);
            let next_group = || lock(&groups).next().filter(|_| !budget.is_out_of_time());
            let is_shared = level_size(empty, plies) >= LEAST_SHARED_LEVEL;
            crate::support::threads::each(
                &mut workers[..if is_shared { threads } else { 1 }],
                |worker| {
                    while let Some(group) = next_group() {
                        self.exchange(group, &mut lock(&tiles), &mut worker.tiles);
                        progress(self.fill_group(group, &pool, worker));
                        self.exchange(group, &mut lock(&tiles), &mut worker.tiles);
                    }
                },
            );
            if budget.is_out_of_time() {
                return None;
            }
        }
        Some(self.move_values(&lock(&tiles)))
    }

    /// For each tile of a group, the outer stones of the side to move, and those of each side.
    fn members(&self, group: usize) -> impl Iterator<Item = (usize, [usize; 2])> {
        let (last, all) = (self.level.last(), (1 << self.outer.len()) - 1);
        subsets_of(all & !group)
            .map(move |subset| (subset, if last == 0 { [group, subset] } else { [subset, group] }))
    }

    /// Hands a group's tiles to a worker, or takes them back.
    fn exchange<'w>(&self, group: usize, tiles: &mut [Pages<'w>], held: &mut [Pages<'w>]) {
        for (place, outer) in self.members(group) {
            std::mem::swap(&mut tiles[ternary(outer)], &mut held[place]);
        }
    }

    /// Takes a group from the level below to this one, and returns its number of positions.
    fn fill_group<'w>(&self, group: usize, pool: &Pool<'w>, worker: &mut Worker<'w>) -> u64 {
        let mut positions = 0;
        for (place, outer) in self.members(group) {
            let mut pages = std::mem::take(&mut worker.tiles[place]);
            let Some(tile) = self.level.tile(outer) else {
                pool.resize(&mut pages, 0);
                continue;
            };
            worker.inner_children.clear();
            pages.iter().for_each(|page| worker.inner_children.extend_from_slice(*page));
            pool.resize(&mut pages, tile.shape.size);
            let children = Children { inner: &worker.inner_children, outer: &worker.tiles };
            self.cpu.enter(
                #[inline(always)]
                || self.level.fill(tile, &children, &mut pages),
            );
            worker.tiles[place] = pages;
            positions += tile.shape.size as u64;
        }
        positions
    }

    fn move_values(&self, first_level: &[Pages]) -> Vec<(Move, Verdict)> {
        let place = |cells: &[Cell], cell: Cell| cells.iter().position(|&other| other == cell);
        let first_page = |outer: usize| &first_level[ternary([outer, 0])][0];
        let verdict = |mv: Move| {
            let Some(twist) = mv.twist else { return Verdict::Win };
            let value = match place(&self.outer, mv.cell) {
                Some(outer) => first_page(1 << outer)[0],
                None => first_page(0)[place(&self.inner, mv.cell).unwrap_or_default()],
            };
            let (value, turn) = (self.cpu.bits(value), self.cpu.bits(turn_after(twist)));
            match ((value & turn.shifted(1)).is_empty(), (value & turn).is_empty()) {
                (false, _) => Verdict::Win,
                (true, false) => Verdict::Tie,
                (true, true) => Verdict::Loss,
            }
        };
        self.position.legal_moves().into_iter().map(|mv| (mv, verdict(mv))).collect()
    }
}
