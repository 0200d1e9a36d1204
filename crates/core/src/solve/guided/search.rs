//! The search that builds the proof. It tries the attacks that the selector chooses, and every
//! defence.
//!
//! As in the forward search, a node stands for all rotations of its blocks, and is asked about some
//! in which its mover does not succeed at once. It answers with those in which the attacker is
//! proved to win.

use std::collections::VecDeque;

use super::ratings::{MoveRatings, Rating};
use super::selector::{AttackSelector, CostRange};
use super::shortlist::cost_of;
use super::win_cache::CacheKey;
use super::{GuidedProver, Role};
use crate::game::{Board, Cell, Move};
use crate::simd::Cpu;
use crate::simd::rotations::Wide;
use crate::solve::forward::{ProofNode, ProofSearch};
use crate::solve::rotation::Rotation;
use crate::solve::ways::Rotations;

/// The forward search finds wins this short sooner than the network would.
pub(super) const SHORT_WIN: u8 = 5;
/// The most attacks that are tried in one rotation of one node.
const MOST_TRIES: u8 = 6;
/// A stone chosen for one rotation is tried in another if its rating there is at most
/// `MOST_BELOW_CHOSEN` below that in the first, and at most `MOST_BELOW_BEST` below that of the
/// best move there.
const MOST_BELOW_CHOSEN: Rating = 20;
const MOST_BELOW_BEST: Rating = 150;
/// The selector checks such a rating unless it reaches `TRUSTED_RATING`, and accepts it if it is at
/// most `RATING_TOLERANCE` too high.
const TRUSTED_RATING: Rating = 500;
const RATING_TOLERANCE: i32 = 120;
/// Rating a rotation takes about as long as this many placements of the forward search.
const NODES_PER_ROTATION: u64 = 20;

pub(super) struct GuidedSearch<'a, 't, C> {
    pub cpu: C,
    pub forward: &'a mut ProofSearch<'t, C>,
    pub shared: &'a GuidedProver,
    /// The selector looks for attacks in this range.
    pub costs: CostRange,
    /// The cell of the most recent winning stone, and the rotations that its winning twists led to.
    pub latest_win: Option<(Cell, Wide)>,
}

impl<C: Cpu> GuidedSearch<'_, '_, C> {
    pub fn selector(&mut self) -> AttackSelector<'_, C> {
        let ProofSearch { nodes, budget, .. } = self.forward;
        AttackSelector {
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

    fn attack(&mut self, node: &ProofNode<C>, asked: Rotations<C>) -> Rotations<C> {
        let (cpu, key) = (self.cpu, CacheKey::of(node.board, Role::Attacker));
        cpu.enter(
            #[inline(always)]
            || {
                let (mut won, left) =
                    (cpu.bits(self.shared.cache.wins(key)), node.board.empty().count());
                for plies in [3, SHORT_WIN] {
                    if !(asked - won).is_empty() {
                        won = won | self.forward.wins_within(node, plies.min(left), asked - won);
                    }
                }
                if !(asked - won).is_empty() && left > SHORT_WIN && !self.is_stopped() {
                    self.shared.cache.mark_busy(key);
                    won = won | self.guided_attack(node, asked - won);
                    self.shared.cache.store(key, won.wide);
                }
                asked & won
            },
        )
    }

    /// The result may include rotations that were not asked about.
    pub fn guided_attack(&mut self, node: &ProofNode<C>, mut open: Rotations<C>) -> Rotations<C> {
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                let (mut won, mut tries) = (cpu.bits(Wide::default()), [0; 256]);
                for cell in node.board.empty().cells() {
                    let key = CacheKey::of(node.board.placed(cell).passed(), Role::Defender);
                    won = won
                        | self.wins_by(
                            node,
                            cell,
                            cpu.bits(self.shared.cache.wins(key)) & open.neighbours(),
                        );
                }
                open = open - won;
                let mut ratings = self.rate::<true>(node, open);
                // A failure is likeliest in the hardest rotation, and what wins there often wins in
                // the others.
                while let Some(hardest) =
                    Rotation::each_of(open.wide).min_by_key(|&rotation| ratings.best_from(rotation))
                {
                    let (board, costs) = (hardest.board(node.board), self.costs);
                    tries[hardest.index()] += 1;
                    let attack = (tries[hardest.index()] <= MOST_TRIES)
                        .then(|| self.selector().best_attack(board, costs));
                    if self.is_stopped() {
                        break;
                    }
                    let Some(Move { cell, twist: Some(twist) }) = attack.flatten() else {
                        open = open - cpu.bits(hardest.alone());
                        continue;
                    };
                    let (cell, rotation) = (hardest.inverse().cell(cell), hardest.twisted(twist));
                    let proved = self.try_attack(node, cell, rotation, open, &mut ratings);
                    won = won | self.wins_by(node, cell, proved);
                    open = open - won;
                }
                won
            },
        )
    }

    /// The rotations from which a stone on `cell` and a twist lead to one of `proved`.
    #[inline(always)]
    fn wins_by(&mut self, node: &ProofNode<C>, cell: Cell, proved: Rotations<C>) -> Rotations<C> {
        if !proved.is_empty() {
            self.latest_win = Some((cell, proved.wide));
        }
        proved.neighbours() - node.opponent_fives
    }

    /// Rates the moves from the given rotations, and rules out those that the other side refutes at
    /// once.
    #[inline(always)]
    fn rate<const ATTACKS: bool>(
        &mut self,
        node: &ProofNode<C>,
        from: Rotations<C>,
    ) -> MoveRatings {
        let rotations = from.neighbours() - node.opponent_fives;
        let mut ratings =
            MoveRatings::of(self.cpu, &self.shared.network, node.board, rotations.wide);
        self.forward.nodes += NODES_PER_ROTATION * Rotation::each_of(rotations.wide).count() as u64;
        for cell in node.board.empty().cells() {
            ratings.rule_out(
                cell,
                (rotations - self.forward.not_refuted_at_once::<ATTACKS>(node, cell, rotations))
                    .wide,
            );
        }
        ratings
    }

    /// Tries a stone on `cell` with the twist to `rotation`. The same stone is tried for the other
    /// `open` rotations too, where it looks no harder, as they share the search. Returns the
    /// rotations that it wins in.
    #[inline(always)]
    fn try_attack(
        &mut self,
        node: &ProofNode<C>,
        cell: Cell,
        rotation: Rotation,
        open: Rotations<C>,
        ratings: &mut MoveRatings,
    ) -> Rotations<C> {
        let (cpu, placed) = (self.cpu, node.board.placed(cell).passed());
        let Some(rating) = ratings.at(cell, rotation) else {
            self.selector().penalize(rotation.board(placed));
            return cpu.bits(Wide::default());
        };
        let mut targets = cpu.bits(rotation.alone());
        for other in Rotation::each_of(open.wide) {
            if !other.is_in(targets.neighbours().wide)
                && let Some((its_rating, target)) = ratings.best_twist(cell, other)
                && its_rating + MOST_BELOW_CHOSEN >= rating
                && its_rating + MOST_BELOW_BEST >= ratings.best_from(other)
                && self.confirms_rating(target.board(placed), its_rating)
            {
                targets = targets | cpu.bits(target.alone());
            }
        }
        let progress = self.forward.progress_with(node, cell);
        let proved = self.defend(&node.child(cell, &progress), targets);
        ratings.rule_out(cell, targets.wide);
        if !self.is_stopped() {
            Rotation::each_of((targets - proved).wide)
                .for_each(|rotation| self.selector().penalize(rotation.board(placed)));
        }
        proved
    }

    /// Whether the selector finds an attack about as good as its rating says.
    fn confirms_rating(&mut self, board: Board, rating: Rating) -> bool {
        let goal = self.costs.goal;
        let ceiling = cost_of(i32::from(rating) - RATING_TOLERANCE).max(2.0 * goal);
        rating >= TRUSTED_RATING || self.selector().is_promising(board, CostRange { goal, ceiling })
    }

    /// The cells on which the defender does not lose at once. The best come first, so that a bad
    /// attack fails early.
    #[inline(always)]
    fn defences(&mut self, node: &ProofNode<C>, asked: Rotations<C>) -> Vec<Cell> {
        let ratings = self.rate::<false>(node, asked);
        let best_on = |cell| {
            Rotation::each_of(asked.neighbours().wide)
                .filter_map(|rotation| ratings.at(cell, rotation))
                .max()
        };
        let mut rated = Vec::from_iter(
            node.board.empty().cells().filter_map(|cell| Some((best_on(cell)?, cell))),
        );
        rated.sort_by_key(|&(rating, _)| -rating);
        rated.into_iter().map(|(_, cell)| cell).collect()
    }

    pub fn defend(&mut self, node: &ProofNode<C>, asked: Rotations<C>) -> Rotations<C> {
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
                    let defences = self.forward.not_refuted_at_once::<false>(node, cell, reach);
                    if defences.is_empty() {
                        continue;
                    }
                    let progress = self.forward.progress_with(node, cell);
                    let child = node.child(cell, &progress);
                    // Another thread is searching this child, and has usually cached the answer by
                    // the time this one returns to it.
                    if may_wait
                        && self.shared.cache.is_busy(CacheKey::of(child.board, Role::Attacker))
                    {
                        cells.push_back((cell, false));
                        continue;
                    }
                    lost = lost - (defences - self.attack(&child, defences)).neighbours();
                }
                self.shared.cache.store(CacheKey::of(node.board, Role::Defender), lost.wide);
                lost
            },
        )
    }
}
