//! The game that is left when the defender undoes every twist.
//!
//! The blocks then stand still. The attacker wins by filling one of the near fives, and the
//! defender need only put a stone on each: a Maker-Breaker game. The defender's own fives are left
//! out, as they could only help it.

use super::cell_queue::{CellBit, CellQueue};
use super::near_fives::NearFives;
use super::table::HoldTable;
use crate::bits::members;
use crate::game::{Board, Cell, Stones};
use crate::simd::Cpu;

/// The defender holds if the open fives weigh less than half of a complete one, by always taking
/// the heaviest cell (the theorem of Erdős and Selfridge).
const HARMLESS_WEIGHT: u32 = 16;
/// From this weight on, the defender holds too seldom to be worth a search.
const HOPELESS_WEIGHT: u32 = 72;
const REPLIES_TRIED: usize = 5;

/// Some of the fives that were open at the start, a bit each.
type FiveSet = u64;

#[derive(Clone, Copy)]
struct UndoNode {
    /// The open fives that lack one, two, three, four and five stones.
    lacking: [FiveSet; 5],
    attacker: u64,
    empty: u64,
}

impl UndoNode {
    #[inline(always)]
    fn open(&self) -> FiveSet {
        self.lacking.iter().fold(0, |open, fives| open | fives)
    }

    /// An open five weighs 1, and twice as much with each stone.
    #[inline(always)]
    fn weight(&self, fives: FiveSet) -> u32 {
        self.lacking.iter().fold(0, |sum, lacking| 2 * sum + (lacking & fives).count_ones())
    }

    #[inline(always)]
    fn block(&mut self, cell: CellBit, through: FiveSet) {
        self.lacking = self.lacking.map(|fives| fives & !through);
        self.empty &= !(1 << cell);
    }

    #[inline(always)]
    fn attack(&mut self, cell: CellBit, through: FiveSet) {
        for index in 0..5 {
            let advanced = self.lacking.get(index + 1).map_or(0, |fives| fives & through);
            self.lacking[index] = self.lacking[index] & !through | advanced;
        }
        self.attacker |= 1 << cell;
        self.empty &= !(1 << cell);
    }
}

pub(super) struct UndoGame<'a, C> {
    cpu: C,
    table: &'a HoldTable,
    through: [FiveSet; 64],
    pub nodes: u64,
}

impl<'a, C: Cpu> UndoGame<'a, C> {
    pub fn new(cpu: C, table: &'a HoldTable) -> Self {
        UndoGame { cpu, table, through: [0; 64], nodes: 0 }
    }

    /// Whether the side not to move is shown to hold.
    #[inline(always)]
    pub fn holds(&mut self, fives: &NearFives, board: Board) -> bool {
        let mut node =
            UndoNode { lacking: [0; 5], attacker: board.mover.bits(), empty: board.empty().bits() };
        let mut count = 0;
        self.through = [0; 64];
        fives.for_each_free(
            board.opponent,
            #[inline(always)]
            |_, five| {
                let bit = 1 << (count % FiveSet::BITS);
                count += 1;
                // A five that is already full needs only a twist, so it counts as lacking one
                // stone.
                node.lacking[usize::from((five & !board.mover).count()).saturating_sub(1)] |= bit;
                members(five.bits()).for_each(|cell| self.through[cell % 64] |= bit);
            },
        );
        count <= FiveSet::BITS
            && node.lacking[0] == 0
            && node.weight(FiveSet::MAX) < HOPELESS_WEIGHT
            && self.search(node)
    }

    /// The attacker is to move, and no five lacks just one stone.
    #[inline(always)]
    fn search(&mut self, mut node: UndoNode) -> bool {
        if node.weight(FiveSet::MAX) < HARMLESS_WEIGHT {
            return true;
        }
        self.nodes += 1;
        let Some(mut attacks) = self.simplify(&mut node) else { return true };
        let board = self.reduced_board(&node);
        if let Some(holds) = self.table.load(board, 0) {
            return holds;
        }
        let mut holds = true;
        while holds && let Some(cell) = attacks.take_best() {
            holds = self.has_reply(node, cell);
        }
        self.table.store(board, 0, holds);
        holds
    }

    /// Whether the defender has an answer to a stone on `cell`.
    #[inline(always)]
    fn has_reply(&mut self, mut node: UndoNode, cell: CellBit) -> bool {
        node.attack(cell, self.through(cell));
        let (cpu, mut replies) = (self.cpu, CellQueue::new());
        for reply in members(node.empty) {
            if node.lacking[0] & !self.through(reply) == 0 {
                replies.add(reply, node.weight(self.through(reply)));
            }
        }
        for _ in 0..REPLIES_TRIED {
            let (Some(reply), mut child) = (replies.take_best(), node) else { break };
            child.block(reply, self.through(reply));
            if cpu.enter_with(
                self,
                #[inline(always)]
                |game| game.search(child),
            ) {
                return true;
            }
        }
        false
    }

    /// Removes the cells and fives that cannot affect the result. Returns the cells that the
    /// attacker should try, or `None` if the attacker cannot win what is left.
    #[inline(always)]
    fn simplify(&self, node: &mut UndoNode) -> Option<CellQueue> {
        'again: loop {
            let (mut cells, mut fives, mut count) = ([0; Cell::COUNT], [0; Cell::COUNT], 0);
            let open = node.open();
            for cell in members(node.empty) {
                (cells[count], fives[count]) = (cell, self.through(cell) & open);
                node.empty &= !(u64::from(fives[count] == 0) << cell);
                count += usize::from(fives[count] != 0);
            }
            // The attacker gets at most half of the cells, rounded up.
            for index in count.div_ceil(2)..5 {
                node.lacking[index] = 0;
            }
            if node.weight(FiveSet::MAX) < HARMLESS_WEIGHT {
                return None;
            }
            let (fives, mut attacks) = (&fives[..count], CellQueue::new());
            for (index, (&cell, &own)) in cells.iter().zip(fives).enumerate() {
                // A cell is no better than another that is on all of its fives.
                if fives.iter().filter(|&&other| own & !other == 0).count() == 1 {
                    attacks.add(cell, node.weight(own));
                } else if fives[index + 1..].contains(&own) {
                    // Of two cells with the same fives, the defender is sure to get one.
                    node.block(cell, own);
                    continue 'again;
                }
            }
            return Some(attacks);
        }
    }

    /// The node as a board on which every cell that no longer matters is the defender's.
    #[inline(always)]
    fn reduced_board(&self, node: &UndoNode) -> Board {
        let (open, mut attacker) = (node.open(), 0);
        for cell in members(node.attacker) {
            attacker |= u64::from(self.through(cell) & open != 0) << cell;
        }
        Board {
            mover: Stones::from_bits(attacker),
            opponent: !Stones::from_bits(attacker | node.empty),
        }
    }

    #[inline(always)]
    fn through(&self, cell: CellBit) -> FiveSet {
        self.through[cell % 64]
    }
}
