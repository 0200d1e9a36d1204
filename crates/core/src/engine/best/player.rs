//! The three steps of a move: a sweep, proofs, and the search.

use std::time::Duration;

use super::choice::MoveChoice;
use super::config::{BestConfig, PROOF_TABLE_BYTES};
use crate::engine::player::{Analysis, Player, Request};
use crate::error::Error;
use crate::game::{Move, Position, Value, Verdict};
use crate::limits::{Budget, Limits};
use crate::memory::OutOfMemory;
use crate::random::Random;
use crate::search::{Counters, SearchTask, TreeSearch};
use crate::simd::CodePath;
use crate::solve::{Goal, Prover, SweepCost, Sweeper, Undecided};

/// The part of the budget for a forced win, and again for forced losses. The search finds most of
/// them too.
const PROOF_SHARE: f64 = 0.02;
/// Where there is no choice, a search only gives the move its value.
const FORCED_MOVE_DEPTH: u8 = 4;

pub(super) struct BestPlayer {
    config: BestConfig,
    search: TreeSearch,
    prover: Prover,
    sweeper: Sweeper,
    seed: u64,
}

impl Player for BestPlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let position = request.position;

        // The margin covers the last look at the clock, and threads that have to end.
        let time = request
            .limits
            .time
            .map(|time| time.mul_f64(0.97).saturating_sub(Duration::from_millis(1)).max(time / 2));
        let limits = Limits { time, ..request.limits };
        let budget = Budget::new(&limits, request.stop);
        let mut moves = position.legal_moves();
        moves.retain(|&mv| !request.excluded.contains(&position.after(mv).board()));
        if self.config.random_ties {
            Random::for_position(self.seed, position).shuffle(&mut moves);
        }
        if let Some(&mv) = moves.iter().find(|&&mv| position.is_won_by(mv)) {
            return Ok(Analysis::new(
                mv,
                Value::WinIn(1),
                1,
                Counters { nodes_visited: 1, ..Counters::default() },
            ));
        }
        let mut choice = MoveChoice {
            position,
            limits,
            budget,
            moves,
            proved: None,
            safe_plies: 0,
            counters: Counters::default(),
        };

        if self.config.uses_solver {
            self.sweep(&mut choice);
        }
        let may_be = |choice: &MoveChoice, verdict| {
            choice.proved.is_none_or(|value| value == Value::Proved(verdict))
        };
        if self.config.uses_proofs && may_be(&choice, Verdict::Win) {
            let budget = choice.proof_share(PROOF_SHARE);
            let win =
                self.prover.shortest_win(position, &choice.moves, choice.plies_left(), &budget);
            choice.count(self.prover.take_nodes());
            if let Ok(Some((plies, mv))) = win {
                let line = self.forced_line(position, mv, plies, &budget);
                let found = Analysis::new(mv, Value::WinIn(plies), plies, choice.counters);
                return Ok(Analysis { line, ..found });
            }
        }
        if self.config.uses_proofs && may_be(&choice, Verdict::Loss) {
            let fraction = if choice.proved.is_some() { 0.5 } else { PROOF_SHARE };
            self.drop_losing_moves(&mut choice, fraction);
        }
        // Among moves of one proved value, the choice only matters against an opponent who errs.
        let fraction = if choice.proved.is_some() { 0.25 } else { 1.0 };
        Ok(self.search(choice, fraction))
    }

    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
        self.search.clear();
        self.prover.clear();
    }
}

impl BestPlayer {
    pub fn new(config: BestConfig, path: CodePath) -> Result<BestPlayer, OutOfMemory> {
        let search = TreeSearch::new(config.search.clone(), config.evaluator.clone(), path)?;
        let mut sweeper = Sweeper::new(path);
        if let Some(cost) = config.prepared_sweep() {
            sweeper.prepare(cost)?;
        }
        let prover = Prover::new(path, config.threads, PROOF_TABLE_BYTES * config.threads)?;
        Ok(BestPlayer { search, prover, sweeper, config, seed: 0 })
    }

    /// Keeps the moves of the best exact value, if a sweep fits the limits.
    fn sweep(&mut self, choice: &mut MoveChoice) {
        let (stones, config) = (choice.position.stone_count(), &self.config);
        let Some(cost) = SweepCost::of(stones, config.threads, config.sweep_bytes) else {
            return;
        };
        let budget = choice.proof_share(0.95);
        let fits = budget.nodes_left(0).is_none_or(|nodes| cost.positions <= nodes)
            && budget
                .time_left()
                .is_none_or(|time| self.sweeper.expected_time(cost) <= time.mul_f64(0.8));
        // Where memory is short after all, the search still gives a move.
        if fits
            && let Ok(Some(values)) = self.sweeper.sweep(choice.position, cost, &budget, &|_| ())
        {
            let verdict_of = |mv: &Move| {
                values
                    .binary_search_by_key(mv, |&(mv, _)| mv)
                    .map_or(Verdict::Loss, |index| values[index].1)
            };
            let best = choice.moves.iter().map(verdict_of).max().unwrap_or(Verdict::Loss);
            choice.moves.retain(|mv| verdict_of(mv) == best);
            choice.proved = Some(Value::Proved(best));
            choice.count(cost.positions);
        }
    }

    /// A win in `plies` played out against the longest defence, as far as the budget allows.
    fn forced_line(
        &mut self,
        position: &Position,
        first: Move,
        plies: u8,
        budget: &Budget,
    ) -> Vec<Move> {
        let (mut line, mut position) = (vec![first], position.after(first));
        for left in (1..plies).rev() {
            let moves = position.legal_moves();
            let next = match (line.len() % 2, left) {
                _ if moves.is_empty() => break,
                (0, _) => self.prover.find(&position, &moves, Goal::WinWithin(left), budget),
                (_, 1) => Ok(Some(moves[0])),
                _ => self.prover.find(&position, &moves, Goal::Survive(left - 1), budget),
            };
            let Ok(Some(next)) = next else { break };
            line.push(next);
            position = position.after(next);
        }
        self.prover.take_nodes();
        line
    }

    /// Drops the moves that lose soonest, for as long as some move holds out longer.
    fn drop_losing_moves(&mut self, choice: &mut MoveChoice, fraction: f64) {
        let budget = choice.proof_share(fraction);
        while choice.safe_plies < choice.plies_left() && choice.moves.len() > 1 {
            let plies = (choice.safe_plies + 2).min(choice.plies_left());
            match self.prover.filter(choice.position, &choice.moves, Goal::Survive(plies), &budget)
            {
                Ok(safe) if safe.is_empty() => {
                    choice.proved = Some(Value::LossIn(plies));
                    break;
                }
                Ok(safe) => {
                    choice.moves.retain(|mv| safe.binary_search(mv).is_ok());
                    choice.safe_plies = plies;
                }
                Err(Undecided) => break,
            }
        }
        choice.count(self.prover.take_nodes());
    }

    fn search(&mut self, mut choice: MoveChoice, fraction: f64) -> Analysis {
        let position = choice.position;
        let board_after = |mv: &Move| position.after(*mv).board();
        choice.moves =
            position.group_equivalent_moves(&choice.moves).iter().map(|alike| alike[0]).collect();
        let kept = Vec::from_iter(choice.moves.iter().map(board_after));
        let mut excluded = Vec::from_iter(position.legal_moves().iter().map(board_after));
        excluded.retain(|board| !kept.contains(board));

        let enough = (kept.len() == 1).then_some(FORCED_MOVE_DEPTH);
        let depth = choice.limits.depth.into_iter().chain(enough).min();
        let budget = choice.share(fraction);
        let task = SearchTask {
            position,
            depth,
            budget,
            excluded: &excluded,
            seed: self.seed,
            uses_partial_depth: true,
        };
        let mut found = self.search.search(&task, None);
        // The search takes the first move that gives a board, which need not be the one in the running.
        let same_board =
            choice.moves.iter().find(|mv| board_after(mv) == board_after(&found.line[0]));
        found.line[0] = *same_board.expect("every other board is excluded");
        let end = found.line.iter().fold(*position, |position, &mv| position.after(mv));
        found.line.extend(end.winning_move());

        choice.counters.add(&found.counters);
        choice.counters.nodes_by_depth.clear();
        let searched = found.score.value_at(choice.position.stone_count());
        let (value, depth) = match choice.proved {
            Some(Value::Proved(verdict)) if searched.verdict() == Some(verdict) => {
                (searched, choice.plies_left())
            }
            Some(proved @ Value::Proved(_)) => (proved, choice.plies_left()),
            Some(proved) => (proved, found.depth),
            None => (searched, found.depth),
        };
        // A search that has not seen the proved result may give it away further down its line.
        if value.verdict() != searched.verdict() {
            found.line.truncate(1);
        }
        let is_partial = found.is_partial && depth == found.depth;
        let reached_depth = found.finished || choice.limits.depth.is_none();
        let analysis = Analysis::new(found.line[0], value, depth, choice.counters);
        Analysis { reached_depth, is_partial, line: found.line, ..analysis }
    }
}
