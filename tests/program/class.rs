//! A teacher rates a folder of programs, some of them broken.
#![cfg(unix)]

use crate::common::{self, Sandbox};
use serde_json::{Value, json};

const CLASS: &str = "selfplay --engine 'ugi:cmd=sh class/{name}.sh' --games 4 --out marks";

fn submit(sandbox: &Sandbox, name: &str, script: &str) {
    std::fs::create_dir_all(sandbox.path("class")).unwrap();
    sandbox.write(&format!("class/{name}.sh"), script);
}

fn playing(engine: &str) -> String {
    format!("exec '{}' engine --engine {engine}", common::BINARY)
}

/// A program that follows the protocol, and answers `go` with `answer`.
fn answering(answer: &str) -> String {
    format!(
        "while read word rest; do case $word in\nugi) echo ugiok;;\nisready) echo readyok;;\nposition) at=${{rest#fen }};;\ngo) {answer};;\nesac; done\n"
    )
}

/// Plays a legal move and tells nothing else.
fn silent_move() -> String {
    let ask = "printf 'position fen %s\\ngo\\n' \"$at\"";
    format!("{ask} | '{}' engine --engine alphabeta:depth=1 | grep bestmove", common::BINARY)
}

fn summary(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read("marks/summary.json")).unwrap()
}

#[test]
fn a_class_is_rated_in_two_commands_and_a_late_entry_replays_nothing() {
    let sandbox = Sandbox::new();
    submit(&sandbox, "ann", &playing("alphabeta:depth=2"));
    submit(&sandbox, "O'Neil, Pat", &playing("alphabeta:depth=1"));
    submit(&sandbox, "cy", &answering("echo '<out of cheese>' >&2; exit 3"));
    submit(&sandbox, "bo", "echo no such module >&2; exit 1");
    submit(&sandbox, "di", "");
    sandbox.write("class/ed.zip", "");
    let refused = sandbox.run(CLASS);
    for line in ["class/ed.zip matches no engine", "\nbo: ", "no such module\ndi: "] {
        assert!(refused.stderr.contains(line), "{}", refused.stderr);
    }
    refused.fails(1, "bo and di cannot start. Add --skip-broken");
    assert!(!sandbox.path("marks").exists());

    let text = sandbox.run(&format!("{CLASS} --skip-broken")).succeeds();
    let verdict = text.lines().next().unwrap();
    assert!(verdict.ends_with("cy forfeited every game; bo and di could not start."), "{text}");
    let reason = "crashed (exit status: 3): <out of cheese>";
    assert_eq!(
        summary(&sandbox)["engines"][2]["forfeit_reasons"],
        json!([{ "reason": reason, "games": 8, "first_game": 3 }])
    );
    let page = sandbox.read("marks/report.html");
    assert!(page.contains("Game 3 and 7 more: crashed (exit status: 3): &lt;out of cheese&gt;"));
    assert!(page.find("Standings") < page.find("bo is left out") && page.contains("O'Neil, Pat"));
    assert_eq!(sandbox.run("report marks").succeeds(), text);

    let before = sandbox.read("marks/games.csv");
    submit(&sandbox, "bo", &playing("alphabeta:depth=1,heuristic=runs"));
    for _ in 0..2 {
        sandbox.run(&format!("{CLASS} --skip-broken")).succeeds();
        let after = sandbox.read("marks/games.csv");
        let added = Vec::from_iter(after.strip_prefix(&before).unwrap().lines());
        assert!(added.len() == 12 && added.iter().all(|row| row.contains(",bo,")));
    }
    assert_eq!(summary(&sandbox)["left_out"].as_array().unwrap().len(), 1);

    submit(&sandbox, "cy", &playing("random"));
    sandbox.run(&format!("{CLASS} --skip-broken")).fails(1, "run: class/cy.sh has changed.");
}

#[test]
fn an_engine_that_crashes_is_not_called_weaker() {
    let sandbox = Sandbox::new();
    submit(&sandbox, "cy", &answering("exit 3"));
    let text = sandbox.run(&format!("{} --engine random", CLASS.replace("s 4", "s 40"))).succeeds();
    let verdict = "No game of 40 between cy and random was played to its end. Note: cy forfeited every game.\n";
    assert!(text.starts_with(verdict), "{text}");
}

#[test]
#[ignore = "slow"]
fn overruns_are_in_the_verdict_and_counts_that_were_not_given_are_not_zero() {
    let sandbox = Sandbox::new();
    submit(&sandbox, "slow", &answering(&format!("sleep 0.1; {}", silent_move())));
    let slow = "--engine 'ugi:cmd=sh class/slow.sh,time=1ms,timeout=1m,name=slow'";
    let text = sandbox
        .run(&format!(
            "selfplay {slow} --engine alphabeta:depth=2 --games 2 --log-moves --out marks"
        ))
        .succeeds();
    let moves = Vec::from_iter(
        sandbox.csv("marks/moves.csv").into_iter().filter(|row| row["engine"] == "slow"),
    );
    let remark = format!("slow overran the time limit on {} moves.", moves.len());
    assert!(text.lines().next().unwrap().ends_with(&remark), "{text}");
    assert_eq!(
        ["value", "depth", "nodes", "overran"].map(|column| &moves[0][column]),
        ["", "", "", "true"]
    );
    let game = &sandbox.csv("marks/games.csv")[0];
    assert_eq!([&game["white_nodes"], &game["white_depth_sum"]], ["", ""]);
    let engine = &summary(&sandbox)["engines"][0];
    assert!(engine["nodes_per_move"].is_null() && engine["overruns"] == moves.len());

    submit(
        &sandbox,
        "bold",
        &answering(&format!("echo info nodes 7 score mate 3; {}", silent_move())),
    );
    let table = sandbox
        .run(&format!("measure {slow} --engine 'ugi:cmd=sh class/bold.sh,name=bold' --out m"))
        .succeeds();
    let cells = |row: &common::Row| {
        ["depth", "nodes_visited", "leaves", "value"].map(|column| row[column].clone())
    };
    let rows = Vec::from_iter(sandbox.csv("m/measurements.csv").iter().map(cells));
    assert_eq!(rows, [["", "", "", ""], ["", "7", "", "claims win in 3"]]);
    let words = Vec::from_iter(table.split_whitespace()).join(" ");
    assert!(words.contains("slow - - - ") && words.contains("bold - 7 - "), "{table}");
}

#[test]
fn a_job_runs_only_the_programs_that_are_playing() {
    let sandbox = Sandbox::new();
    // Each notes how many of those that started before it are still there.
    let count =
        "for pid in $(cat pids); do kill -0 $pid 2>/dev/null && echo; done | wc -l >> counts";
    for name in ["a", "b", "c", "d", "e"] {
        submit(&sandbox, name, &format!("{count}\necho $$ >> pids\n{}", playing("random")));
    }
    sandbox.run(&format!("{CLASS} --jobs 1")).succeeds();
    assert_eq!(sandbox.read("counts").split_whitespace().max(), Some("1"));
}
