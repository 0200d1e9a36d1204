//! The search that proves: it tries the attacks that the scout names, and every defence.
//!
//! As in the forward search, a node stands for all turns of its blocks, and is asked about some in which
//! its mover does not succeed at once. It answers with those in which the attacker is proved to win.

use std::collections::VecDeque;

use super::ratings::{MoveRatings, Rating};
use super::selector::{CostRange, Scout};
use super::shortlist::cost_of;
use super::win_cache::Topic;
use super::{GuidedProver, Stance};
use crate::game::{Board, Cell, Move};
use crate::simd::Cpu;
use crate::simd::rotations::Wide;
use crate::solve::forward::{ProofNode, ProofSearch};
use crate::solve::rotation::Turning;
use crate::solve::ways::Turns;

/// The forward search finds wins this short sooner than the network would.
pub(super) const SHORT_WIN: u8 = 5;
/// The attacks that are tried in one turn of one node.
const MOST_TRIES: u8 = 6;
/// To share a stone, a turn may be rated this far below the one that chose it, and below its own best move.
const HARDER_AT_MOST: Rating = 20;
const WORSE_AT_MOST: Rating = 150;
/// The scout checks such a rating unless it is this high, and may find it this much too high.
const BEYOND_DOUBT: Rating = 500;
const DISAPPOINTMENT: i32 = 120;
/// Rating a turn takes about as long as this many placements of the forward search.
const NODES_PER_TURN: u64 = 20;

pub(super) struct GuidedSearch<'a, 't, C> {
    pub cpu: C,
    pub forward: &'a mut ProofSearch<'t, C>,
    pub shared: &'a GuidedProver,
    /// The scout looks for attacks in this range.
    pub costs: CostRange,
    /// The stone that last won somewhere, and the turns that its twist won in.
    pub latest_win: Option<(Cell, Wide)>,
}

impl<C: Cpu> GuidedSearch<'_, '_, C> {
    pub fn scout(&mut self) -> Scout<'_, C> {
        let ProofSearch { nodes, budget, .. } = self.forward;
        Scout {
            cpu: self.cpu,
            network: &self.shared.network,
            lists: &self.shared.lists,
            nodes,
            budget,
        }
    }

    fn is_stopped(&mut self) -> bool {
        self.forward.budget.runs_out_at(self.forward.nodes)
    }

    fn attack(&mut self, node: &ProofNode<C>, asked: Turns<C>) -> Turns<C> {
        let (cpu, topic) = (self.cpu, Topic::of(node.board, Stance::Attacker));
        cpu.enter(
            #[inline(always)]
            || {
                let (mut won, left) =
                    (cpu.bits(self.shared.lessons.recall(topic)), node.board.empty().count());
                for plies in [3, SHORT_WIN] {
                    if !(asked - won).is_empty() {
                        won = won | self.forward.wins_within(node, plies.min(left), asked - won);
                    }
                }
                if !(asked - won).is_empty() && left > SHORT_WIN && !self.is_stopped() {
                    self.shared.lessons.begin(topic);
                    won = won | self.attack_as_guided(node, asked - won);
                    self.shared.lessons.learn(topic, won.wide);
                }
                asked & won
            },
        )
    }

    /// May also name turns that were not asked about.
    pub fn attack_as_guided(&mut self, node: &ProofNode<C>, mut open: Turns<C>) -> Turns<C> {
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                let (mut won, mut tries) = (cpu.bits(Wide::default()), [0; 256]);
                for cell in node.board.empty().cells() {
                    let topic = Topic::of(node.board.placed(cell).passed(), Stance::Defender);
                    won = won
                        | self.wins_by(
                            node,
                            cell,
                            cpu.bits(self.shared.lessons.recall(topic)) & open.neighbours(),
                        );
                }
                open = open - won;
                let mut ratings = self.rate::<true>(node, open);
                // A failure is likeliest in the hardest turn, and what wins there often wins in the others.
                while let Some(hardest) =
                    Turning::each_of(open.wide).min_by_key(|&turn| ratings.best_from(turn))
                {
                    let (board, costs) = (hardest.board(node.board), self.costs);
                    tries[hardest.index()] += 1;
                    let attack = (tries[hardest.index()] <= MOST_TRIES)
                        .then(|| self.scout().best_attack(board, costs));
                    if self.is_stopped() {
                        break;
                    }
                    let Some(Move { cell, twist: Some(twist) }) = attack.flatten() else {
                        open = open - cpu.bits(hardest.alone());
                        continue;
                    };
                    let (cell, turn) = (hardest.inverse().cell(cell), hardest.twisted(twist));
                    let proved = self.try_attack(node, cell, turn, open, &mut ratings);
                    won = won | self.wins_by(node, cell, proved);
                    open = open - won;
                }
                won
            },
        )
    }

    /// The turns from which a stone on `cell` and a twist lead to one of `proved`.
    #[inline(always)]
    fn wins_by(&mut self, node: &ProofNode<C>, cell: Cell, proved: Turns<C>) -> Turns<C> {
        if !proved.is_empty() {
            self.latest_win = Some((cell, proved.wide));
        }
        proved.neighbours() - node.opponent_fives
    }

    /// Rates the moves from some turns, and rules out those that the other side answers at once.
    #[inline(always)]
    fn rate<const ATTACKS: bool>(&mut self, node: &ProofNode<C>, from: Turns<C>) -> MoveRatings {
        let turns = from.neighbours() - node.opponent_fives;
        let mut ratings = MoveRatings::of(self.cpu, &self.shared.network, node.board, turns.wide);
        self.forward.nodes += NODES_PER_TURN * Turning::each_of(turns.wide).count() as u64;
        for cell in node.board.empty().cells() {
            ratings.rule_out(
                cell,
                (turns - self.forward.unpunished::<ATTACKS>(node, cell, turns)).wide,
            );
        }
        ratings
    }

    /// Tries a stone on `cell` with the twist to `turn`. The same stone is tried for the other `open`
    /// turns too, where it looks no harder, as they share the search. Returns the turns that it wins in.
    #[inline(always)]
    fn try_attack(
        &mut self,
        node: &ProofNode<C>,
        cell: Cell,
        turn: Turning,
        open: Turns<C>,
        ratings: &mut MoveRatings,
    ) -> Turns<C> {
        let (cpu, placed) = (self.cpu, node.board.placed(cell).passed());
        let Some(rating) = ratings.at(cell, turn) else {
            self.scout().doubt(turn.board(placed));
            return cpu.bits(Wide::default());
        };
        let mut targets = cpu.bits(turn.alone());
        for other in Turning::each_of(open.wide) {
            if !other.is_in(targets.neighbours().wide)
                && let Some((its_rating, target)) = ratings.best_twist(cell, other)
                && its_rating + HARDER_AT_MOST >= rating
                && its_rating + WORSE_AT_MOST >= ratings.best_from(other)
                && self.holds_up(target.board(placed), its_rating)
            {
                targets = targets | cpu.bits(target.alone());
            }
        }
        let advance = self.forward.advance(node, cell);
        let proved = self.defend(&node.child(cell, &advance), targets);
        ratings.rule_out(cell, targets.wide);
        if !self.is_stopped() {
            Turning::each_of((targets - proved).wide)
                .for_each(|turn| self.scout().doubt(turn.board(placed)));
        }
        proved
    }

    /// Whether the scout finds an attack about as good as its rating says.
    fn holds_up(&mut self, board: Board, rating: Rating) -> bool {
        let goal = self.costs.goal;
        let ceiling = cost_of(i32::from(rating) - DISAPPOINTMENT).max(2.0 * goal);
        rating >= BEYOND_DOUBT || self.scout().is_promising(board, CostRange { goal, ceiling })
    }

    /// The cells that the defender can hold out on, the best first, so that a bad attack fails soon.
    #[inline(always)]
    fn defences(&mut self, node: &ProofNode<C>, asked: Turns<C>) -> Vec<Cell> {
        let ratings = self.rate::<false>(node, asked);
        let best_on = |cell| {
            Turning::each_of(asked.neighbours().wide)
                .filter_map(|turn| ratings.at(cell, turn))
                .max()
        };
        let mut rated = Vec::from_iter(
            node.board.empty().cells().filter_map(|cell| Some((best_on(cell)?, cell))),
        );
        rated.sort_by_key(|&(rating, _)| -rating);
        rated.into_iter().map(|(_, cell)| cell).collect()
    }

    pub fn defend(&mut self, node: &ProofNode<C>, asked: Turns<C>) -> Turns<C> {
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                let mut lost = asked;
                let mut cells = VecDeque::from_iter(
                    self.defences(node, asked).into_iter().map(|cell| (cell, true)),
                );
                while let Some((cell, may_wait)) = cells.pop_front() {
                    let reach = lost.neighbours() - node.opponent_fives;
                    let defences = self.forward.unpunished::<false>(node, cell, reach);
                    if defences.is_empty() {
                        continue;
                    }
                    let advance = self.forward.advance(node, cell);
                    let child = node.child(cell, &advance);
                    // By the time that this thread comes back, the other has mostly left the answer.
                    if may_wait
                        && self.shared.lessons.is_busy(Topic::of(child.board, Stance::Attacker))
                    {
                        cells.push_back((cell, false));
                        continue;
                    }
                    lost = lost - (defences - self.attack(&child, defences)).neighbours();
                }
                self.shared.lessons.learn(Topic::of(node.board, Stance::Defender), lost.wide);
                lost
            },
        )
    }
}
