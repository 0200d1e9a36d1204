//! The search of the real game, up to the point where the defender holds by undoing every twist.
//!
//! The defender's stone and twist commute, so its replies are listed by the rotation that the
//! blocks end up in. Each such rotation can be reached after two of the attacker's twists, or after
//! all eight if the defender undoes the twist.

use super::cell_queue::CellQueue;
use super::near_fives::{NearFives, Twists};
use super::reply_list::{Reply, ReplyList};
use super::table::HoldTable;
use super::undo::UndoGame;
use crate::bits::members;
use crate::game::{Board, Move, Stones, Twist};
use crate::limits::Budget;
use crate::simd::Cpu;

/// This many replies that undo the twist are tried before any others are listed.
const QUICK_TRIES: usize = 2;
/// What listing all replies to a stone costs, in nodes of the undo game.
const NODES_PER_LIST: u64 = 10;

pub(super) struct ReplySearch<'a, C> {
    cpu: C,
    fives: &'static NearFives,
    table: &'a HoldTable,
    undo: UndoGame<'a, C>,
    budget: Budget,
    nodes: u64,
}

impl<'a, C: Cpu> ReplySearch<'a, C> {
    pub fn new(cpu: C, table: &'a HoldTable, undo_table: &'a HoldTable, budget: &Budget) -> Self {
        let (fives, undo) = (NearFives::get(), UndoGame::new(cpu, undo_table));
        ReplySearch { cpu, fives, table, undo, budget: budget.clone(), nodes: 0 }
    }

    pub fn is_spent(&self) -> bool {
        self.budget.is_spent()
    }

    /// A move after which the mover is shown to hold, which counts as one of its free `replies`.
    /// No move makes five for the mover.
    pub fn safe_move(&mut self, board: Board, replies: u8) -> Option<Move> {
        // The root is listed only once for each depth, so a wider choice costs little.
        let mut list = ReplyList::new(replies + 4);
        for twist in Twist::ALL {
            list.add(self.fives, board.passed().twisted(twist), 1 << twist.index());
        }
        list.sort();
        let found = self.first_that_holds(&list, Twists::MAX, replies - 1)?;
        let twist = Twist::ALL[found.twists.trailing_zeros() as usize];
        found.stone().twisted(twist.inverse()).cells().next().map(|cell| Move::new(cell, twist))
    }

    /// Whether the side not to move is shown to hold, with this many free replies before it must
    /// undo every twist. Nobody has five.
    pub fn holds(&mut self, board: Board, replies: u8) -> bool {
        if let Some(holds) = self.table.load(board, replies) {
            return holds;
        }
        self.nodes += 1;
        if self.budget.runs_out_at(self.nodes + self.undo.nodes) {
            return false;
        }
        let holds = self.cpu.enter_with(
            self,
            #[inline(always)]
            |search| match replies {
                0 => search.undo.holds(search.fives, board),
                _ => search.answers_every_stone(board, replies),
            },
        );
        if holds || !self.is_spent() {
            self.table.store(board, replies, holds);
        }
        holds
    }

    #[inline(always)]
    fn answers_every_stone(&mut self, board: Board, replies: u8) -> bool {
        let open = self.fives.open(board);
        if open.threats != 0 && self.fives.wins_at_once(board) {
            return false;
        }
        // The defender would have no move left.
        if board.empty().count() <= 1 {
            return true;
        }
        let mut attacks = CellQueue::new();
        for cell in members(board.empty().bits()) {
            attacks.add(cell, open.weight_through[cell].into());
        }
        let (counter_threats, mut list) =
            (self.fives.counter_threats(board), ReplyList::new(replies));
        while let Some(cell) = attacks.take_best() {
            let stone = Stones::from_bits(1 << cell);
            let unblocked =
                counter_threats.iter().filter(|(five, _)| *five & stone == Stones::NONE);
            let twists = unblocked.fold(Twists::MAX, |twists, (_, fatal)| twists & !fatal);
            let placed = Board { mover: board.mover | stone, ..board };
            if twists != 0 && !self.answers_twists(placed, twists, replies, &mut list) {
                return false;
            }
        }
        true
    }

    /// Whether the defender has an answer to each of these twists after the attacker's stone.
    #[inline(always)]
    fn answers_twists(
        &mut self,
        placed: Board,
        mut twists: Twists,
        replies: u8,
        list: &mut ReplyList,
    ) -> bool {
        list.clear();
        list.add(self.fives, placed, Twists::MAX);
        for reply in list.best_for(twists).take(QUICK_TRIES) {
            if self.holds(reply.board, 0) {
                return true;
            }
        }
        self.nodes += NODES_PER_LIST;
        for first in Twist::ALL {
            for &second in &Twist::ALL[first.index()..] {
                let answered = twists_answered(first, second);
                if answered & twists != 0 {
                    list.add(self.fives, placed.twisted(first).twisted(second), answered);
                }
            }
        }
        list.sort();
        while twists != 0 {
            let Some(found) = self.first_that_holds(list, list.hardest_of(twists), replies - 1)
            else {
                return false;
            };
            twists &= !found.twists;
            list.remember(found);
        }
        true
    }

    /// Short proofs are so much cheaper that all replies are tried for those first.
    #[inline(always)]
    fn first_that_holds(&mut self, list: &ReplyList, twists: Twists, replies: u8) -> Option<Reply> {
        for fewer in
            (0..=replies).filter(|&fewer| fewer == 0 || (replies - fewer).is_multiple_of(3))
        {
            for reply in list.best_for(twists) {
                if self.holds(reply.board, fewer) {
                    return Some(*reply);
                }
            }
        }
        None
    }
}

/// The attacker's twists from which one more twist reaches the same rotation as these two, which
/// are in the natural order. The set is empty for a pair that turns nothing, or that repeats an
/// earlier pair's rotation.
fn twists_answered(first: Twist, second: Twist) -> Twists {
    if first.block() != second.block() {
        1 << first.index() | 1 << second.index()
    } else if first == second && first < first.inverse() {
        1 << first.index() | 1 << first.inverse().index()
    } else {
        0
    }
}
