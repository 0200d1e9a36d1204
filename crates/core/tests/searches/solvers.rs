//! Compares the forward search, the sweep and plain minimax with each other.

use pentago_core::game::{Move, Value, Verdict};
use pentago_core::solve::*;

use super::*;

/// What a plain tree search that sees only wins and losses finds.
fn plain_search(algorithm: &str, position: &Position, depth: u8) -> Value {
    let spec = format!("{algorithm}:depth={depth},heuristic=none").parse().unwrap();
    pentago_core::Engine::new(&spec).unwrap().search(position).unwrap().value
}

fn sweep(path: CodePath, threads: usize, position: &Position) -> Vec<(Move, Verdict)> {
    let cost = SweepCost::of(position.stone_count(), threads, usize::MAX).unwrap();
    Sweeper::new(path).sweep(position, cost, &Budget::unlimited(), &|_| ()).unwrap().unwrap()
}

#[test]
fn the_sweep_gives_each_move_its_minimax_value() {
    let mut random = Random::new(8, 0);
    for stones in (30..36).cycle().take(60) {
        let position = quiet_position(&mut random, stones);
        for (mv, verdict) in sweep(CodePath::chosen(), 1, &position) {
            let child = position.after(mv);
            let expected = match child.outcome() {
                Some(outcome) => outcome.verdict_for(position.side_to_move()),
                None => -plain_search("minimax", &child, 6).verdict().unwrap_or(Verdict::Tie),
            };
            assert_eq!(verdict, expected, "{position} {mv}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_forward_search_and_the_sweep_agree_on_every_move() {
    let (mut random, budget) = (Random::new(9, 0), Budget::unlimited());
    let paths = paths();
    for (round, stones) in (23..36).cycle().take(130).enumerate() {
        let position = if round % 5 == 0 {
            random.position(stones)
        } else {
            quiet_position(&mut random, stones)
        };
        let threads = 1 + round % 3;
        for &path in &paths {
            let values = sweep(path, threads, &position);
            let at_least = |least| {
                values
                    .iter()
                    .filter(|entry| entry.1 >= least)
                    .map(|entry| entry.0)
                    .collect::<Vec<_>>()
            };
            let mut prover = Prover::new(path, threads, 1 << 18).unwrap();
            let mut reaching =
                |goal| prover.filter(&position, &position.legal_moves(), goal, &budget).unwrap();
            assert_eq!(reaching(Goal::WinWithin(36)), at_least(Verdict::Win), "{position}");
            assert_eq!(reaching(Goal::Survive(36)), at_least(Verdict::Tie), "{position}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_shortest_win_is_as_long_as_a_tree_search_finds() {
    let (mut random, mut lengths) = (Random::new(10, 0), Vec::new());
    let mut prover = Prover::new(CodePath::chosen(), 1, 1 << 20).unwrap();
    for stones in (8..34).cycle().take(260) {
        let position = quiet_position(&mut random, stones);
        let plies = if stones < 22 { 3 } else { 5 };
        let found = prover
            .shortest_win(&position, &position.legal_moves(), plies, &Budget::unlimited())
            .unwrap();
        let expected = Some(plain_search("alphabeta", &position, plies))
            .filter(|value| matches!(value, Value::WinIn(_)));
        assert_eq!(found.map(|(plies, _)| Value::WinIn(plies)), expected, "{position}");
        lengths.extend(found.map(|(plies, _)| plies));
    }
    assert!(lengths.contains(&3) && lengths.contains(&5));
}

#[test]
#[ignore = "slow"]
fn the_solver_answers_alike_with_and_without_memory_for_a_sweep() {
    let mut random = Random::new(11, 0);
    let mut solvers = [1 << 14, 1 << 28].map(|memory_bytes| {
        Solver::new(SolverConfig { threads: 1, memory_bytes, time: None }).unwrap()
    });
    for stones in (24..36).cycle().take(72) {
        let position = quiet_position(&mut random, stones);
        let values = sweep(CodePath::chosen(), 1, &position);
        let best = values.iter().map(|entry| entry.1).max();
        for (solver, all_moves) in [(0, false), (0, true), (1, false), (1, true)] {
            let solution =
                solvers[solver].solve(&position, all_moves, &Stop::default(), &|_| ()).unwrap();
            assert_eq!(solution.verdict, best, "{position}");
            assert!(values.contains(&(solution.best_move.unwrap(), best.unwrap())), "{position}");
            for (&(_, found), &(_, exact)) in solution.moves.iter().zip(&values) {
                assert!(found == Some(exact) || (found.is_none() && !all_moves), "{position}");
            }
        }
    }
}

#[test]
fn sixteen_stones_fit_the_default_memory_on_any_number_of_threads() {
    let mut random = Random::new(12, 0);
    let solver = Solver::new(SolverConfig::on_threads(256)).unwrap();
    assert!(solver.affordable_sweep(&random.position(16)).is_some());
    assert!(solver.affordable_sweep(&random.position(15)).is_none());
}

#[test]
fn the_early_provers_find_wins_ties_and_losses_and_never_a_false_bound() {
    let (mut random, mut settled) = (Random::new(13, 0), Vec::new());
    let mut solver =
        Solver::new(SolverConfig { memory_bytes: 64 << 20, ..SolverConfig::on_threads(2) })
            .unwrap();
    for (stones, nodes) in (22..28)
        .cycle()
        .zip([2_000, 400_000, 400_000, 30_000, 400_000].into_iter().cycle())
        .take(120)
    {
        let position = quiet_position(&mut random, stones);
        let values = sweep(CodePath::chosen(), 1, &position);
        let truth = values.iter().map(|entry| entry.1).max().unwrap();
        let solution = solver.prove_within(&position, nodes, &Stop::default()).unwrap();
        let of_move =
            values.iter().find(|entry| Some(entry.0) == solution.best_move).map(|entry| entry.1);
        match (solution.verdict, solution.bound()) {
            (Some(verdict), _) => assert_eq!(
                (verdict, of_move.unwrap_or(Verdict::Loss)),
                (truth, truth),
                "{position}"
            ),
            (None, Some("at least a tie")) => assert!(of_move >= Some(Verdict::Tie), "{position}"),
            (None, Some(_)) => assert!(truth <= Verdict::Tie, "{position}"),
            (None, None) => {}
        }
        settled.extend(solution.verdict);
    }
    assert!(
        [Verdict::Win, Verdict::Tie, Verdict::Loss].iter().all(|verdict| settled.contains(verdict))
    );
}
