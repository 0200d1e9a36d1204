//! The forward proof search: can one side, the attacker, force a win within some plies?
//!
//! A node is the stones as they lie at the root, and stands for all 256 rotations of the blocks. It
//! is asked about some of those rotations, and answers with the ones in which its mover *succeeds*:
//! wins, if it attacks, and otherwise keeps the attacker from winning in time.

mod node;
mod root;

use super::proof_table::{ProofTable, Proved};
use super::ways::{Rotations, Ways};
use crate::game::Cell;
use crate::limits::Budget;
use crate::selection::take_largest;
use crate::simd::Cpu;
use crate::simd::rotations::Wide;
pub(super) use node::ProofNode;
use node::{Progress, succeeds_at_once};

/// The priority bonus for the cell that last caused a cutoff.
const KILLER_BONUS: u32 = 20;

pub(super) struct ProofSearch<'a, C> {
    cpu: C,
    through: [Ways<C>; Cell::COUNT],
    all_ways: Ways<C>,
    table: &'a mut ProofTable,
    pub budget: Budget,
    /// Placements tried.
    pub nodes: u64,
    /// For each number of plies left, the cell that last caused a cutoff.
    killers: [Option<Cell>; Cell::COUNT + 1],
}

impl<'a, C: Cpu> ProofSearch<'a, C> {
    pub fn new(cpu: C, table: &'a mut ProofTable, budget: Budget) -> Self {
        let through = Ways::through_each_cell(cpu);
        let all_ways = through.iter().fold(Ways::none(cpu), |all, &ways| all | ways);
        ProofSearch {
            cpu,
            through,
            all_ways,
            table,
            budget,
            nodes: 0,
            killers: [None; Cell::COUNT + 1],
        }
    }

    /// The mover's progress with a stone on `cell`.
    #[inline(always)]
    pub fn progress_with(&self, node: &ProofNode<C>, cell: Cell) -> Progress<C> {
        node.mover.with(self.through[cell.index()])
    }

    /// Of the `asked` rotations, those in which the opponent does not succeed at once after the
    /// mover's stone on `cell`.
    #[inline(always)]
    pub fn not_refuted_at_once<const ATTACKS: bool>(
        &self,
        node: &ProofNode<C>,
        cell: Cell,
        asked: Rotations<C>,
    ) -> Rotations<C> {
        let through = self.through[cell.index()];
        let replies = (node.opponent.0[3] - node.mover.beyond(0, through)).rotations();
        asked - succeeds_at_once(!ATTACKS, replies, node.mover.beyond(4, through).rotations())
    }

    /// Of the `asked` rotations, in none of which the mover wins at once, those in which it wins in
    /// time.
    #[inline(always)]
    pub fn wins_within(
        &mut self,
        node: &ProofNode<C>,
        plies: u8,
        asked: Rotations<C>,
    ) -> Rotations<C> {
        let cpu = self.cpu;
        let won = cpu.enter(
            #[inline(always)]
            || self.search::<true>(&ProofNode { plies, ..*node }, asked),
        );
        if self.budget.is_spent() { cpu.bits(Wide::default()) } else { won }
    }

    /// Of the `asked` rotations, in none of which anybody has five after the mover's stone on
    /// `cell`, those in which the mover succeeds when its twist leads there.
    #[inline(always)]
    fn place<const ATTACKS: bool>(
        &mut self,
        node: &ProofNode<C>,
        cell: Cell,
        asked: Rotations<C>,
    ) -> Rotations<C> {
        self.nodes += 1;
        let none = self.cpu.bits(Wide::default());
        let plies = node.plies - 1;
        if plies == 0 {
            return if ATTACKS { none } else { asked };
        }
        let through = self.through[cell.index()];
        let mut open = asked;
        if ATTACKS && plies <= 2 {
            // The last stone must complete a threat that is two twists away at most.
            let threats = node.mover.beyond(3, through) - node.opponent.0[0];
            if threats.is_empty() {
                return none;
            }
            let near = threats.rotations().neighbours();
            open = open & (near | near.neighbours());
            if open.is_empty() {
                return none;
            }
        }
        open = self.not_refuted_at_once::<ATTACKS>(node, cell, open);
        if open.is_empty() || (plies == 1 && !ATTACKS) {
            return open;
        }
        let progress = self.progress_with(node, cell);
        let child = node.child(cell, &progress);
        let cpu = self.cpu;
        open - match (ATTACKS, plies) {
            (true, 2) => cpu.enter(
                #[inline(always)]
                || self.defend_last(&child, open),
            ),
            (true, _) => cpu.enter(
                #[inline(always)]
                || self.search::<false>(&child, open),
            ),
            (false, _) => cpu.enter(
                #[inline(always)]
                || self.search::<true>(&child, open),
            ),
        }
    }

    /// Of the `asked` rotations, in none of which the mover succeeds at once, those in which it
    /// does later.
    #[inline(always)]
    fn search<const ATTACKS: bool>(
        &mut self,
        node: &ProofNode<C>,
        asked: Rotations<C>,
    ) -> Rotations<C> {
        let cpu = self.cpu;
        let own = self.within_reach(node.mover, node.opponent, node.plies.div_ceil(2));
        let other = self.within_reach(node.opponent, node.mover, node.plies / 2);
        if if ATTACKS { own } else { other }.is_empty() {
            return if ATTACKS { cpu.bits(Wide::default()) } else { asked };
        }
        let slot = self.table.slot(node.board, node.plies, ATTACKS, node.is_odd);
        let Proved { mut succeeds, mut fails } = self.table.load(cpu, &slot);
        let mut open = asked - succeeds - fails;
        if open.is_empty() || self.budget.runs_out_at(self.nodes) {
            return asked & succeeds;
        }

        let mut ranked = [0; Cell::COUNT];
        let mut count = self.rank(node, own | other, &mut ranked);
        while let Some(cell) = take_largest(&mut ranked[..count]).map(cell_of) {
            count -= 1;
            let gained = self.place::<ATTACKS>(node, cell, open.neighbours() - node.opponent_fives);
            if self.budget.is_spent() {
                return asked;
            }
            if gained.is_empty() {
                continue;
            }
            succeeds = succeeds | (gained.neighbours() - node.opponent_fives);
            open = open - succeeds;
            if open.is_empty() {
                self.killers[usize::from(node.plies)] = Some(cell);
                break;
            }
        }
        fails = fails | open;
        self.table.store(&slot, Proved { succeeds, fails });
        asked & succeeds
    }

    /// [`Self::search`] for the defender's last move: it must block the threats or twist away.
    #[inline(always)]
    fn defend_last(&mut self, node: &ProofNode<C>, asked: Rotations<C>) -> Rotations<C> {
        let threats = node.opponent.0[3] - node.mover.0[0];
        let no_stone = succeeds_at_once(true, threats.rotations(), node.mover.0[4].rotations());
        let mut open = asked - (asked.neighbours() - node.opponent_fives - no_stone).neighbours();
        let relevant = threats | (node.mover.0[3] - node.opponent.0[0]);
        for cell in node.board.empty().cells() {
            if open.is_empty() {
                break;
            }
            if !(relevant & self.through[cell.index()]).is_empty() {
                let last = ProofNode { plies: 2, ..*node };
                open = open
                    - self
                        .place::<false>(&last, cell, open.neighbours() - node.opponent_fives)
                        .neighbours();
            }
        }
        asked - open
    }

    /// The ways that a side could still complete with this many more stones.
    #[inline(always)]
    fn within_reach(&self, side: &Progress<C>, other: &Progress<C>, stones: u8) -> Ways<C> {
        let started = if stones >= 5 { self.all_ways } else { side.0[4 - usize::from(stones)] };
        started - other.0[0]
    }

    /// Lists the cells worth trying, each with its priority, and returns their number. A stone
    /// never harms its owner, so a cell on no `relevant` way is tried only if there is no other.
    #[inline(always)]
    fn rank(
        &self,
        node: &ProofNode<C>,
        relevant: Ways<C>,
        ranked: &mut [u32; Cell::COUNT],
    ) -> usize {
        let (own, other) = (node.mover, node.opponent);
        let (own_open, other_open) = (relevant - other.0[0], relevant - own.0[0]);
        // Ways with two, three and four stones of one side: to extend or to block.
        let strong = (own.0[2] & own_open) | (other.0[2] & other_open);
        let medium = (own.0[1] & own_open) | (other.0[1] & other_open);
        let urgent = (other.0[3] & other_open) | (own.0[3] & own_open);
        let mut count = 0;
        for cell in node.board.empty().cells() {
            let through = self.through[cell.index()];
            let mut priority = 0;
            // This close to the leaves, trying a cell costs less than rating it.
            if node.plies > 3 {
                priority = 16 * (urgent & through).count()
                    + 4 * (strong & through).count()
                    + (medium & through).count();
            }
            if self.killers[usize::from(node.plies)] == Some(cell) {
                priority += KILLER_BONUS;
            }
            ranked[count] = priority << 8 | cell.index() as u32;
            count += usize::from(!(relevant & through).is_empty());
        }
        count.max(1)
    }
}

fn cell_of(entry: u32) -> Cell {
    Cell::from_index(entry as usize & 0xff)
}
