//! The backward sweep: every position below the root, level by level from the full board.
//!
//! The 256 rotations account for the twists, so the root's empty cells never move, and a position
//! is just the cells that each side has added. The cells are split into *outer* and *inner* ones.
//! The positions that share their outer stones form a *tile*, in the order that its `Shape` gives.
//! A move on an outer cell leads to the same index in another tile, and a move on an inner cell
//! stays within one small tile, so memory is read sequentially or from the cache.
//!
//! Tiles with the same outer stones for the side that has just moved form a *group*, and no move
//! of the other side leaves it. So groups are independent, and within one, a tile can be
//! overwritten as soon as those with a subset of its outer stones are done.
//!
//! There are two *questions*: whether a move avoids losing, and whether it wins. When memory is
//! short, a pass answers only one, and packs the levels that still would not fit. Only the groups
//! being computed are then unpacked.

use std::sync::Mutex;

use bytemuck::cast_slice;

use super::level::{Children, SweepLevel, SweepQuestion};
use super::one_question::OneQuestion;
use super::pages::{OutOfPages, PAGE_LENGTH, Page, Pages, Pool};
use super::shape::{subsets_of, ternary};
use super::sweep_cost::{inner_count, level_size, tile_count, unpacked_pages};
use crate::game::{Board, Cell};
use crate::limits::Budget;
use crate::simd::Cpu;
use crate::simd::rotations::{Half, Wide};
use crate::threads::lock;

/// A smaller level finishes sooner than threads could start.
const LEAST_SHARED_LEVEL: usize = 20_000;

/// One walk from the full board to the root.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    /// The one cell on which the root's mover may place, or `None` for all.
    pub first_cell: Option<Cell>,
    /// The one question to answer, or `None` for both.
    pub question: Option<SweepQuestion>,
    pub threads: usize,
}

/// Why a pass has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unfinished {
    OutOfTime,
    OutOfPages,
}

pub(super) struct Sweep<C> {
    cpu: C,
    pass: Pass,
    inner: Vec<Cell>,
    outer: Vec<Cell>,
    level: SweepLevel<C>,
    /// The level one ply later, in a pass for one question.
    below: Option<SweepLevel<C>>,
}

/// What a thread keeps from group to group.
struct Worker<'w> {
    /// The group's tiles, by the outer stones of the side to move.
    tiles: Vec<Pages<'w>>,
    /// The values of the current tile on the level below.
    inner_children: Vec<Wide>,
    one_question: Option<OneQuestion>,
}

impl<C: Cpu> Sweep<C> {
    pub fn new(cpu: C, root: Board, pass: Pass) -> Self {
        let root = pass.first_cell.map_or(root, |cell| root.placed(cell));
        let mut inner: Vec<Cell> = root.empty().cells().collect();
        let outer = inner.split_off(inner_count(inner.len()));
        let new_level = || {
            cpu.enter(
                #[inline(always)]
                || SweepLevel::new(cpu, root, pass.first_cell.iter().len(), &inner, &outer),
            )
        };
        let (level, below) = (new_level(), pass.question.map(|_| new_level()));
        Sweep { cpu, pass, inner, outer, level, below }
    }

    /// For each first cell and question, the rotations after the first twist where the answer is
    /// yes.
    pub fn run(
        mut self,
        workspace: &mut [Page],
        budget: &Budget,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<(Cell, SweepQuestion, Half)>, Unfinished> {
        let (empty, subsets) = (self.inner.len() + self.outer.len(), 1 << self.outer.len());
        let placed = self.pass.first_cell.iter().len();
        let no_tiles = |count| std::iter::repeat_with(Pages::new).take(count).collect::<Vec<_>>();
        let page_count = workspace.len();
        // Level 1 is the result, and is never packed.
        let is_packed = |plies: usize| {
            plies > 1 && unpacked_pages(empty, plies - placed, self.pass.threads) > page_count
        };
        let (pool, tiles) = (Pool::new(workspace), Mutex::new(no_tiles(tile_count(empty))));
        let new_worker = |_| Worker {
            tiles: no_tiles(subsets),
            inner_children: Vec::new(),
            one_question: self.pass.question.map(OneQuestion::new),
        };
        let mut workers: Vec<Worker> = (0..self.pass.threads).map(new_worker).collect();
        for plies in (1..=placed + empty).rev() {
            if let Some(below) = &mut self.below {
                std::mem::swap(below, &mut self.level);
            }
            self.cpu.enter(
                #[inline(always)]
                || self.level.go_to(plies),
            );
            let groups = Mutex::new(0..subsets);
            let next_group = || lock(&groups).next().filter(|_| !budget.is_out_of_time());
            let is_shared = level_size(empty, plies - placed) >= LEAST_SHARED_LEVEL;
            let reports = crate::threads::each(
                &mut workers[..if is_shared { self.pass.threads } else { 1 }],
                |worker| {
                    while let Some(group) = next_group() {
                        self.exchange(group, &mut lock(&tiles), &mut worker.tiles);
                        if is_packed(plies + 1) {
                            self.unpack_group(group, &pool, worker)?;
                        }
                        progress(self.fill_group(group, is_packed(plies), &pool, worker)?);
                        self.exchange(group, &mut lock(&tiles), &mut worker.tiles);
                    }
                    Ok::<(), OutOfPages>(())
                },
            );
            if budget.is_out_of_time() {
                return Err(Unfinished::OutOfTime);
            }
            if reports.iter().any(Result::is_err) {
                return Err(Unfinished::OutOfPages);
            }
        }
        Ok(self.first_values(&lock(&tiles)))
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

    fn unpack_group<'w>(
        &self,
        group: usize,
        pool: &Pool<'w>,
        worker: &mut Worker<'w>,
    ) -> Result<(), OutOfPages> {
        let (Some(below), Some(work)) = (&self.below, &mut worker.one_question) else {
            return Ok(());
        };
        for (place, outer) in self.members(group) {
            if let Some(tile) = below.tile(outer).filter(|_| !worker.tiles[place].is_empty()) {
                work.unpack(below, tile, &mut worker.tiles[place], pool)?;
            }
        }
        Ok(())
    }

    /// Takes a group from the level below to this one, and returns its number of positions.
    fn fill_group<'w>(
        &self,
        group: usize,
        packs: bool,
        pool: &Pool<'w>,
        worker: &mut Worker<'w>,
    ) -> Result<u64, OutOfPages> {
        let mut positions = 0;
        for (place, outer) in self.members(group) {
            let mut pages = std::mem::take(&mut worker.tiles[place]);
            let Some(tile) = self.level.tile(outer) else {
                pool.resize(&mut pages, 0)?;
                continue;
            };
            if let Some(work) = &mut worker.one_question {
                work.compute(&self.level, tile, &pages, &worker.tiles);
                match packs {
                    true => work.pack(self.cpu, tile, &mut pages, pool)?,
                    false => work.write(&self.level, tile, &mut pages, pool)?,
                }
            } else {
                let (copy, least) = (&mut worker.inner_children, pages.len() * PAGE_LENGTH);
                copy.resize(least.next_power_of_two().max(copy.len()), Wide::default());
                for (copy, page) in copy.as_chunks_mut().0.iter_mut().zip(&pages) {
                    *copy = **page;
                }
                pool.resize(&mut pages, tile.shape.size)?;
                let children = Children { inner: &worker.inner_children[..], outer: &worker.tiles };
                self.cpu.enter(
                    #[inline(always)]
                    || self.level.fill(tile, &children, &mut pages),
                );
            }
            worker.tiles[place] = pages;
            positions += tile.shape.size as u64;
        }
        Ok(positions)
    }

    fn first_values(&self, first_level: &[Pages]) -> Vec<(Cell, SweepQuestion, Half)> {
        let questions =
            self.pass.question.map_or(SweepQuestion::BOTH.to_vec(), |question| vec![question]);
        let inner = self.inner.iter().enumerate().map(|(place, &cell)| (cell, 0, place));
        let outer = self.outer.iter().enumerate().map(|(place, &cell)| (cell, 1 << place, 0));
        let places = self
            .pass
            .first_cell
            .map_or_else(|| inner.chain(outer).collect(), |cell| vec![(cell, 0, 0)]);
        let answers = |(cell, outer, inner): (Cell, usize, usize)| {
            let halves =
                &cast_slice(first_level[ternary([outer, 0])][0])[questions.len() * inner..];
            questions.iter().zip(halves).map(move |(&question, &half)| (cell, question, half))
        };
        places.into_iter().flat_map(answers).collect()
    }
}
