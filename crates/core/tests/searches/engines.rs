//! Every kind of engine, by its spec.

use pentago_core::engine::{Analysis, Engine, EngineSpec};
use pentago_core::game::Value;
use pentago_core::solve::{Solver, SolverConfig};

use super::*;

#[test]
fn specs_allow_case_spaces_and_quotes_and_print_back() {
    for (text, name, printed) in [
        (
            " AlphaBeta: Depth = 2 , unit=STEP ",
            "AlphaBeta: Depth = 2 , unit=STEP",
            "alphabeta:depth=2,unit=STEP",
        ),
        ("random:name='a, \"b\"'", "a, \"b\"", "random:name=\"a, \"\"b\"\"\""),
        ("random:name=\"a b\"", "a b", "random:name=\"a b\""),
    ] {
        let spec: EngineSpec = text.parse().unwrap();
        assert_eq!((spec.name(), spec.to_string().as_str()), (name, printed));
        assert_eq!(spec.full_spec().parse::<EngineSpec>().unwrap().name(), name);
    }
}

#[test]
fn unclear_specs_are_refused() {
    for (text, message) in [
        ("pvs:time=18446744073709551615s1000ms", "too long for a time"),
        ("pvs:depth", "expected key=value"),
        ("pvs:depth=1,depth=2", "twice"),
        ("pvs:name=\"a", "never closed"),
        ("pvs:killers=maybe", "on, off"),
        ("alphabeta:table_move=on", "needs a table"),
        ("best:heuristic=lines", "needs a network"),
        ("pvs:futility_margin=5", "no effect with futility=off"),
        ("minimax:null_move=on", "an algorithm that cuts off"),
        ("pvs:order=1/1;9/9", "a list of cells or moves"),
    ] {
        let error = text.parse::<EngineSpec>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn every_engine_plays_legal_moves_and_claims_only_true_results() {
    let mut random = Random::new(13, 0);
    let mut solver = Solver::new(SolverConfig::on_threads(1)).unwrap();
    let spec_texts = [
        "random",
        "novice",
        "mcts:nodes=50",
        "pvs:nodes=1",
        "mtdf:unit=step,nodes=500",
        "pvs:depth=4,width=3",
        "pvs:depth=4,null_move=on,reductions=on,futility=on",
        "fastest:depth=4,hash=1,threads=2",
        "best:nodes=1",
        "best:depth=6,solver=off,proofs=off",
        "best:nodes=20000,solver=off,threads=3",
    ];
    let mut engines = spec_texts.map(|spec_text| Engine::new(&spec_text.parse().unwrap()).unwrap());
    for stones in (24..36).cycle().take(600) {
        let position = random.position(stones);
        let solution = solver.solve(&position, true, &Stop::default(), &|_| ()).unwrap();
        for engine in &mut engines {
            let found = engine.search(&position).unwrap();
            assert!(position.legal_moves().contains(&found.best_move));
            if let Some(verdict) = found.value.verdict() {
                assert_eq!(Some(verdict), solution.verdict, "{:?} on {position}", engine.spec());
                assert!(
                    solution.optimal_moves().contains(&found.best_move),
                    "{:?} on {position}",
                    engine.spec()
                );
            }
        }
    }
}

#[test]
fn best_repeats_itself_unless_it_is_given_chance() {
    let repeats =
        |keys| format!("best:depth=2{keys}").parse::<EngineSpec>().unwrap().repeats_itself();
    assert_eq!(["", ",ties=random", ",order=random"].map(repeats), [true, false, false]);
}

/// Holds a win or a loss in so many plies, and the line that comes with it, against the solver.
fn assert_distance_holds(solver: &mut Solver, position: &Position, found: &Analysis, case: &str) {
    let (winner, plies) = match found.value {
        Value::WinIn(plies) => (position.side_to_move(), plies),
        Value::LossIn(plies) => (!position.side_to_move(), plies),
        _ => return,
    };
    let mut wins_within = |position: &Position, plies| match position.outcome() {
        Some(outcome) => outcome == Outcome::Win(winner),
        None => solver.shortest_win(position, plies, &Stop::default()).unwrap().is_some(),
    };
    let mut reached = *position;
    for (left, &mv) in (0..plies).rev().zip(&found.line) {
        let holds = match reached.side_to_move() == winner {
            true => wins_within(&reached, left + 1),
            false => reached.legal_moves().iter().all(|&mv| wins_within(&reached.after(mv), left)),
        };
        assert!(holds, "{case}: {} does not hold in {reached}", found.value);
        reached = reached.after(mv);
    }
    assert!(found.line.len() <= plies.into(), "{case}: {:?}", found.line);
    assert!(reached.outcome().is_none_or(|outcome| outcome == Outcome::Win(winner)), "{case}");
}

#[test]
fn every_proved_distance_holds_against_the_solver() {
    hold_distances_against_the_solver(60);
}

#[test]
#[ignore = "slow"]
fn so_it_does_on_more_positions() {
    hold_distances_against_the_solver(600);
}

fn hold_distances_against_the_solver(positions: usize) {
    let mut random = Random::new(14, 0);
    let mut solver = Solver::new(SolverConfig::on_threads(1)).unwrap();
    let trees = ["minimax", "alphabeta", "pvs", "mtdf", "sss", "fastest"];
    let others = [
        "novice",
        "pns:nodes=50000",
        "pns:nodes=50000,depth=4",
        "best:nodes=20000",
        "best:nodes=50000,solver=off,proofs=off",
        "best:depth=8,solver=off,proofs=off,null_move=on",
        "best:nodes=50000,solver=off,threads=2",
    ];
    let spec_texts = trees.map(|tree| format!("{tree}:nodes=100000"));
    let spec_texts = spec_texts.iter().map(String::as_str).chain(others);
    let mut engines =
        Vec::from_iter(spec_texts.map(|text| Engine::new(&text.parse().unwrap()).unwrap()));
    let mut long_ones = 0;
    for stones in (20..30).cycle().take(positions) {
        let position = quiet_position(&mut random, stones);
        for engine in &mut engines {
            let found = engine.search(&position).unwrap();
            let case = format!("{:?} on {position}", engine.spec());
            assert_distance_holds(&mut solver, &position, &found, &case);
            long_ones += usize::from(matches!(found.value, Value::WinIn(5..) | Value::LossIn(5..)));
        }
    }
    assert!(long_ones > positions / 10, "{long_ones}");
}

/// In each, the loser's choice is between making the winner's five and letting the winner make it.
#[test]
fn best_counts_the_defence_that_loses_to_the_reply() {
    for (position, nodes, shortest) in [
        ("....b./b....w/...ww./..w.bw/w..b../w.bb.. b", 5_000_000, 9),
        ("bb.bww/.wbb.w/wwb..w/.bw.../w...b./....b. w", 5_000_000, 11),
        ("...ww./bw.bww/b..b../...bww/..bwb./.wbbwb w", 100_000, 7),
    ] {
        let spec = format!("best:nodes={nodes}").parse().unwrap();
        let found = Engine::new(&spec).unwrap().search(&position.parse().unwrap()).unwrap();
        assert_eq!(found.value, Value::WinIn(shortest), "{position}");
    }
}
