//! `analyze` and `solve`, and what every command does with a wrong call or a failing machine.

use crate::common::{self, Sandbox, plain};

const EMPTY: &str = "'....../....../....../....../....../...... w'";

/// A change that is not meant to alter a search proves it by leaving these alone.
#[test]
fn node_counts_are_pinned_on_both_code_paths() {
    let pinned = [
        ("minimax:depth=2", 178_098),
        ("alphabeta:depth=3", 1_248_494),
        ("alphabeta:depth=5,unit=step,hash=1", 184_244),
        ("pvs:depth=4", 4_600_553),
        ("mtdf:depth=3,heuristic=twists", 1_683_191),
        ("mcts:nodes=500", 890),
        ("best:depth=3", 839_845),
    ];
    let sandbox = Sandbox::new();
    for portable in ["0", "1"] {
        let measured = pinned.map(|(engine, _)| {
            let output = sandbox
                .command(&format!("analyze --positions middle --json --engine {engine}"))
                .env("PENTAGO_PORTABLE", portable)
                .output();
            let lines = common::Finished::from(output.unwrap()).succeeds();
            let field = if engine.starts_with("mcts") { "nodes_expanded" } else { "nodes_visited" };
            (
                engine,
                lines
                    .lines()
                    .map(|line| {
                        serde_json::from_str::<serde_json::Value>(line).unwrap()[field]
                            .as_u64()
                            .unwrap()
                    })
                    .sum::<u64>(),
            )
        });
        assert_eq!(measured, pinned);
    }
}

#[test]
fn analyze_ranks_moves_with_lines_and_explains_the_heuristic() {
    let sandbox = Sandbox::new();
    let found = &sandbox.json("analyze --position '.w..../.w..../....../...wb./..w.../b..bb. b' --engine alphabeta:depth=3 --top 8 --explain")[0];
    let moves = found["moves"].as_array().unwrap();
    assert_eq!(
        ["move", "value", "proved"].map(|field| plain(&moves[0][field])),
        ["3/4 3L", "win in 3", "true"]
    );
    assert_eq!(
        (moves.len(), moves[0]["line"].as_array().unwrap().len(), &moves[7]["proved"]),
        (8, 3, &false.into())
    );
    assert!(moves.iter().filter_map(|entry| entry["value"].as_i64()).rev().is_sorted());
    assert_eq!(found["terms"][3]["weight"], 16);
    assert!(
        sandbox
            .run(&format!("analyze --position {EMPTY} --engine best:depth=2"))
            .succeeds()
            .contains("Expected line")
    );
}

#[test]
fn a_search_that_is_cut_short_claims_nothing_false() {
    let sandbox = Sandbox::new();
    let value = |position: &str, engine: &str| {
        plain(
            &sandbox.json(&format!("analyze --position '{position} w' --engine {engine}"))[0]["value"],
        )
    };
    // The first moves in the natural order lose here, and win only slowly there.
    assert!(
        value("....../.ww.../....../w...../....w./bbbb..", "alphabeta:depth=2,nodes=500")
            .parse::<i32>()
            .is_ok()
    );
    assert_eq!(
        value("....../.bb.../....../bb..../....../.wwww.", "minimax:depth=3,nodes=100000"),
        "win in 1"
    );
    let ranked = &sandbox.json(
        "analyze --position '....../.bb.../....../bb..../....../.wwww. w' --engine pvs --top 2",
    )[0]["moves"];
    assert_eq!([plain(&ranked[0]["move"]), plain(&ranked[1]["move"])], ["3/7", "4/9"]);
}

#[test]
fn solve_gives_values_forced_wins_and_an_honest_unknown() {
    let sandbox = Sandbox::new();
    let solved = &sandbox
        .json("solve --position 'wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b' --all-moves")[0];
    assert_eq!(
        (&solved["value"], &solved["optimal_moves"]),
        (&"win".into(), &["2/6 2R", "3/7 2R"].into())
    );
    for (plies, length) in [(5, "null"), (8, "7")] {
        let found = &sandbox.json(&format!(
            "solve --position '....w./....b./..w.../..b.b./....../b..w.w b' --within {plies}"
        ))[0];
        assert_eq!(plain(&found["win_in_plies"]), length);
    }
    let unknown = &sandbox.json(&format!("solve --position {EMPTY} --time 50ms"))[0];
    assert!(unknown["value"] == "unknown" && unknown["best_move"].is_null());
}

#[test]
fn best_is_perfect_once_the_solver_fits_its_limit() {
    let (sandbox, suite) =
        (Sandbox::new(), common::read_csv(&common::repository("experiments/suites/hard.csv")));
    let late =
        Vec::from_iter(suite.iter().filter(|row| row["stones"].parse::<u8>().unwrap() >= 24));
    sandbox.write(
        "late.txt",
        late.iter().map(|row| format!("{}\n", row["position"])).collect::<String>(),
    );
    let found = sandbox.json("analyze --positions late.txt --engine best:nodes=300000,threads=2");
    assert_eq!(found.len(), late.len());
    for (row, found) in late.iter().zip(found) {
        assert!(
            row["optimal_moves"].contains(&plain(&found["best_move"]))
                && plain(&found["value"]).starts_with(&row["value"]),
            "{found}"
        );
    }
}

#[test]
fn finished_positions_are_reported_and_impossible_ones_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("suite.txt", "My positions\nwwwww./bbbb../....../....../....../......\n");
    for command in ["analyze", "solve"] {
        let line = &sandbox.json(&format!("{command} --positions suite.txt"))[0];
        assert_eq!(
            ["finished", "result", "value"].map(|field| plain(&line[field])),
            ["true", "w", "loss"]
        );
    }
    sandbox.write("suite.csv", "id,position\n\na,www.../....../....../....../....../...... b\n");
    sandbox.run("solve --positions suite.csv").fails(1, "suite.csv, line 3");
    sandbox
        .run("analyze --position 'w...../....../....../....../....../...... w'")
        .fails(2, "white cannot be on move");
}

#[test]
fn labels_are_read_in_any_wording_and_accuracy_names_what_it_leaves_out() {
    let sandbox = Sandbox::new();
    let hard = common::read_csv(&common::repository("experiments/suites/hard.csv"));
    let row = |value: &str, written: &str| {
        let row = hard.iter().find(|row| row["value"] == value).unwrap();
        format!("{},{written},{}\n", row["position"], row["optimal_moves"])
    };
    let rows = [
        row("win", "Win."),
        row("tie", "draw"),
        row("win", "won in 7"),
        row("win", "maybe"),
        row("tie", ""),
    ];
    sandbox.write("suite.csv", "position,value,optimal_moves\n".to_owned() + &rows.concat());
    let finished = sandbox
        .run("measure --positions suite.csv --engine alphabeta --depths 1 --repeats 1 --out run");
    finished
        .fails(0, "2 of 5 positions (the first is 4) do not count towards accuracy, as they lack an exact value: \"maybe\"");
    let judged =
        sandbox.csv("run/measurements.csv").into_iter().map(|row| !row["keeps_value"].is_empty());
    assert_eq!(Vec::from_iter(judged), [true, true, true, false, false]);
    assert!(sandbox.read("run/tables.md").contains("Left out: 2 of the 5 positions"));
}

#[test]
fn what_is_past_a_limit_is_refused_at_once() {
    let sandbox = Sandbox::new();
    for (call, message) in [
        ("measure --engine pvs:depth=73", "from 1 to 72"),
        ("measure --engine pvs:hash=65537", "from 0 to 65536"),
        ("measure --engine pvs:time=100", "give a unit"),
        ("measure --engine negamax", "the known ones are minimax"),
        ("measure --engine pvs:heuristic=liens", "lines, none, cells"),
        ("selfplay --jobs 1025", "1..=1024"),
        ("selfplay --games 2000000000", "limited to 1000000000 games"),
    ] {
        sandbox.run(call).fails(2, message);
    }
    std::fs::File::create(sandbox.path("huge.csv")).unwrap().set_len(300 << 20).unwrap();
    sandbox.run("solve --positions huge.csv").fails(1, "limit of 256 MiB");
    sandbox.run("measure --depths 1 --out huge.csv/run").fails(1, "cannot write huge.csv");
    assert!(!sandbox.path("results").exists());
}

#[test]
fn a_lopsided_heuristic_is_not_searched_as_symmetric() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "w.toml",
        format!("cells = [{}[0, 0, 0, 0, 0, 9]]", "[0, 0, 0, 0, 0, 0], ".repeat(5)),
    );
    let value = |engine: &str| {
        sandbox
            .json(&format!("analyze --position {EMPTY} --engine {engine}:depth=3,heuristic=w.toml"))
            [0]["value"]
            .clone()
    };
    assert_eq!(value("pvs"), value("alphabeta"));
    sandbox
        .run(&format!("analyze --position {EMPTY} --engine pvs:symmetry=on,heuristic=w.toml"))
        .fails(2, "symmetry=on needs");
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_a_full_disk_and_too_little_memory_each_end_in_one_line() {
    for (script, message) in [
        ("$0 solve --positions hard --all-moves", "output was closed"),
        ("$0 completions bash > /dev/full", "No space left"),
        (
            "ulimit -v 500000; $0 analyze --positions late --engine pvs:hash=4000",
            "not enough memory",
        ),
    ] {
        // Nobody reads this pipe, and the status is the program's own.
        let (_, output) = std::io::pipe().unwrap();
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script, common::BINARY]).stdout(output);
        let finished = common::Finished::from(shell.output().unwrap());
        assert_eq!(finished.stderr.lines().count(), 1, "{}", finished.stderr);
        finished.fails(1, message);
    }
}

#[test]
fn a_ranking_is_sorted_even_where_each_move_has_a_search_of_its_own() {
    let found = Sandbox::new().json("analyze --positions middle --engine best:nodes=3000 --top 8");
    for position in found {
        let values = position["moves"].as_array().unwrap().iter().map(|entry| &entry["value"]);
        assert!(values.filter_map(|value| value.as_i64()).rev().is_sorted(), "{position}");
    }
}

#[test]
fn a_written_out_order_is_part_of_a_run() {
    let sandbox = Sandbox::new();
    let run = "measure --engine minimax:heuristic=none,order=mine.txt --depths 1 --out run";
    sandbox.write("mine.txt", "My order\r\n4/5, 2r  # the best\r\n3/5\r\n");
    sandbox.run(run).succeeds();
    assert_eq!(sandbox.csv("run/measurements.csv")[0]["best_move"], "4/5 2R");
    sandbox.write("mine.txt", "3/5\n");
    sandbox.run(run).fails(1, "different run");
    sandbox.run("measure run/run.toml --out again").succeeds();
    assert_eq!(sandbox.csv("again/measurements.csv")[0]["best_move"], "4/5 2R");
    sandbox.write("mine.txt", "3/5\n3/0\n");
    sandbox.run(run).fails(1, "mine.txt, line 2");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn mcts_plays_on_when_its_tree_finds_no_more_memory() {
    let script = "ulimit -d 16000; $0 analyze --position start --engine mcts:nodes=700000 --json";
    let output = std::process::Command::new("sh").args(["-c", script, common::BINARY]).output();
    let answer = common::Finished::from(output.unwrap()).succeeds();
    assert!(answer.contains("\"nodes_visited\":700000"), "{answer}");
}

#[test]
fn labelling_keeps_the_users_own_columns_in_place_and_through_shards() {
    let sandbox = Sandbox::new();
    let won = "wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b";
    let mine = format!(
        "My suite\n;My Notes;Position;To do; \"Elo; gain\"\n0;\"a; \"\"b\"\"\";{won};;-3\n1;=1+1;{won}\n"
    );
    let labelled = format!(
        "id,position,stones,value,optimal_moves,,My Notes,To do,Elo; gain\n\
         1,{won},21,win,2/6 2R;3/7 2R,0,\"a; \"\"b\"\"\",,-3\n\
         2,{won},21,win,2/6 2R;3/7 2R,1,'=1+1,,\n"
    );
    sandbox.write("mine.csv", &mine);
    for shard in [1, 2] {
        let call = format!("solve --positions mine.csv --label {shard}.csv --shard {shard}/2");
        sandbox.run(&call).succeeds();
    }
    sandbox.run("merge 1.csv 2.csv --out merged.csv").succeeds();
    assert_eq!(sandbox.read("merged.csv"), labelled);
    for flag in ["", "--skip-labelled"] {
        sandbox.run(&format!("solve --positions mine.csv --label mine.csv {flag}")).succeeds();
        assert_eq!(sandbox.read("mine.csv"), labelled);
    }
    assert_eq!(sandbox.read("mine-1.csv"), mine);
    assert!(!sandbox.path("mine-2.csv").exists());
}

#[test]
fn a_position_may_fill_several_lines_of_its_cell() {
    let (sandbox, position) = (Sandbox::new(), "....../.w..../....../....../....../...... b");
    sandbox.write("s.csv", format!("id,position\na,\"{}\"\n", position.replace('/', "\n")));
    assert_eq!(sandbox.json("analyze --positions s.csv --engine random")[0]["position"], position);
}

#[test]
fn a_suite_or_a_run_with_too_many_positions_is_refused() {
    let sandbox = Sandbox::new();
    // A bad last line shows that the refusal comes before the rest is read.
    sandbox.write("long.txt", "start\n".repeat(2_000_001) + "\0");
    sandbox.run("solve --positions long.txt").fails(1, "1000000 positions");
    sandbox.run("suite --stones 2 --count 1000001").fails(2, "1..=1000000");
    sandbox.run("measure --positions hard --repeats 10000").fails(2, "1000000 searches");
    assert!(!sandbox.path("results").exists());
}
