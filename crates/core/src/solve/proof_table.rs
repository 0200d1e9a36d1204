//! The transposition table of the forward search.

use bytemuck::Zeroable;

use super::ways::{BY_PARITY, Rotations};
use crate::game::Board;
use crate::memory::{Buffer, OutOfMemory, bucket_of};
use crate::simd::Cpu;
use crate::simd::rotations::Wide;

/// The rotations in which the mover is known to succeed, and to fail.
pub(super) struct Proved<C> {
    pub succeeds: Rotations<C>,
    pub fails: Rotations<C>,
}

#[derive(Clone, Copy, Zeroable)]
struct ProofEntry {
    key: u64,
    question: u64,
    /// A node is only asked about rotations of one parity, so the failures fit between the
    /// successes.
    rotations: [u64; 4],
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
    pub fn load<C: Cpu>(&self, cpu: C, slot: &Slot) -> Proved<C> {
        let entry = &self.entries[slot.index];
        let is_hit = entry.key == slot.key && entry.question == slot.question;
        let rotations = cpu.bits(if is_hit { Wide(entry.rotations) } else { Wide::default() });
        let parity = cpu.bits(BY_PARITY[usize::from(slot.is_odd)]);
        Proved { succeeds: rotations & parity, fails: (rotations - parity).shifted(3) }
    }

    #[inline(always)]
    pub fn store<C: Cpu>(&mut self, slot: &Slot, known: Proved<C>) {
        let rotations = (known.succeeds | known.fails.shifted(1)).wide.0;
        self.entries[slot.index] = ProofEntry { key: slot.key, question: slot.question, rotations };
    }
}
