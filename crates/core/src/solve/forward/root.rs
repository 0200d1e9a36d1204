//! The entry points of the forward search. They take a real board, whose blocks are not turned.

use super::node::{Progress, ProofNode};
use super::{ProofSearch, cell_of};
use crate::game::{Board, Cell};
use crate::simd::Cpu;
use crate::simd::rotations::Wide;
use crate::solve::ways::{UNROTATED, Ways};

impl<C: Cpu> ProofSearch<'_, C> {
    /// Calls `work` on the node for an unfinished board.
    #[inline(always)]
    pub fn at_root<R>(
        &mut self,
        board: Board,
        plies: u8,
        work: impl FnOnce(&mut Self, &ProofNode<C>) -> R,
    ) -> R {
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                let mut sides = [Progress([Ways::none(cpu); 5]); 2];
                for (progress, stones) in sides.iter_mut().zip([board.mover, board.opponent]) {
                    for cell in stones.cells() {
                        *progress = progress.with(self.through[cell.index()]);
                    }
                }
                let [mover, opponent] = &sides;
                let opponent_fives = opponent.0[4].rotations();
                work(
                    self,
                    &ProofNode { board, mover, opponent, opponent_fives, plies, is_odd: false },
                )
            },
        )
    }

    /// The empty cells, the most promising first.
    pub fn root_cells(&mut self, board: Board, plies: u8) -> Vec<Cell> {
        let mut ranked = [0; Cell::COUNT];
        let count = self.at_root(
            board,
            plies,
            #[inline(always)]
            |search, node| {
                let all = search.all_ways;
                search.rank(node, all, &mut ranked)
            },
        );
        ranked[..count].sort_unstable_by(|a, b| b.cmp(a));
        ranked[..count].iter().map(|&entry| cell_of(entry)).collect()
    }

    /// Of the `asked` rotations that are one twist from the board, those in which the mover
    /// succeeds by placing on `cell` and twisting there. The answer is meaningless if the budget
    /// has run out.
    pub fn root_twists(
        &mut self,
        board: Board,
        plies: u8,
        attacks: bool,
        cell: Cell,
        asked: Wide,
    ) -> Wide {
        self.at_root(
            board,
            plies,
            #[inline(always)]
            |search, node| {
                let asked = search.cpu.bits(asked) & search.cpu.bits(UNROTATED).neighbours();
                let fives = node.mover.beyond(4, search.through[cell.index()]).rotations() & asked;
                let undecided = asked - fives - node.opponent_fives;
                if attacks {
                    ((fives - node.opponent_fives) | search.place::<true>(node, cell, undecided))
                        .wide
                } else {
                    (fives | search.place::<false>(node, cell, undecided)).wide
                }
            },
        )
    }
}
