//! The library as another crate uses it. `released/api.rs` has the items of the first release.

use std::time::Duration;

use pentago::{
    Analysis, Color, Counters, Engine, EngineSpec, Error, Heuristic, Limits, Move, Player,
    Position, Request, Solution, Solver, Stop, Value, Verdict,
};

struct Always;

impl Heuristic for Always {
    fn evaluate(&self, _: &Position) -> i32 {
        41
    }
}

/// Counts until it is told to stop, and then plays a fixed move.
struct Counter(Move);

impl Player for Counter {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let mut counters = Counters::default();
        while !request.should_stop(counters.nodes_visited) {
            counters.nodes_visited += 1;
        }
        Ok(Analysis::new(self.0, Value::Estimate(0), 1, counters))
    }
}

fn search(spec_text: &str) -> Result<Analysis, Error> {
    search_with(&spec_text.parse()?)
}

fn search_with(spec: &EngineSpec) -> Result<Analysis, Error> {
    Engine::new(spec)?.search(&Position::start(Color::White))
}

fn requested_stop() -> Stop {
    let stop = Stop::default();
    let remote = stop.clone();
    std::thread::spawn(move || remote.request()).join().unwrap();
    assert!(stop.is_requested());
    stop
}

#[test]
fn a_registered_player_gets_its_keys_and_limits_and_is_held_to_the_rules() {
    let start =
        |keys: &pentago::Keys| Ok(Counter(keys.get("move")?.ok_or(Error::new("no move="))?));
    pentago::register_player("counter", &["move"], start).unwrap();
    let found = search("counter:nodes=7,move=3/8 1R").unwrap();
    assert_eq!((found.line, found.counters.nodes_visited), (vec!["3/8 1R".parse().unwrap()], 7));
    assert!(search("counter:time=5ms,move=3/8 1R").unwrap().time.as_millis() >= 5);
    for (spec_text, message) in [
        ("counter:nodes=1", "no move="),
        ("counter:nodes=1,move=9", "move=9: a move is"),
        ("counter:nodes=1,move=3/8", "illegal move \"3/8\""),
        ("counter:mvoe=1", "counter takes depth, nodes, time, move, name"),
    ] {
        let error = search(spec_text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let specs: [EngineSpec; 2] =
        ["counter:nodes=1,move=1/5 1L", "random"].map(|text| text.parse().unwrap());
    assert_eq!(pentago::play_match(&specs[0], &specs[1], 4, 1).unwrap().losses, 4);
    assert!(pentago::register_player("Two words", &[], start).is_err());
}

#[test]
fn a_registered_heuristic_is_known_by_its_name() {
    pentago::register_heuristic("always", Always).unwrap();
    assert_eq!(search("pvs:depth=1,heuristic=Always").unwrap().value, Value::Estimate(-41));
    assert!(search("pvs:heuristic=never").unwrap_err().to_string().contains("seasoned, always"));
}

#[test]
fn a_spec_may_name_a_program() {
    let command = format!("'{}' engine --engine alphabeta", env!("CARGO_BIN_EXE_pentago"));
    let found = search(&format!("ugi:cmd=\"{command}\",depth=2")).unwrap();
    assert_eq!((found.best_move, found.counters.nodes_visited), ("1/5 1L".parse().unwrap(), 6297));
}

#[test]
fn a_spec_may_name_files_which_are_read_when_it_is_parsed() {
    let folder = tempfile::tempdir().unwrap();
    let [weights, order] = ["weights.toml", "order.txt"].map(|name| folder.path().join(name));
    std::fs::write(&weights, "version = 1\ntempo = 7\n").unwrap();
    std::fs::write(&order, "3/5 2R\n").unwrap();
    let (weights, order) = (weights.display(), order.display());
    let spec_text = format!("alphabeta:depth=1,heuristic=\"{weights}\",order=\"{order}\"");
    let spec: EngineSpec = spec_text.parse().unwrap();
    drop(folder);
    assert!(spec_text.parse::<EngineSpec>().is_err());

    // All moves are worth the same to both heuristics, so the first in the order is played.
    for (spec, value) in [(spec.clone(), -7), (spec.with_heuristic("always", Always).unwrap(), -41)]
    {
        let found = search_with(&spec).unwrap();
        assert_eq!(
            (found.best_move, found.value),
            ("3/5 2R".parse().unwrap(), Value::Estimate(value))
        );
    }
}

#[test]
fn limits_and_a_stop_hold_for_one_search() {
    let (start, stop) = (Position::start(Color::White), Stop::default());
    let mut engine = Engine::new(&"alphabeta:depth=1".parse().unwrap()).unwrap();
    let to_depth = |depth| Limits { depth: Some(depth), nodes: None, time: None };
    let found = engine.search_within(&start, to_depth(2), &stop).unwrap();
    assert_eq!((found.depth, found.counters.nodes_visited), (2, 6297));
    for (limits, stop) in [
        (Limits { nodes: Some(5000), ..to_depth(36) }, &stop),
        (Limits { time: Some(Duration::from_millis(5)), ..to_depth(36) }, &stop),
        (to_depth(36), &requested_stop()),
    ] {
        let found = engine.search_within(&start, limits, stop).unwrap();
        assert!(found.depth < 36 && start.legal_moves().contains(&found.best_move));
    }
    assert!(engine.search_within(&start, to_depth(0), &stop).is_err());
    let found = engine.search_within(&start, Limits::default(), &stop).unwrap();
    assert_eq!((found.depth, found.counters.nodes_visited), (1, 289));
}

#[test]
fn a_solver_gives_exact_results_and_no_others() {
    let position: Position = "wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b".parse().unwrap();
    let wins: [Move; 2] = ["2/6 2R", "3/7 2R"].map(|text| text.parse().unwrap());
    let (mut solver, stop) = (Solver::new(1, None).unwrap(), Stop::default());
    let Solution { verdict, best_move, .. } = solver.solve(&position, &stop).unwrap();
    assert!(verdict == Some(Verdict::Win) && wins.contains(&best_move.unwrap()));

    let Solution { moves, .. } = solver.solve_moves(&position, &stop).unwrap();
    assert_eq!(moves.len(), position.legal_moves().len());
    for (mv, verdict) in moves {
        assert_eq!(verdict.unwrap() == Verdict::Win, wins.contains(&mv), "{mv}");
    }

    let start = Position::start(Color::White);
    let mut hurried = Solver::new(1, Some(Duration::from_millis(1))).unwrap();
    assert_eq!(hurried.solve(&start, &stop).unwrap().verdict, None);
    assert!(solver.solve(&start, &requested_stop()).is_err());
    let over = "wwwww./bbbb../....../....../....../...... b".parse().unwrap();
    assert!(solver.solve(&over, &stop).is_err() && Solver::new(0, None).is_err());
}
