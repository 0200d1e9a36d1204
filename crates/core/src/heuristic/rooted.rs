//! Any heuristic, as one search uses it.

use super::siblings::{Children, SearchId};
use super::{Evaluate, Evaluator, Network, custom, rate_one_by_one};
use crate::game::{Cell, Color, Position, Score, Stones};
use crate::simd::{Cpu, Node};

/// An [`Evaluator`] within one search, whose root tells which colour moves at each node.
#[derive(Clone, Copy)]
pub struct RootedEvaluator<'a> {
    evaluator: &'a Evaluator,
    first_mover: Color,
    /// Set for a heuristic that takes batches.
    batches: Option<SearchId>,
    /// Whether a position that the mover can win at once is scored as that win, without the
    /// heuristic.
    pub detects_wins: bool,
}

impl<'a> RootedEvaluator<'a> {
    pub(super) fn new(evaluator: &'a Evaluator, root: &Position) -> RootedEvaluator<'a> {
        let side = root.side_to_move();
        let first_mover = if root.stone_count().is_multiple_of(2) { side } else { !side };
        let is_batched = matches!(evaluator, Evaluator::Custom(custom) if custom.is_batched());
        let batches = is_batched.then(SearchId::new);
        RootedEvaluator { evaluator, first_mover, batches, detects_wins: false }
    }

    /// The best placement that does not let the opponent win at once. Placements are checked for
    /// that from the best down, so usually only one is.
    #[inline(always)]
    fn best_by_network(
        self,
        cpu: impl Cpu,
        network: &Network,
        node: &Node,
        cells: Stones,
    ) -> Option<(Score, Cell)> {
        const TAKEN: i32 = i32::MIN;
        // Each key is a score, followed by six bits that break ties in favour of the first cell.
        let mut keys = [TAKEN; Cell::COUNT];
        network.rate_placements(
            cpu,
            node,
            #[inline(always)]
            |cell, score| {
                if cells.contains(cell) {
                    keys[cell.index()] = score.points() << 6 | (63 - cell.index() as i32);
                }
            },
        );
        for _ in 0..cells.count() {
            let best = keys.iter().fold(TAKEN, |best, &key| best.max(key));
            let cell = Cell::from_index(63 - (best as usize & 63));
            if !node.placed(cpu, cell).passed().wins_in_one(cpu) {
                return Some((Score::new(best >> 6), cell));
            }
            keys[cell.index()] = TAKEN;
        }
        let first = cells.cells().next()?;
        Some((-self.evaluate(cpu, &node.placed(cpu, first).passed()), first))
    }
}

impl Evaluate for RootedEvaluator<'_> {
    #[inline(always)]
    fn evaluate(self, cpu: impl Cpu, node: &Node) -> Score {
        cpu.enter(
            #[inline(always)]
            || match self.evaluator {
                _ if self.detects_wins && node.wins_in_one(cpu) => Score::win_at(node.stones + 1),
                Evaluator::Lines(lines) => lines.evaluate(cpu, node),
                Evaluator::Terms(terms) => terms.evaluate(cpu, node),
                Evaluator::Network(network) => network.evaluate(cpu, node),
                Evaluator::Custom(heuristic) => {
                    let plies = node.stones - u8::from(node.twist_pending);
                    let side =
                        if plies.is_multiple_of(2) { self.first_mover } else { !self.first_mover };
                    match self.batches {
                        Some(search) => search.evaluate(heuristic.as_ref(), node, side),
                        None => custom::score(heuristic.evaluate(&Position::new(node.board, side))),
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn expect(self, parent: &Node, children: Children) {
        if let Some(search) = self.batches {
            search.expect(*parent, children);
        }
    }

    #[inline(always)]
    fn rate_placements(self, cpu: impl Cpu, node: &Node, visit: impl FnMut(Cell, Score)) {
        match self.evaluator {
            Evaluator::Network(network) => network.rate_placements(cpu, node, visit),
            _ => rate_one_by_one(self, cpu, node, visit),
        }
    }

    #[inline(always)]
    fn best_placement(self, cpu: impl Cpu, node: &Node, cells: Stones) -> Option<(Score, Cell)> {
        let Evaluator::Network(network) = self.evaluator else { return None };
        cpu.enter(
            #[inline(always)]
            || self.best_by_network(cpu, network, node, cells),
        )
    }
}
