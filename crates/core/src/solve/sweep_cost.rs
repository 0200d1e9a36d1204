//! The time and memory of a sweep, and how it is made to fit the memory allowed.
//!
//! One pass for both questions is the fastest. A pass for each takes half the memory, or about a
//! seventh if it packs its largest levels, but how well they pack depends on the position. Fixing
//! the first stone, though, always leaves about a third of the positions. So a sweep asks for
//! enough memory to hold those unpacked, and can always fall back on one first stone at a time.

use super::level::added;
use super::pages::{PAGE_BYTES, PAGE_LENGTH};
use super::shape::{LARGEST_SHAPE, MOST_CELLS, binomial};
use crate::game::Cell;
use crate::memory;
use crate::simd::rotations::Half;

const MOST_EMPTY_CELLS: usize = 2 * MOST_CELLS;
/// Each thread adds to the workspace. With this many, one pass for 17 stones fits 2000 MiB.
const MOST_THREADS: usize = 32;
/// The groups that threads have unpacked may take one part in this many of a workspace.
const UNPACKED_SHARE: usize = 6;

pub(super) fn level_size(empty: usize, plies: usize) -> usize {
    binomial(empty, plies) * binomial(plies, plies / 2)
}

/// Larger tiles have fewer streams to read, but must stay within the cache.
pub(super) fn inner_count(empty: usize) -> usize {
    (empty / 2 + 1).min(empty).min(MOST_CELLS)
}

pub(super) fn tile_count(empty: usize) -> usize {
    3_usize.pow((empty - inner_count(empty)) as u32)
}

/// The positions of the largest group of a level, and of the same group on the level below.
fn largest_group(empty: usize, plies: usize) -> [usize; 2] {
    let (inner, [last, next]) = (inner_count(empty), added(plies));
    [next, next + 1].map(|next| binomial(inner, last.min(inner / 2)) * binomial(empty - last, next))
}

/// The most pages that one pass uses at once. All groups grow or all shrink, so the total exceeds
/// the larger of two levels only by the smaller size of each group that a thread is working on.
fn one_pass_pages(empty: usize, threads: usize) -> usize {
    let while_computing = |plies: usize| {
        let (size, size_below) = (level_size(empty, plies), level_size(empty, plies + 1));
        let [group, group_below] = largest_group(empty, plies);
        (size.max(size_below) + threads * group.min(group_below)).min(size + size_below)
    };
    // The last page of each tile may be partly filled.
    (1..=empty).map(while_computing).max().unwrap_or(0) / PAGE_LENGTH + tile_count(empty)
}

/// The most pages that one question takes on a level that is not packed.
pub(super) fn unpacked_pages(empty: usize, plies: usize, threads: usize) -> usize {
    level_size(empty, plies).div_ceil(2 * PAGE_LENGTH)
        + tile_count(empty)
        + threads * group_pages(empty)
}

/// The most pages that one question takes in a group that is not packed.
fn group_pages(empty: usize) -> usize {
    let positions = (0..=empty).flat_map(|plies| largest_group(empty, plies)).max().unwrap_or(0);
    positions.div_ceil(2 * PAGE_LENGTH) + (1 << (empty - inner_count(empty)))
}

/// The most pages that a pass with a fixed first stone takes.
pub(super) fn last_resort_pages(empty: usize, threads: usize) -> usize {
    (0..empty).map(|plies| unpacked_pages(empty - 1, plies, threads)).max().unwrap_or(0)
}

/// The memory that a sweep needs besides its pages, when it keeps the fives of this many levels.
fn table_bytes(empty: usize, levels: usize, threads: usize) -> usize {
    let fives = 4 * levels * binomial(empty, empty / 2) * size_of::<Half>();
    let shapes = 64 * 3_usize.pow(inner_count(empty) as u32);
    let page_lists = 64 * tile_count(empty) + 8 * one_pass_pages(empty, 1);
    fives + shapes + page_lists + threads * 4 * LARGEST_SHAPE * size_of::<Half>()
}

/// The larger sweeps have more bytes than 32 bits can count.
fn total_bytes(pages: usize, table_bytes: usize) -> usize {
    pages.saturating_mul(PAGE_BYTES).saturating_add(table_bytes)
}

/// Into how many walks from the full board a sweep is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passes {
    One,
    ByQuestion,
    /// One for each question and each first stone.
    ByFirstStone,
}

/// The work and memory of a sweep. They depend on the number of stones, not on where they are.
#[derive(Clone, Copy, Debug)]
pub struct SweepCost {
    pub positions: u64,
    /// The peak memory.
    pub bytes: usize,
    pub(super) pages: usize,
    /// The division into passes that is tried first.
    pub(super) passes: Passes,
    empty: usize,
    threads: usize,
}

impl SweepCost {
    /// The fastest sweep within `memory_bytes`, if there is one.
    pub fn of(stones: u8, threads: usize, memory_bytes: usize) -> Option<SweepCost> {
        let (empty, threads) = (sweepable_cells(stones)?, threads.min(MOST_THREADS));
        // The system would grant more than its limit, and then kill the process when it is used.
        let memory_bytes =
            memory::limit().map_or(memory_bytes, |all| memory_bytes.min(all / 8 * 7));
        let positions = (1..=empty).map(|level| level_size(empty, level) as u64).sum();
        let cost = |passes, pages, tables| {
            let bytes = total_bytes(pages, tables);
            SweepCost { positions, bytes, pages, passes, empty, threads }
        };
        let fastest =
            cost(Passes::One, one_pass_pages(empty, threads), table_bytes(empty, 1, threads));
        if fastest.bytes <= memory_bytes {
            return Some(fastest);
        }
        (1..=threads).rev().find_map(|threads| {
            let tables = table_bytes(empty, 2, threads);
            let allowed = memory_bytes.checked_sub(tables)? / PAGE_BYTES;
            let useful = (1..=empty).map(|plies| unpacked_pages(empty, plies, threads)).max()?;
            let fits = allowed >= last_resort_pages(empty, 1)
                && (threads == 1 || threads * group_pages(empty) <= allowed / UNPACKED_SHARE);
            fits.then(|| SweepCost {
                threads,
                ..cost(Passes::ByQuestion, allowed.min(useful), tables)
            })
        })
    }

    /// The least memory for which there is a sweep. `None` where no memory would be enough.
    pub fn least_bytes(stones: u8, threads: usize) -> Option<usize> {
        let (empty, fastest) =
            (sweepable_cells(stones)?, SweepCost::of(stones, threads, usize::MAX)?);
        Some(fastest.bytes.min(total_bytes(last_resort_pages(empty, 1), table_bytes(empty, 2, 1))))
    }

    /// The passes by first stone must fit, so they use fewer threads if need be.
    pub(super) fn threads(&self, passes: Passes) -> usize {
        let fits = |&threads: &usize| {
            passes != Passes::ByFirstStone || last_resort_pages(self.empty, threads) <= self.pages
        };
        (1..=self.threads).rfind(fits).unwrap_or(1)
    }
}

fn sweepable_cells(stones: u8) -> Option<usize> {
    Some(Cell::COUNT - usize::from(stones)).filter(|empty| (1..=MOST_EMPTY_CELLS).contains(empty))
}
