//! The defender's most promising replies: those that leave the attacker the fewest chances, and
//! keep some of its own.

use super::cell_queue::{CellBit, CellQueue};
use super::near_fives::{NearFives, Twists};
use crate::bits::members;
use crate::game::{Board, Stones};

/// The weights of the attacker's open fives, of the defender's, and of those that the defender's
/// stone extends.
const ATTACKERS_FIVES: i32 = 16;
const OWN_FIVES: i32 = 3;
const EXTENDED_FIVES: i32 = 6;
/// The bonus for a reply that undoes the twist, as one proof then serves all eight twists.
const UNDO_BONUS: i32 = 100;
/// The bonus for a reply that has held against another stone of the attacker.
const KILLER_BONUS: i32 = 600;

/// A reply of the defender.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    /// The board after the reply, with the attacker to move.
    pub board: Board,
    /// The twists that lead there.
    pub twists: Twists,
    /// Where the stone is on that board.
    cell: u8,
    danger: i32,
}

impl Reply {
    pub fn stone(self) -> Stones {
        Stones::from_bits(1 << self.cell)
    }
}

pub(super) struct ReplyList {
    replies: Vec<Reply>,
    /// For one twist, the most replies to try, and how far behind the best they may be.
    width: usize,
    margin: i32,
    /// The twists and stones of the replies that have held, which [`Self::clear`] keeps.
    killers: Vec<(Twists, Stones)>,
}

impl ReplyList {
    /// The more free replies are left, the more candidates are tried for this one, up to nearly
    /// all.
    pub fn new(replies: u8) -> ReplyList {
        let replies = usize::from(replies);
        let width = 2 + 2 * replies + replies.pow(3) / 10;
        let margin = (150 + 150 * replies + 3 * replies.pow(3)) as i32;
        ReplyList { replies: Vec::new(), width, margin, killers: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.replies.clear();
    }

    /// Adds the best stones on a board that the defender has twisted already, the best first. None
    /// lets the attacker win at once.
    #[inline(always)]
    pub fn add(&mut self, fives: &NearFives, board: Board, twists: Twists) {
        let attacker = fives.open(board);
        let own = fives.open(board.passed());
        let after = |cell: CellBit| Board {
            opponent: board.opponent | Stones::from_bits(1 << cell),
            ..board
        };
        let mut safe_cells = attacker.saving_cells.bits();
        // A twist that would make five for both sides is no threat.
        if attacker.threats & own.threats != 0 {
            for cell in members(board.empty().bits() & !safe_cells) {
                safe_cells |= u64::from(!fives.wins_at_once(after(cell))) << cell;
            }
        }
        let killers = self.killers.iter().filter(|killer| killer.0 == twists);
        let killers = killers.fold(0, |cells, killer| cells | killer.1.bits());
        let gain = |cell: CellBit| {
            ATTACKERS_FIVES * i32::from(attacker.weight_through[cell % 64])
                + EXTENDED_FIVES * i32::from(own.weight_through[cell % 64])
                + KILLER_BONUS * (killers >> cell & 1) as i32
        };
        let mut cells = CellQueue::new();
        for cell in members(safe_cells) {
            cells.add(cell, gain(cell) as u32);
        }
        let danger = ATTACKERS_FIVES * attacker.weight as i32
            - OWN_FIVES * own.weight as i32
            - if twists == Twists::MAX { UNDO_BONUS } else { 0 };
        let mut best = None;
        for _ in 0..self.width {
            let Some(cell) = cells.take_best() else { break };
            if gain(cell) < *best.get_or_insert(gain(cell)) - self.margin {
                break;
            }
            self.replies.push(Reply {
                board: after(cell),
                twists,
                cell: cell as u8,
                danger: danger - gain(cell),
            });
        }
    }

    pub fn sort(&mut self) {
        self.replies.sort_unstable_by_key(|reply| reply.danger);
    }

    /// From a sorted list, the replies to try that any of `twists` leads to.
    pub fn best_for(&self, twists: Twists) -> impl Iterator<Item = &Reply> {
        let (mut best, replies) = (None, self.replies.iter());
        replies
            .filter(move |reply| reply.twists & twists != 0)
            .take_while(move |reply| {
                reply.danger <= *best.get_or_insert(reply.danger) + self.margin
            })
            .take(self.width)
    }

    /// The one of `twists` whose best reply is the worst, not counting replies that undo it. It is
    /// the likeliest to refute the defence.
    pub fn hardest_of(&self, mut twists: Twists) -> Twists {
        for reply in &self.replies {
            if twists & !reply.twists != 0 {
                twists &= !reply.twists;
            }
        }
        twists & twists.wrapping_neg()
    }

    pub fn remember(&mut self, held: Reply) {
        if !self.killers.contains(&(held.twists, held.stone())) {
            self.killers.push((held.twists, held.stone()));
        }
    }
}
