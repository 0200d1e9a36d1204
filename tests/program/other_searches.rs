//! Proof-number search, and the techniques of Monte Carlo tree search.

use crate::common::{self, Sandbox, plain, repository};
use pentago::{
    Analysis, Cell, Color, Engine, EngineSpec, Outcome, Position, Value, Verdict, play_match,
};

/// Black wins in three plies.
const WON: &str = ".w..../.w..../....../...wb./..w.../b..bb. b";

fn search(spec_text: &str, position: &Position) -> Analysis {
    Engine::new(&spec_text.parse().unwrap()).unwrap().search(position).unwrap()
}

fn start() -> Position {
    Position::start(Color::White)
}

fn wins_at_once(position: &Position) -> bool {
    let wins =
        |mv| position.play(mv).unwrap().outcome() == Some(Outcome::Win(position.side_to_move()));
    position.legal_moves().into_iter().any(wins)
}

/// The unfinished positions of some games between players who see two plies ahead.
fn positions_of_games(games: u64) -> Vec<Position> {
    let spec: EngineSpec = "alphabeta:depth=2,heuristic=none,ties=random".parse().unwrap();
    let (mut player, mut all) = (Engine::new(&spec).unwrap(), Vec::new());
    for seed in 0..games {
        player.new_game(seed);
        let mut position = start();
        while position.outcome().is_none() {
            all.push(position);
            position = position.play(player.search(&position).unwrap().best_move).unwrap();
        }
    }
    all
}

/// Late positions, each with the solver's value and its optimal moves.
fn solved_positions() -> Vec<(Position, String, Vec<String>)> {
    let sandbox = Sandbox::new();
    let late = positions_of_games(100).into_iter().filter(|position| position.stone_count() >= 29);
    sandbox.write(
        "late.csv",
        late.fold("position\n".to_owned(), |text, position| format!("{text}{position}\n")),
    );
    sandbox.run("solve --positions late.csv --label solved.csv").succeeds();
    let solved = |row: &common::Row| {
        let moves = row["optimal_moves"].split(';').map(str::to_owned).collect();
        (row["position"].parse().unwrap(), row["value"].clone(), moves)
    };
    sandbox.csv("solved.csv").iter().map(solved).collect()
}

#[test]
fn what_is_proved_is_what_the_solver_finds() {
    let solved = solved_positions();
    for (engine, proves_all) in [
        ("pns", true),
        ("pns:nodes=200", false),
        ("pns:depth=2", false),
        ("mcts:nodes=3000,solver=on", false),
        ("mcts:nodes=3000,solver=on,threads=2,rave=on,playouts=tactical,prior=lines", false),
    ] {
        let mut proved = Vec::new();
        for (position, value, optimal_moves) in &solved {
            let found = search(engine, position);
            assert!(position.legal_moves().contains(&found.best_move));
            let Some(verdict) = found.value.verdict() else {
                assert!(!proves_all, "{engine} on {position}");
                continue;
            };
            assert_eq!(&verdict.to_string(), value, "{engine} on {position}");
            assert!(optimal_moves.contains(&found.best_move.to_string()), "{engine} on {position}");
            proved.push(verdict);
        }
        for verdict in [Verdict::Loss, Verdict::Tie, Verdict::Win] {
            assert!(proved.contains(&verdict), "{engine} proved no {verdict}");
        }
    }
}

#[test]
fn pns_proves_within_a_depth_what_alphabeta_does_and_its_line_ends_the_game() {
    let mut longest = 0;
    for (position, depth) in positions_of_games(12)
        .into_iter()
        .filter(|position| position.stone_count() > 12)
        .zip((1..=4).cycle())
    {
        let found = search(&format!("pns:depth={depth}"), &position);
        let exact = search(&format!("pvs:depth={depth},hash=1"), &position).value;
        let (plies, shortest, winner) = match (found.value, exact) {
            (Value::WinIn(plies), Value::WinIn(shortest)) => {
                (plies, shortest, position.side_to_move())
            }
            (Value::LossIn(plies), Value::LossIn(shortest)) => {
                (plies, shortest, !position.side_to_move())
            }
            (Value::Estimate(_) | Value::Proved(Verdict::Tie), Value::Estimate(_)) => continue,
            values => panic!("{values:?} at depth {depth} on {position}"),
        };
        let end = found.line.iter().fold(position, |position, &mv| position.play(mv).unwrap());
        assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{position}");
        assert!(
            (shortest..=depth).contains(&plies) && found.line.len() <= plies.into(),
            "{position}"
        );
        longest = longest.max(plies);
    }
    assert_eq!(longest, 4);
}

#[test]
fn pns_ends_at_its_limits_with_the_heuristics_move() {
    let nodes = |engine| search(engine, &start()).counters.nodes_visited;
    assert!((50_000..50_300).contains(&nodes("pns:nodes=50000")));
    assert!(nodes("pns:time=1h,memory=1") < nodes("pns:time=1h,memory=2"));
    assert!(nodes("pns:time=1ns") < 300);
    let (found, glance) =
        (search("pns:nodes=50000", &start()), search("minimax:depth=1", &start()));
    assert_eq!((found.best_move, found.value), (glance.best_move, glance.value));
}

#[test]
#[cfg(target_os = "linux")]
fn pns_answers_when_the_system_refuses_memory() {
    let call =
        "ulimit -v 100000; $0 analyze --position start --engine pns:time=1h,memory=60000 --json";
    let output =
        std::process::Command::new("sh").args(["-c", call, common::BINARY]).output().unwrap();
    let found: serde_json::Value =
        serde_json::from_str(&common::Finished::from(output).succeeds()).unwrap();
    assert_eq!((plain(&found["best_move"]).as_str(), &found["proved"]), ("2/1 2L", &false.into()));
}

#[test]
fn the_solver_ends_with_a_proof_where_plain_mcts_only_estimates() {
    let position = WON.parse().unwrap();
    let found = search("mcts:nodes=1000000,solver=on", &position);
    assert_eq!(found.value, Value::Proved(Verdict::Win));
    assert!(found.counters.nodes_visited < 1_000_000);
    let reply = search("alphabeta:depth=2", &position.play(found.best_move).unwrap());
    assert_eq!(reply.value, Value::LossIn(2));
    assert_eq!(search("mcts:nodes=20000", &position).value.verdict(), None);
}

#[test]
fn tactical_playouts_take_every_win_at_once() {
    // After one round, the value is the result of one game from a random move.
    let (mut blunders, mut random_games_that_forgave) = (0, 0);
    for position in positions_of_games(10) {
        let [random, tactical] = ["random", "tactical"]
            .map(|playouts| search(&format!("mcts:nodes=1,playouts={playouts}"), &position));
        if wins_at_once(&position.play(tactical.best_move).unwrap()) {
            assert_eq!(tactical.value, Value::Estimate(-1000), "{position}");
            blunders += 1;
            random_games_that_forgave += u32::from(random.value != tactical.value);
        }
    }
    assert!(blunders > 10 && random_games_that_forgave > 0);
}

#[test]
fn rave_leans_on_the_results_of_cells_as_far_as_it_is_told_and_gains_by_it() {
    let outcome = |engine| {
        let found = search(engine, &start());
        (found.line, found.value)
    };
    assert_eq!(outcome("mcts:nodes=2000,rave=on,rave_games=0"), outcome("mcts:nodes=2000"));
    let [rave, plain] = ["on", "off"]
        .map(|rave| format!("mcts:nodes=1500,exploration=0.2,rave={rave}").parse().unwrap());
    let result = play_match(&rave, &plain, 60, 1).unwrap();
    assert!(result.verdict.contains("rave=on is stronger"), "{}", result.verdict);
}

#[test]
fn a_prior_tries_the_heuristics_move_first_and_looks_deeper() {
    let sandbox = Sandbox::new();
    for (row, column) in [(0, 0), (1, 4), (5, 2)] {
        let mut weights = [[0; 6]; 6];
        weights[row][column] = 9;
        sandbox.write("one.toml", format!("cells = {weights:?}"));
        let found = sandbox.json("analyze --position start --engine mcts:nodes=1,prior=one.toml");
        let first = start().play(plain(&found[0]["best_move"]).parse().unwrap()).unwrap();
        assert!(first.stone(Cell::at(row, column).unwrap()).is_some(), "{first}");
    }
    let depth = |engine| search(engine, &start()).depth;
    assert!(depth("mcts:nodes=250") == 1 && depth("mcts:nodes=250,prior=lines") >= 4);
}

#[test]
fn threads_share_the_rounds_and_pool_different_games() {
    let outcome = |engine| {
        let found = search(engine, &start());
        (found.line, found.value, found.counters)
    };
    let shared = outcome("mcts:nodes=3001,threads=3");
    assert_eq!(shared, outcome("mcts:nodes=3001,threads=3"));
    assert_eq!(shared.2.nodes_visited, 3001);
    // Three copies of one tree would pool to its own move and mean.
    let (alone, three) = (outcome("mcts:nodes=1000"), outcome("mcts:nodes=3000,threads=3"));
    assert_ne!((alone.0, alone.1), (three.0, three.1));
    assert_eq!(outcome("mcts:nodes=2,threads=8").2.nodes_visited, 2);
}

#[test]
fn a_run_keeps_the_weights_of_a_prior_and_notices_a_change() {
    let sandbox = Sandbox::with_copy_of(&repository("examples"));
    let run = "selfplay --engine mcts:nodes=20,prior=weights.toml,name=a --engine random --games 2 --out run";
    sandbox.run(run).succeeds();
    assert!(sandbox.read("run/run.toml").contains("prior=weights-"));
    sandbox.write("weights.toml", "lines = [1, 2, 3, 4]");
    sandbox.run(run).fails(1, "was replaced by");
    sandbox.run("selfplay run/run.toml --games 4 --out run").fails(0, "continuing");
}

#[test]
fn a_constant_needs_its_technique() {
    for (key, needs) in
        [("rave_games", "rave=on"), ("retries", "playouts=tactical"), ("prior_decay", "prior=")]
    {
        let error = format!("mcts:{key}=1").parse::<EngineSpec>().unwrap_err().to_string();
        assert!(error.ends_with(&format!("{key}= needs {needs}")), "{error}");
    }
}
