use super::*;
use crate::support::random::Random;

#[test]
fn spellings_allow_case_spaces_and_quotes_and_print_back() {
    for (text, name, printed) in [
        (
            " AlphaBeta: Depth = 2 , unit=STEP ",
            "AlphaBeta: Depth = 2 , unit=STEP",
            "alphabeta:depth=2,unit=STEP",
        ),
        ("random:name='a, \"b\"'", "a, \"b\"", "random:name=\"a, \"\"b\"\"\""),
        ("ugi:cmd=\"java -jar p.jar\",name=x", "x", "ugi:cmd=\"java -jar p.jar\",name=x"),
    ] {
        let spec: EngineSpec = text.parse().unwrap();
        assert_eq!((spec.name(), spec.to_string().as_str()), (name, printed));
        assert_eq!(spec.full_spelling().parse::<EngineSpec>().unwrap().name(), name);
    }
}

#[test]
fn unclear_spellings_are_refused() {
    for (text, message) in [
        ("pvs:time=18446744073709551615s1000ms", "too long for a time"),
        ("pvs:depth", "expected key=value"),
        ("pvs:depth=1,depth=2", "twice"),
        ("pvs:name=\"a", "never closed"),
        ("pvs:killers=maybe", "on, off"),
        ("alphabeta:table_move=on", "needs a table"),
        ("best:heuristic=lines", "needs a network"),
        ("pvs:futility_margin=5", "no effect without futility=on"),
        ("minimax:null_move=on", "an algorithm that cuts off"),
        ("pvs:order=1/1;9/9", "a list of cells or moves"),
        ("ugi", "needs a command"),
    ] {
        let error = text.parse::<EngineSpec>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn every_engine_plays_legal_moves_and_claims_only_true_results() {
    let mut random = Random::new(13, 0);
    let mut solver = crate::solve::Solver::new(crate::solve::SolverConfig::on_threads(1)).unwrap();
    let spellings = [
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
    let mut engines = spellings.map(|spelling| Engine::new(&spelling.parse().unwrap()).unwrap());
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
