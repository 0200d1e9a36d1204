//! Runs one thread's search from the root: picks the tree for it, deepens it, and keeps to its budget.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::action::{Action, Window};
use super::busy::BusyNodes;
use super::config::SearchConfig;
use super::context::Context;
use super::counters::{Counters, Meter};
use super::enhanced::EnhancedTree;
use super::observer::Observer;
use super::picker::Picker;
use super::plain::PlainTree;
use super::pv::RootResult;
use super::rules::Rules;
use super::settings::Style;
use super::table::TranspositionTable;
use super::task::{SearchResult, SearchTask};
use super::technique::{Aspiration, Settings, Start, Techniques};
use super::tree::{Tree, as_algorithms_see};
use super::visit::Depth;
use crate::game::Score;
use crate::heuristic::Evaluate;
use crate::random::Random;
use crate::simd::{Cpu, Node};

/// The part of the budget for a search that goes straight to its depth.
const DIRECT_SHARE: f64 = 0.875;
/// What finishing a line may take even when the time is up: a fraction of a millisecond.
const NODES_FOR_A_LINE: u64 = 20_000;

pub(super) struct Driver<'a, C, H> {
    pub config: &'a SearchConfig,
    pub table: Option<&'a TranspositionTable>,
    pub busy: Option<&'a Arc<BusyNodes>>,
    pub rules: Rules<C, H>,
    pub root: Node,
    pub task: &'a SearchTask<'a>,
}

impl<C: Cpu, H: Evaluate> Driver<'_, C, H> {
    pub fn run(&self, mut observer: Option<&mut dyn Observer>) -> SearchResult {
        let (task, one_ply) = (self.task, self.config.unit.depth_of(1));
        let to_the_end = one_ply * self.root.board.empty().count();
        let goal = task.depth.unwrap_or(to_the_end).min(to_the_end);
        let mut counters = Counters::default();
        let mut attempt = |depths: RangeInclusive<Depth>, share: f64| {
            let used = counters.nodes_visited + counters.ordering_evals;
            let meter = Meter::new(task.budget.share(share, used).0).sparing(one_ply);
            let observer = observer.as_mut().map(|observer| &mut **observer as _);
            let (best, meter) = self.attempt(depths, meter, observer);
            let finished = !meter.is_stopped();
            counters.add(&meter.finish());
            best.map(|(principal, depth)| (principal, depth, finished))
        };
        // A search that is cut short knows nothing of most moves. So one that goes straight to its
        // depth leaves a part of the budget for deepening, in case it does not get there.
        let is_direct = !self.config.settings.deepen && task.depth.is_some();
        let direct = is_direct.then(|| attempt(goal..=goal, DIRECT_SHARE)).flatten();
        let found = direct.or_else(|| attempt(one_ply.min(goal)..=goal, 1.0));
        let (principal, depth, finished) = found.expect("the first ply is always searched");
        let depth = task.depth.filter(|_| finished).unwrap_or(depth);
        let RootResult { score, is_partial, .. } = principal;
        SearchResult { line: principal.moves(), score, depth, is_partial, finished, counters }
    }

    fn is_plain(&self) -> bool {
        self.config.is_plain && self.task.excluded.is_empty()
    }

    fn attempt<'a>(
        &'a self,
        depths: RangeInclusive<Depth>,
        meter: Meter,
        observer: Option<&'a mut dyn Observer>,
    ) -> (Option<(RootResult, Depth)>, Meter) {
        if self.is_plain() && observer.is_none() {
            let mut tree = PlainTree::new(self.rules, meter);
            return (self.deepen(&mut tree, depths), tree.meter);
        }
        let settings = Settings { deepen: !self.is_plain(), ..self.config.settings.clone() };
        let mut tree = self.enhanced_tree(&settings, meter);
        tree.context.observer = observer;
        (self.deepen(&mut tree, depths), tree.context.meter)
    }

    fn enhanced_tree(&self, settings: &Settings, meter: Meter) -> EnhancedTree<'_, C, H> {
        let prunes = self.config.algorithm.style != Style::Unpruned;
        let techniques =
            Techniques::new(&Start { settings, root: &self.root, prunes, busy: self.busy });
        let random = Random::for_position(self.task.seed, self.task.position);
        let picker = Picker::new(&techniques, random, self.task.excluded);
        let context = Context {
            rules: self.rules,
            meter,
            table: self.table,
            may_store: true,
            observer: None,
        };
        EnhancedTree::new(context, techniques, picker)
    }

    /// The best that is known once the depths or the budget have run out, and the last full depth.
    fn deepen(
        &self,
        tree: &mut impl Tree,
        depths: RangeInclusive<Depth>,
    ) -> Option<(RootResult, Depth)> {
        let mut best: Option<(RootResult, Depth)> = None;
        // Scores swing with the side that moves last, so a good guess comes from two depths before.
        let mut guesses = [None; 2];
        let aspiration = Aspiration::of(&self.config.settings);
        for depth in depths {
            let guess = &mut guesses[usize::from(depth % 2)];
            tree.records().0.begin_depth(depth);
            let mut search = |window| {
                let guess = guess.unwrap_or(Score::TIE);
                let score = self.config.algorithm.search(tree, &self.root, depth, window, guess);
                (!tree.is_stopped()).then_some(score)
            };
            *guess = match (&aspiration, *guess) {
                (Some(aspiration), Some(guess)) => aspiration.search(guess, search),
                _ => search(Window::FULL),
            };
            let found = tree.records().1.principal.take();
            if tree.is_stopped() {
                if let (Some(found), Some((earlier, _))) = (found, &mut best) {
                    self.take_in_part_of_a_pass(earlier, found, tree.records().1.cut_short, depth);
                }
                break;
            }
            best = Some((self.with_whole_line(found?, depth), depth));
            // No deeper search can change a forced win or loss.
            if guess.is_some_and(Score::is_decisive) {
                break;
            }
        }
        best
    }

    /// The move of the depth before was tried first, so even part of a pass can improve on it.
    fn take_in_part_of_a_pass(
        &self,
        earlier: &mut RootResult,
        found: RootResult,
        cut_short: Action,
        depth: Depth,
    ) {
        if !self.task.uses_partial_depth || found.was_narrow {
            return;
        }
        if found.score.is_loss() {
            // That says nothing of the other moves, so one that is not known to lose is the best hope.
            if cut_short != Action::NONE {
                (earlier.actions, earlier.is_partial) = (vec![cut_short], true);
            }
        } else if found.moves()[0] != earlier.moves()[0] {
            *earlier = RootResult { is_partial: true, ..self.with_whole_line(found, depth) };
        }
    }

    /// Finishes a line that ends at an answer from the table or at a bound. The score is known, so
    /// each further move is the first that a null window shows to reach it. None of this is counted.
    /// An inexact search need not come to that score again, so it goes on with a look at one ply.
    fn with_whole_line(&self, mut principal: RootResult, depth: Depth) -> RootResult {
        let (mut node, mut score, mut tree) = (self.root, principal.score, None);
        for ply in 0..depth {
            if node.final_score(self.rules.cpu).is_some() {
                break;
            }
            if usize::from(ply) == principal.actions.len() {
                let tree = tree.get_or_insert_with(|| {
                    let mut meter =
                        Meter::new(self.task.budget.by_the_clock_after(NODES_FOR_A_LINE));
                    meter.begin_depth(depth);
                    self.enhanced_tree(&self.config.settings, meter)
                });
                (tree.ply, tree.context.may_store) = (ply, false);
                if self.config.is_exact || score.is_decisive() {
                    let window = as_algorithms_see(&node, Window::null(score - 1));
                    if as_algorithms_see(&node, tree.test(&node, depth - ply, window)) < score {
                        break;
                    }
                } else {
                    tree.test(&node, 1, Window::FULL);
                }
                match tree.pv_table.line(ply).first() {
                    Some(&action) if !tree.is_stopped() => principal.actions.push(action),
                    _ => break,
                }
            }
            node = principal.actions[usize::from(ply)].apply(self.rules.cpu, &node);
            score = if node.twist_pending { score } else { -score };
        }
        principal
    }
}
