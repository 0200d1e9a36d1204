//! Plain minimax is the oracle for every other search, and the rules are the oracle for it.

use super::driver::Found;
use super::*;
use crate::game::{Outcome, Position, Score};
use crate::heuristic::Evaluator;
use crate::simd::CodePath;
use crate::support::limits::{Budget, Limits, Stop};
use crate::support::random::Random;

fn plain(algorithm: Algorithm, unit: Unit) -> SearchConfig {
    SearchConfig {
        algorithm,
        unit,
        techniques: Techniques::NONE,
        deepen: false,
        table_mib: 0,
        replacement: Replacement::TwoTier,
    }
}

fn task(position: &Position, depth: u8) -> Task<'_> {
    Task { position, depth: Some(depth), budget: Budget::unlimited(), excluded: &[], seed: 1 }
}

fn search(
    config: SearchConfig,
    evaluator: &Evaluator,
    path: CodePath,
    position: &Position,
    depth: u8,
) -> Found {
    TreeSearch::new(config, evaluator.clone(), path).unwrap().search(&task(position, depth))
}

fn shelf(name: &str) -> Evaluator {
    Evaluator::load(name, None).unwrap().evaluator
}

/// Minimax on the public rules, with the number of positions that it reaches.
fn naive(position: &Position, depth: u8, evaluator: &Evaluator) -> (Score, u64) {
    let win = Score::win_at(position.stone_count());
    match position.outcome() {
        Some(Outcome::Tie) => (Score::TIE, 1),
        Some(Outcome::Win(color)) => (if color == position.side_to_move() { win } else { -win }, 1),
        None if depth == 0 => (Score::new(evaluator.value(position)), 1),
        None => {
            position.legal_moves().into_iter().fold((-Score::INFINITY, 1), |(best, nodes), mv| {
                let (score, below) = naive(&position.after(mv), depth - 1, evaluator);
                (best.max(-score), nodes + below)
            })
        }
    }
}

#[test]
fn minimax_follows_the_rules_on_both_paths() {
    let (mut random, lines) = (Random::new(3, 0), shelf("lines"));
    for stones in 0..36 {
        let (position, depth) = (random.position(stones), if stones < 28 { 2 } else { 3 });
        for path in CodePath::both() {
            let found =
                search(plain(Algorithm::Minimax, Unit::Ply), &lines, path, &position, depth);
            assert_eq!(
                (found.score, found.counters.nodes_visited),
                naive(&position, depth, &lines),
                "{position}"
            );
        }
    }
}

fn random_config(random: &mut Random, unit: Unit) -> SearchConfig {
    let order = *random.pick(&[Order::Natural, Order::Random, Order::Heuristic]).unwrap();
    let [
        killers,
        history,
        table_move,
        merge,
        symmetry,
        win_bounds,
        batch,
        random_ties,
        deepen,
        hashed,
    ] = [(); 10].map(|()| random.below(2) == 0);
    SearchConfig {
        algorithm: *random
            .pick(&[Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::Pvs, Algorithm::Mtdf])
            .unwrap(),
        unit,
        techniques: Techniques {
            order,
            killers,
            history,
            table_move,
            merge,
            symmetry,
            win_bounds,
            batch,
            random_ties,
        },
        deepen,
        table_mib: usize::from(hashed),
        replacement: *random
            .pick(&[Replacement::Always, Replacement::Depth, Replacement::TwoTier])
            .unwrap(),
    }
}

#[test]
fn every_combination_of_techniques_returns_the_minimax_value_and_a_move_that_reaches_it() {
    let mut random = Random::new(4, 0);
    let [fast, portable] = CodePath::both();
    for round in 0..180 {
        let position = random.position(round % 36);
        let evaluator = shelf(
            ["lines", "lines", "cells", "lines", "none", "runs", "twists"][usize::from(round) % 7],
        );
        let unit = [Unit::Ply, Unit::Ply, Unit::Step][random.below(3)];
        let plies = match position.stone_count() {
            _ if round % 7 == 6 => 2,
            0..16 if round >= 36 => 2,
            0..29 => 3,
            _ => 4,
        };
        let depth =
            unit.depth_of(plies) - if unit == Unit::Step { random.below(2) as u8 } else { 0 };
        let oracle = |position: &Position, depth| {
            search(plain(Algorithm::Minimax, unit), &evaluator, fast, position, depth).score
        };
        let expected = oracle(&position, depth);
        for _ in 0..5 {
            let config = random_config(&mut random, unit);
            let found = search(config, &evaluator, fast, &position, depth);
            assert_eq!(found.score, expected, "{position} at depth {depth} with {config:?}");
            let child = position.play(found.best_move).unwrap();
            if child.outcome().is_none() {
                assert_eq!(
                    -oracle(&child, depth - unit.depth_of(1)),
                    expected,
                    "{position} {config:?}"
                );
            }
            if found.counters.nodes_visited < 200_000 {
                let again = search(config, &evaluator, portable, &position, depth);
                assert_eq!(
                    (again.best_move, again.counters),
                    (found.best_move, found.counters),
                    "{position} {config:?}"
                );
            }
        }
    }
}

#[test]
fn a_table_kept_through_a_game_changes_no_value() {
    let lines = shelf("lines");
    let config = SearchConfig {
        techniques: Techniques::ALL,
        deepen: true,
        table_mib: 1,
        ..plain(Algorithm::Pvs, Unit::Ply)
    };
    let mut hashed = TreeSearch::new(config, lines.clone(), CodePath::chosen()).unwrap();
    let mut position = Random::new(5, 0).position(1);
    while position.outcome().is_none() {
        let found = hashed.search(&task(&position, 4));
        assert_eq!(
            found.score,
            search(
                plain(Algorithm::AlphaBeta, Unit::Ply),
                &lines,
                CodePath::chosen(),
                &position,
                4
            )
            .score
        );
        position = position.play(found.best_move).unwrap();
    }
}

#[test]
fn a_node_limit_stops_every_algorithm_with_a_legal_move() {
    let position = Random::new(6, 0).position(4);
    for algorithm in [Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::Pvs, Algorithm::Mtdf] {
        for nodes in [1, 50_000] {
            let budget =
                Budget::new(&Limits { nodes: Some(nodes), ..Limits::default() }, &Stop::default());
            let mut searcher =
                TreeSearch::new(plain(algorithm, Unit::Ply), shelf("lines"), CodePath::chosen())
                    .unwrap();
            let found = searcher.search(&Task { budget, ..task(&position, 6) });
            assert!(!found.finished && found.depth < 6);
            assert!(
                found.counters.nodes_visited < nodes + 2000,
                "{algorithm:?} {:?}",
                found.counters
            );
            assert_eq!(position.legalize(found.best_move), Ok(found.best_move));
        }
    }
}
