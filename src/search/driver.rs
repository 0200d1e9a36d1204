//! Runs an exact search from the root: picks the code for it, and deepens it.

use std::ops::RangeInclusive;

use super::action::{Best, Window};
use super::alphabeta::alphabeta;
use super::config::{Algorithm, SearchConfig, Techniques, Unit};
use super::counters::{Counters, Meter};
use super::enhanced::Enhanced;
use super::minimax::minimax;
use super::mtdf::mtdf;
use super::ordering::Ordering;
use super::table::TranspositionTable;
use super::tree::{GameTree, Tree};
use crate::game::{Board, Move, Position, Score};
use crate::heuristic::{Evaluate, Evaluator};
use crate::simd::{CodePath, Cpu, Node, with_cpu};
use crate::support::limits::Budget;
use crate::support::memory::{MIB, OutOfMemory};
use crate::support::random::Random;

const DIRECT_SHARE: f64 = 0.875;

/// One search of an unfinished position.
pub(crate) struct Task<'a> {
    pub position: &'a Position,
    /// `None` deepens until the budget ends or the game does.
    pub depth: Option<u8>,
    pub budget: Budget,
    /// Boards that the first move may not lead to. Some move must be left.
    pub excluded: &'a [Board],
    pub seed: u64,
}

pub(crate) struct Found {
    pub best_move: Move,
    pub score: Score,
    /// The deepest search that was completed.
    pub depth: u8,
    /// Whether that is the depth that was asked for.
    pub finished: bool,
    pub counters: Counters,
}

impl SearchConfig {
    /// The memory that a search holds in all, and what each level keeps.
    pub fn bytes(&self) -> (usize, usize) {
        let level = size_of::<(Node, Best, Window)>();
        match self.is_plain() {
            true => (0, level),
            false => (
                self.table_mib * MIB + size_of::<Ordering>(),
                level + size_of::<super::ordering::MoveList>(),
            ),
        }
    }

    fn is_plain(&self) -> bool {
        let is_textbook = matches!(self.algorithm, Algorithm::Minimax | Algorithm::AlphaBeta);
        is_textbook && self.techniques == Techniques::NONE && !self.deepen && self.table_mib == 0
    }
}

/// An exact search, with the table that it keeps from move to move.
pub(crate) struct TreeSearch {
    config: SearchConfig,
    evaluator: Evaluator,
    path: CodePath,
    table: Option<TranspositionTable>,
}

impl TreeSearch {
    pub fn new(
        config: SearchConfig,
        evaluator: Evaluator,
        path: CodePath,
    ) -> Result<TreeSearch, OutOfMemory> {
        let table = (config.table_mib > 0)
            .then(|| TranspositionTable::new(config.table_mib * MIB, config.replacement));
        Ok(TreeSearch { config, evaluator, path, table: table.transpose()? })
    }

    pub fn clear(&mut self) {
        self.table.iter_mut().for_each(TranspositionTable::clear);
    }

    pub fn search(&mut self, task: &Task) -> Found {
        self.table.iter_mut().for_each(TranspositionTable::start_search);
        with_cpu!(self.path, |cpu| match &self.evaluator {
            Evaluator::Lines(lines) => self.in_unit(cpu, lines, task),
            other => self.in_unit(cpu, other.rooted_at(task.position), task),
        })
    }

    fn in_unit(&self, cpu: impl Cpu, heuristic: impl Evaluate, task: &Task) -> Found {
        match self.config.unit {
            Unit::Ply => self.run(GameTree::<_, _, false> { cpu, heuristic }, task),
            Unit::Step => self.run(GameTree::<_, _, true> { cpu, heuristic }, task),
        }
    }

    fn run(&self, tree: impl Tree, task: &Task) -> Found {
        let root = Node::new(tree.cpu(), task.position.board());
        let one_ply = self.config.unit.depth_of(1);
        let to_the_end = one_ply * root.board.empty().count();
        let goal = task.depth.unwrap_or(to_the_end).min(to_the_end);
        let mut counters = Counters::default();
        let mut attempt = |depths: RangeInclusive<u8>, share: f64| {
            let budget =
                task.budget.share(share, counters.nodes_visited + counters.ordering_evals).0;
            let (best, depth, meter) = if self.config.is_plain() && task.excluded.is_empty() {
                self.run_plain(tree, &root, depths, Meter::new(budget).sparing(one_ply))
            } else {
                self.run_enhanced(tree, &root, depths, Meter::new(budget).sparing(one_ply), task)
            };
            let finished = !meter.is_stopped();
            counters.add(&meter.finish());
            Some((best.action.to_move()?, best.score, depth, finished))
        };
        // A search that is cut short knows nothing of most moves. So one that goes straight to its
        // depth leaves a part of the budget for deepening, in case it does not get there.
        let direct = (!self.config.deepen && task.depth.is_some())
            .then(|| attempt(goal..=goal, DIRECT_SHARE));
        let found = direct.flatten().or_else(|| attempt(one_ply.min(goal)..=goal, 1.0));
        let (best_move, score, depth, finished) = found.expect("the first ply is always searched");
        let depth = task.depth.filter(|_| finished).unwrap_or(depth);
        Found { best_move, score, depth, finished, counters }
    }

    fn run_plain(
        &self,
        tree: impl Tree,
        root: &Node,
        depths: RangeInclusive<u8>,
        mut meter: Meter,
    ) -> (Best, u8, Meter) {
        let (mut best, mut completed) = (Best::NONE, 0);
        for depth in depths {
            meter.visit_root(depth);
            let found = match self.config.algorithm {
                Algorithm::Minimax => minimax(tree, root, depth, &mut meter),
                _ => alphabeta(tree, root, depth, Window::FULL, &mut meter),
            };
            if meter.is_stopped() {
                break;
            }
            (best, completed) = (found, depth);
            if best.score.is_decisive() {
                break;
            }
        }
        (best, completed, meter)
    }

    fn run_enhanced(
        &self,
        tree: impl Tree,
        root: &Node,
        depths: RangeInclusive<u8>,
        meter: Meter,
        task: &Task,
    ) -> (Best, u8, Meter) {
        let ordering = Ordering::new(
            self.config.techniques,
            Random::new(task.seed, root.board.key()),
            task.excluded,
        );
        let mut search =
            Enhanced::new(tree, root, &self.config, self.table.as_ref(), ordering, meter);
        let (mut best, mut completed) = (Best::NONE, 0);
        // Scores swing with the side that moves last, so a good guess comes from two depths before.
        let mut guesses = [Score::TIE; 2];
        for depth in depths {
            let mut pass = |window: Window| {
                search.meter.visit_root(depth);
                let found = tree.cpu().enter(
                    #[inline(always)]
                    || search.search(root, depth, window),
                );
                (found, search.meter.is_stopped())
            };
            let found = match self.config.algorithm {
                Algorithm::Mtdf => mtdf(guesses[usize::from(depth % 2)], |window| {
                    Some(pass(window)).filter(|(_, is_stopped)| !is_stopped).map(|(found, _)| found)
                }),
                // The move of the depth before is tried first, so even part of a pass improves on it.
                _ => Some(pass(Window::FULL).0).filter(|found| *found != Best::NONE),
            };
            if search.meter.is_stopped() {
                // A loss among the moves seen so far says nothing about the rest.
                let is_sound = |found: &Best| {
                    completed > 0 && found.action != best.action && !found.score.is_loss()
                };
                best = found.filter(is_sound).unwrap_or(best);
                break;
            }
            (best, completed) = (found.unwrap_or(best), depth);
            // No deeper search can change a forced win or loss.
            if best.score.is_decisive() {
                break;
            }
            guesses[usize::from(depth % 2)] = best.score;
            search.deepen(best);
        }
        (best, completed, search.meter)
    }
}
