//! Plain minimax is the oracle for every other search, and the rules are the oracle for it.
//!
//! As unit tests, these would compile every search a second time.

mod engines;
mod observer;
mod solvers;
mod techniques;

use pentago_core::game::{Outcome, Position, Score};
use pentago_core::heuristic::Evaluator;
use pentago_core::limits::{Budget, Limits, Stop};
use pentago_core::random::Random;
use pentago_core::search::*;
use pentago_core::simd::CodePath;
use pentago_core::spec_text::{Key, SpecText};
use pentago_core::text::NoFiles;

fn paths() -> [CodePath; 2] {
    [CodePath::chosen(), CodePath::Portable]
}

/// A random position in which the mover cannot win at once.
fn quiet_position(random: &mut Random, stones: u8) -> Position {
    let is_quiet = |position: &Position| !position.can_win_at_once();
    std::iter::repeat_with(|| random.position(stones)).find(is_quiet).unwrap()
}

fn searcher(text: &str, path: CodePath) -> anyhow::Result<TreeSearch> {
    let spec_text: SpecText = text.parse()?;
    let algorithm = ALGORITHMS.iter().find(|known| known.name == spec_text.algorithm).unwrap();
    let evaluator = built_in(spec_text.get("heuristic").unwrap_or("lines"));
    let config = SearchConfig::new(algorithm, &spec_text, &NoFiles, &evaluator)?;
    Ok(TreeSearch::new(config, evaluator, path)?)
}

fn task(position: &Position, depth: u8) -> SearchTask<'_> {
    SearchTask {
        position,
        depth: Some(depth),
        budget: Budget::unlimited(),
        excluded: &[],
        seed: 1,
        uses_partial_depth: false,
    }
}

fn search(spec_text: &str, position: &Position, depth: u8) -> SearchResult {
    searcher(spec_text, CodePath::chosen()).unwrap().search(&task(position, depth), None)
}

fn built_in(name: &str) -> Evaluator {
    Evaluator::load(name, &NoFiles).unwrap().evaluator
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
fn minimax_follows_the_rules_on_every_path() {
    let (mut random, lines) = (Random::new(3, 0), built_in("lines"));
    let paths = paths();
    for stones in 0..36 {
        let (position, depth) = (random.position(stones), if stones < 28 { 2 } else { 3 });
        let expected = naive(&position, depth, &lines);
        for &path in &paths {
            let found = searcher("minimax", path).unwrap().search(&task(&position, depth), None);
            assert_eq!((found.score, found.counters.nodes_visited), expected, "{position}");
        }
    }
}

/// Any algorithm, with any setting of the exact techniques that it accepts.
fn random_spec(random: &mut Random, fixed_keys: &str) -> String {
    loop {
        let mut text = format!("{}:{fixed_keys}", random.pick(ALGORITHMS).unwrap().name);
        let rows = techniques().into_iter();
        let exact = rows.filter(|row| row.exactness == Exactness::Exact);
        for Key { name: key, values, .. } in exact.flat_map(|row| row.keys) {
            let words = Vec::from_iter(values.split('|').filter(|&word| word != "FILE"));
            let value = match values.split_once("..") {
                Some((least, _)) => (least.parse::<usize>().unwrap() + random.below(3)).to_string(),
                None if key == "threads" => (1 + random.below(3)).to_string(),
                None => (*random.pick(&words).unwrap()).to_owned(),
            };
            // A key that is left out tries its default, and lets an unused constant be absent.
            if (random.below(3) > 0 || key == "hash") && !fixed_keys.contains(key) {
                text += &format!(",{key}={value}");
            }
        }
        if searcher(&text, CodePath::Portable).is_ok() {
            return text;
        }
    }
}

#[test]
fn every_exact_search_returns_the_minimax_value_and_a_whole_line_that_keeps_it() {
    hold_exact_searches_against_minimax(36..108);
}

#[test]
#[ignore = "slow"]
fn so_it_does_on_more_positions_and_deeper() {
    hold_exact_searches_against_minimax(0..180);
}

fn hold_exact_searches_against_minimax(rounds: std::ops::Range<u8>) {
    let mut random = Random::new(4, 0);
    for round in rounds {
        let position = random.position(round % 36);
        let heuristics = ["lines", "lines", "cells", "lines", "none", "runs", "twists"];
        let unit = [Unit::Ply, Unit::Ply, Unit::Step][random.below(3)];
        let keys = format!("unit={unit},heuristic={}", heuristics[usize::from(round) % 7]);
        let plies = match position.stone_count() {
            _ if round % 7 == 6 => 2,
            0..16 if round >= 36 => 2,
            0..29 => 3,
            _ => 4,
        };
        let depth =
            unit.depth_of(plies) - if unit == Unit::Step { random.below(2) as u8 } else { 0 };
        let oracle = |position: &Position, depth| match position.outcome().is_some() || depth == 0 {
            true => naive(position, 0, &built_in(heuristics[usize::from(round) % 7])).0,
            false => search(&format!("minimax:{keys}"), position, depth).score,
        };
        let expected = oracle(&position, depth);
        let spec_texts = std::iter::repeat_with(|| random_spec(&mut random, &keys)).take(5);
        for spec_text in spec_texts.chain([format!("alphabeta:{keys}")]) {
            let case = format!("{spec_text} on {position} at depth {depth}");
            let found = search(&spec_text, &position, depth);
            assert_eq!(found.score, expected, "{case}");

            let (mut reached, mut score, mut left) = (position, expected, depth);
            for &mv in &found.line {
                let Some(rest) = left.checked_sub(unit.depth_of(1)) else {
                    assert!(left == 1 && mv.twist.is_none(), "{case}");
                    left = 0;
                    continue;
                };
                assert_eq!(reached.legalize(mv), Ok(mv), "{case}");
                (reached, score, left) = (reached.after(mv), -score, rest);
                assert_eq!(oracle(&reached, left), score, "{case}, after {mv}");
            }
            assert!(left == 0 || reached.outcome().is_some(), "{case}: {:?}", found.line);

            let Counters { nodes_visited, nodes_expanded, leaves, table_cutoffs, .. } =
                found.counters;
            assert_eq!(nodes_visited, nodes_expanded + leaves + table_cutoffs, "{case}");
            if nodes_visited < 200_000
                && !["threads=2", "threads=3"].iter().any(|key| spec_text.contains(key))
            {
                let mut portable = searcher(&spec_text, CodePath::Portable).unwrap();
                let again = portable.search(&task(&position, depth), None);
                assert_eq!((again.line, again.counters), (found.line, found.counters), "{case}");
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_table_kept_through_a_game_changes_no_value() {
    let mut hashed = searcher("pvs:hash=1", CodePath::chosen()).unwrap();
    let mut position = Random::new(5, 0).position(1);
    while position.outcome().is_none() {
        let found = hashed.search(&task(&position, 4), None);
        assert_eq!(found.score, search("alphabeta", &position, 4).score);
        position = position.play(found.line[0]).unwrap();
    }
}

#[test]
fn a_node_limit_stops_every_algorithm_with_the_line_of_its_last_depth() {
    let position = Random::new(6, 0).position(4);
    for algorithm in ALGORITHMS {
        for nodes in [1, 50_000] {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            let task =
                SearchTask { budget: Budget::new(&limits, &Stop::default()), ..task(&position, 6) };
            let found = searcher(algorithm.name, CodePath::chosen()).unwrap().search(&task, None);
            assert!(!found.finished && found.depth < 6);
            assert!(
                found.counters.nodes_visited < nodes + 2000,
                "{algorithm:?} {:?}",
                found.counters
            );
            assert!(found.line.len() >= found.depth.into(), "{algorithm:?} {:?}", found.line);
            assert_eq!(position.legal_line(found.line.clone()), found.line);
        }
    }
}

#[test]
fn a_search_that_is_cut_short_gives_the_value_of_the_depth_that_it_reports() {
    let position = "b..w../.wb.b./w..b.w/.b.w../.w..b./..b..w w".parse().unwrap();
    let values = [1, 2, 3, 4].map(|depth| search("pvs", &position, depth).score);
    assert_eq!(values[1], Score::new(-12));
    for spec_text in ["pvs", "fastest", "mtdf", "alphabeta", "alphabeta:killers=on"] {
        for nodes in (5_000..100_000).step_by(5_000) {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            let budget = Budget::new(&limits, &Stop::default());
            let task = SearchTask { budget, depth: None, ..task(&position, 0) };
            let found = searcher(spec_text, CodePath::chosen()).unwrap().search(&task, None);
            assert_eq!(found.score, values[usize::from(found.depth) - 1], "{spec_text}, {nodes}");
        }
    }
}
