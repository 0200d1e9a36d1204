//! What the forward search has proved, by position.

use bytemuck::Zeroable;

use super::ways::{BY_PARITY, Turns};
use crate::game::Board;
use crate::simd::Cpu;
use crate::simd::rotations::Wide;
use crate::support::memory::{Buffer, OutOfMemory, bucket_of};

/// The turns in which the mover is known to succeed, and to fail.
pub(super) struct Settled<C> {
    pub succeeds: Turns<C>,
    pub fails: Turns<C>,
}

#[derive(Clone, Copy, Zeroable)]
struct ProofEntry {
    key: u64,
    question: u64,
    /// A node is only asked about turns of one parity, so the failures fit between the successes.
    turns: [u64; 4],
}

/// Where the entry for one question belongs.
pub(super) struct Slot {
    index: usize,
    key: u64,
    question: u64,
    is_odd: bool,
}

pub(super) struct ProofTable {
    entries: Buffer<ProofEntry>,
    /// Entries of earlier epochs count as empty, which makes clearing free.
    epoch: u64,
}

impl ProofTable {
    pub fn new(bytes: usize) -> Result<ProofTable, OutOfMemory> {
        Ok(ProofTable {
            entries: Buffer::resident((bytes / size_of::<ProofEntry>()).max(1))?,
            epoch: 1,
        })
    }

    pub fn clear(&mut self) {
        self.epoch += 1;
    }

    #[inline(always)]
    pub fn slot(&self, board: Board, plies: u8, attacks: bool, is_odd: bool) -> Slot {
        let key = board.key();
        let question = u64::from(plies) << 2 | u64::from(attacks) << 1 | u64::from(is_odd);
        let index = bucket_of(key ^ question << 56, self.entries.len());
        Slot { index, key, question: self.epoch << 8 | question, is_odd }
    }

    #[inline(always)]
    pub fn load<C: Cpu>(&self, cpu: C, slot: &Slot) -> Settled<C> {
        let entry = &self.entries[slot.index];
        let is_hit = entry.key == slot.key && entry.question == slot.question;
        let turns = cpu.bits(if is_hit { Wide(entry.turns) } else { Wide::default() });
        let parity = cpu.bits(BY_PARITY[usize::from(slot.is_odd)]);
        Settled { succeeds: turns & parity, fails: (turns - parity).shifted(3) }
    }

    #[inline(always)]
    pub fn store<C: Cpu>(&mut self, slot: &Slot, known: Settled<C>) {
        let turns = (known.succeeds | known.fails.shifted(1)).wide.0;
        self.entries[slot.index] = ProofEntry { key: slot.key, question: slot.question, turns };
    }
}
