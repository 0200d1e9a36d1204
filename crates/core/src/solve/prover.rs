//! Runs the forward search on one position, on any number of threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::forward::ProofSearch;
use super::proof_table::ProofTable;
use super::rotation::rotation_after;
use crate::game::{Cell, Move, Position, Twist};
use crate::limits::Budget;
use crate::memory::OutOfMemory;
use crate::simd::rotations::{RotationKernel, Wide};
use crate::simd::{CodePath, Portable, with_cpu};
use crate::threads::lock;

/// A shallower search finishes sooner than threads could start.
const LEAST_SHARED_PLIES: u8 = 7;

/// What the side to move tries to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    WinWithin(u8),
    /// Avoid losing within this many plies.
    Survive(u8),
}

/// The budget ended before the answer was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undecided;

pub struct Prover {
    path: CodePath,
    /// One for each thread.
    tables: Vec<ProofTable>,
    /// Placements tried since the last [`Prover::clear`] or [`Prover::take_nodes`]; budgets count
    /// these.
    nodes: u64,
}

impl Prover {
    pub fn new(path: CodePath, threads: usize, bytes: usize) -> Result<Prover, OutOfMemory> {
        let tables =
            (0..threads).map(|_| ProofTable::new(bytes / threads)).collect::<Result<_, _>>()?;
        Ok(Prover { path, tables, nodes: 0 })
    }

    pub fn clear(&mut self) {
        self.tables.iter_mut().for_each(ProofTable::clear);
        self.nodes = 0;
    }

    pub(super) fn threads(&self) -> usize {
        self.tables.len()
    }

    /// The code path, and a table for each thread.
    pub(super) fn parts(&mut self) -> (CodePath, &mut [ProofTable]) {
        (self.path, &mut self.tables)
    }

    pub fn take_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.nodes)
    }

    /// The length and first move of the shortest forced win within `plies` that begins with one of
    /// the legal `moves`.
    pub fn shortest_win(
        &mut self,
        position: &Position,
        moves: &[Move],
        plies: u8,
        budget: &Budget,
    ) -> Result<Option<(u8, Move)>, Undecided> {
        let longest = plies.min(position.board().empty().count());
        // A win comes on an even ply only when every twist loses. That is rare, so an even length
        // is tried after the odd one above it has succeeded.
        for plies in (1..=longest).filter(|&plies| plies % 2 == 1 || plies == longest) {
            if let Some(mv) = self.find(position, moves, Goal::WinWithin(plies), budget)? {
                let sooner = match plies % 2 {
                    // If the budget runs out here, the win already found is kept.
                    1 if plies > 1 => self
                        .find(position, moves, Goal::WinWithin(plies - 1), budget)
                        .unwrap_or(None),
                    _ => None,
                };
                return Ok(Some(sooner.map_or((plies, mv), |mv| (plies - 1, mv))));
            }
        }
        Ok(None)
    }

    /// One of the legal `moves` that reaches the goal.
    pub fn find(
        &mut self,
        position: &Position,
        moves: &[Move],
        goal: Goal,
        budget: &Budget,
    ) -> Result<Option<Move>, Undecided> {
        Ok(self.select(position, moves, goal, budget, true)?.first().copied())
    }

    /// All of the legal `moves` that reach the goal, in the natural order.
    pub fn filter(
        &mut self,
        position: &Position,
        moves: &[Move],
        goal: Goal,
        budget: &Budget,
    ) -> Result<Vec<Move>, Undecided> {
        self.select(position, moves, goal, budget, false)
    }

    fn select(
        &mut self,
        position: &Position,
        moves: &[Move],
        goal: Goal,
        budget: &Budget,
        one_is_enough: bool,
    ) -> Result<Vec<Move>, Undecided> {
        let board = position.board();
        let (Goal::WinWithin(plies) | Goal::Survive(plies)) = goal;
        let (plies, attacks) = (plies.min(board.empty().count()), goal == Goal::WinWithin(plies));
        let found: Vec<Move> = moves.iter().copied().filter(|mv| mv.twist.is_none()).collect();
        if one_is_enough && !found.is_empty() {
            return Ok(found);
        }
        if budget.is_out_of_time() {
            return Err(Undecided);
        }
        let mut asked = [Wide::default(); Cell::COUNT];
        for (cell, twist) in moves.iter().filter_map(|mv| Some((mv.cell.index(), mv.twist?))) {
            asked[cell] = Portable.or(asked[cell], rotation_after(twist));
        }

        let threads = if plies < LEAST_SHARED_PLIES { 1 } else { self.tables.len() };
        let (budget, enough) = budget.share(1.0, self.nodes);
        let budget = budget.split(threads);
        let (found, next_cell) = (Mutex::new(found), AtomicUsize::new(0));
        let path = self.path;
        let work = |table: &mut ProofTable| {
            with_cpu!(path, |cpu| {
                let mut search = ProofSearch::new(cpu, table, budget.clone());
                let cells = search.root_cells(board, plies);
                while let Some(&cell) = cells.get(next_cell.fetch_add(1, Ordering::Relaxed)) {
                    if cpu.is_zero(asked[cell.index()]) {
                        continue;
                    }
                    let rotations =
                        search.root_twists(board, plies, attacks, cell, asked[cell.index()]);
                    if search.budget.is_spent() {
                        break;
                    }
                    let reaches =
                        |&twist: &Twist| !cpu.is_zero(cpu.and(rotations, rotation_after(twist)));
                    let mut found = lock(&found);
                    found.extend(
                        Twist::ALL.into_iter().filter(reaches).map(|twist| Move::new(cell, twist)),
                    );
                    if one_is_enough && !found.is_empty() {
                        enough.request();
                        break;
                    }
                }
                (search.nodes, search.budget.is_spent())
            })
        };
        let reports = crate::threads::each(&mut self.tables[..threads], work);
        self.nodes += reports.iter().map(|(nodes, _)| nodes).sum::<u64>();
        let mut found = found.into_inner().expect("no thread panics with the lock");
        if reports.iter().any(|&(_, was_cut_short)| was_cut_short)
            && (!one_is_enough || found.is_empty())
        {
            return Err(Undecided);
        }
        found.sort();
        Ok(found)
    }
}
