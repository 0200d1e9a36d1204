//! `check` passes programs that are right in different ways, and names the fault in broken ones.

#[path = "../common/mod.rs"]
mod common;
mod player;

use common::{BINARY, Sandbox, plain};
use pentago::{Engine, Move, Position, Value as Worth};
use serde_json::Value;

/// This test binary doubles as the program to be checked, so that only Rust is needed.
#[test]
#[ignore = "the other tests run this as a program"]
fn student() {
    let switches = std::env::args().find_map(|word| Some(word.strip_prefix("is:")?.to_owned()));
    if let Some(switches) = switches {
        player::Student::new(&switches).serve();
    }
}

fn spec_text(kind: &str, name: &str, command: &[&str]) -> String {
    let command = shell_words::join(command).replace('"', "\"\"");
    format!("{kind}:cmd=\"{command}\",name={name},startup=1m")
}

fn student_with(switches: &str) -> String {
    let program = std::env::current_exe().unwrap().display().to_string();
    let switches_word = format!("is:{switches}");
    let command = [&program, "student", "--exact", "--ignored", "--nocapture", &switches_word];
    spec_text("ugi", switches, &command)
}

fn ours(engine: &str) -> String {
    spec_text("ugi", "ours", &[BINARY, "engine", "--engine", engine])
}

fn call(engines: &[String], flags: &str) -> common::Finished {
    let engines = engines.iter().map(|engine| format!(" --engine {}", shell_words::quote(engine)));
    Sandbox::new().run(&format!("check{} {flags}", String::from_iter(engines)))
}

fn reports(engines: &[String], status: i32) -> Vec<Value> {
    let finished = call(engines, "--json");
    assert_eq!(finished.code, Some(status), "{}{}", finished.stdout, finished.stderr);
    let reports =
        Vec::from_iter(finished.stdout.lines().map(|line| serde_json::from_str(line).unwrap()));
    assert_eq!(reports.len(), engines.len());
    reports
}

fn failure(report: &Value) -> &Value {
    let failed = report["checks"].as_array().unwrap().iter().find(|check| check["passed"] == false);
    failed.unwrap_or_else(|| panic!("no fault was found: {report:#}"))
}

/// The switches, the check that fails, and words of its explanation.
const BROKEN: [(&str, &str, &str); 26] = [
    ("always-white+silent", "sides", "but not as black"),
    ("no-short-diagonals+silent", "lines", "on 4 of the 32 lines: the diagonal from 1/2 to 4/6"),
    ("no-last-column", "lines", "1 of the 32 lines: the column from 2/6 to 4/9"),
    ("reversed+silent", "twists", "left and right the wrong way round"),
    ("only-right+silent", "twists", "wins by 1L, 2L, 3L, 4L."),
    ("mirrored-block-3", "twists", "wins by 3R."),
    ("any-five-wins+silent", "own twist", "twists the other side into five"),
    ("double-wins+silent", "double five", "five for both sides"),
    ("double-loses+silent", "double five", "five for both sides"),
    ("twist-first+silent", "placement", "only after the twist"),
    ("plays-on+silent", "game over", "test for it at every node"),
    ("never-full+silent", "full board", "test for a full board"),
    ("never-full+fixed-2", "last stone", "fills the board"),
    ("no-minimising+minimax+fixed-2", "minimising", "does not minimise"),
    ("resigns", "lost position", "when every move loses"),
    ("shallow+silent", "too shallow", "one ply less far"),
    ("no-minimising+minimax+silent", "minimising", "does not minimise"),
    ("no-minimising+minimax", "minimising", "does not minimise"),
    ("unswapped+silent", "pruning", "cutoff that comes too soon"),
    ("narrow", "pruning", "overlooks the reply"),
    ("last-of-equals", "pruning", ">="),
    ("deep+own-weights", "too deep", "one ply further"),
    ("leaf-sign", "values", "from the wrong side"),
    ("flat-wins+silent", "sooner win", "for a later one"),
    ("flat-wins+fixed-3", "sooner win", "for a later one"),
    ("reversed+fixed-3", "twists", "left and right"),
];

#[test]
#[ignore = "slow"]
fn each_fault_is_named_with_a_position_that_shows_it() {
    let reports = reports(&BROKEN.map(|(switches, ..)| student_with(switches)), 1);
    for ((switches, name, words), report) in BROKEN.into_iter().zip(&reports) {
        let failure = failure(report);
        assert_eq!(
            (&report["passed"], &failure["name"]),
            (&false.into(), &name.into()),
            "{report:#}"
        );
        assert!(plain(&failure["explanation"]).contains(words), "{switches}: {failure:#}");

        let position: Position = plain(&failure["position"]).parse().unwrap();
        let move_in = |field| plain(&failure[field]).split_once(", which")?.0.parse::<Move>().ok();
        if let (Some(expected), Some(got)) = (move_in("expected"), move_in("got")) {
            let plies = failure["depth"].as_u64().unwrap();
            let [expected, got] = [expected, got].map(|mv| sort_key(&position, mv, plies));
            assert!(expected > got, "{switches}: {failure:#}");
        }
        if name == "lines" {
            assert!(position.stone_count() <= 10, "{switches}: {position} was not made small");
        }
    }
}

/// What plain minimax makes of a move: more for a sooner win, and for a later loss.
fn sort_key(position: &Position, mv: Move, plies: u64) -> i32 {
    let after = position.play(mv).unwrap();
    match after.outcome() {
        Some(pentago::Outcome::Win(side)) if side == position.side_to_move() => 100,
        Some(pentago::Outcome::Win(_)) => -100,
        None if plies > 1 => {
            let spec = format!("minimax:heuristic=none,depth={}", plies - 1).parse().unwrap();
            match Engine::new(&spec).unwrap().search(&after).unwrap().value {
                Worth::WinIn(plies) => i32::from(plies) - 100,
                Worth::LossIn(plies) => 100 - i32::from(plies),
                _ => 0,
            }
        }
        _ => 0,
    }
}

/// The switches, the spec that gives its counts, and words that are said of it.
const RIGHT: [(&str, Option<&str>, &str); 12] = [
    ("plain", Some("alphabeta:order=rows"), "Its heuristic is the same as lines"),
    ("strict+no-root", Some("alphabeta:order=rows,cutoff=strict"), "nodes_visited - 1"),
    ("blocks+leaves", Some("alphabeta:order=blocks;1R;1L;2R;2L;3R;3L;4R;4L"), "only the leaves"),
    ("minimax+last-of-equals+for-white", Some("minimax"), "Scores are for white"),
    ("own-weights", Some("alphabeta:order=rows"), "in searches that reach the end of the game"),
    ("root-window", None, "each move of the root a full window"),
    ("minimax+eight-wins", Some("minimax"), "list it with each of the eight"),
    ("backwards", None, "in another order"),
    ("running-total", None, "is not reset"),
    ("silent+own-weights", None, "it gives no node counts"),
    ("minimax+random-ties+silent", None, "looks as far ahead as it is asked to"),
    ("fixed-2", None, "does not follow the depth"),
];

#[test]
#[ignore = "slow"]
fn right_programs_pass_and_their_conventions_are_told() {
    let reports = reports(&RIGHT.map(|(switches, ..)| student_with(switches)), 0);
    for ((_, spec_text, words), report) in RIGHT.into_iter().zip(reports) {
        assert_eq!(report["passed"], true);
        assert_eq!(report["spelling"].as_str(), spec_text, "{report:#}");
        assert!(report.to_string().contains(words), "{report:#}");
    }
}

#[test]
fn our_own_engines_pass() {
    let spelt = ["alphabeta:order=blocks,cutoff=strict,heuristic=runs", "alphabeta:unit=step"];
    let others = [
        "pvs:hash=1,heuristic=twists",
        "mtdf:hash=1,heuristic=learned",
        "best:hash=1",
        "mcts:nodes=1000",
    ];
    let reports = reports(&Vec::from_iter(spelt.into_iter().chain(others).map(ours)), 0);
    for (spec_text, report) in spelt.into_iter().zip(reports) {
        assert_eq!(report["spelling"], spec_text, "{report:#}");
    }
}

#[test]
#[ignore = "needs Python and Java"]
fn the_example_players_pass() {
    for (program, file) in [("python3", "player.py"), ("java", "Player.java")] {
        let path = common::repository("examples").join(file).display().to_string();
        let report = &reports(&[spec_text("ugi", program, &[program, &path])], 0)[0];
        assert_eq!(report["not_tested"][0]["name"], "too shallow", "{report:#}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_program_that_is_run_for_each_move_is_checked_too() {
    let script =
        r#"printf 'position fen %s\ngo depth %s\n' "$1" "$2" | "$0" engine --engine minimax"#;
    let command = ["sh", "-c", script, BINARY, "{position}", "{depth}"];
    assert_eq!(reports(&[spec_text("oneshot", "once", &command)], 0)[0]["spelling"], "minimax");
}

#[test]
fn a_student_sees_the_position_drawn() {
    let finished = call(&[student_with("only-right")], "");
    for words in [
        "FAILED      twists",
        "after our",
        " Block 1 Block 2",
        "\nPosition: ",
        "which wins by the twist",
    ] {
        assert!(finished.stdout.contains(words), "{}", finished.stdout);
    }
    finished.fails(1, "only-right did not pass");
}

#[test]
#[ignore = "slow"]
fn a_teacher_gets_one_table_in_which_names_stay_text() {
    let class = [
        student_with("plain"),
        student_with("resigns"),
        "ugi:cmd=no-such-program,name==1+1".to_owned(),
    ];
    let table = call(&class, "").stdout;
    let rows =
        Vec::from_iter(table.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")));
    assert_eq!(
        rows[2..5],
        ["plain ok 18 0", "resigns FAILED 10 7 lost position", "=1+1 FAILED 0 17 answers"]
    );
    let csv = call(&class[2..], "--csv").stdout;
    assert!(csv.contains("\n'=1+1,false,answers,"), "{csv}");
}

#[test]
#[ignore = "slow"]
fn a_number_alone_is_explained() {
    let sandbox = Sandbox::new();
    for (count, is_right, words) in [
        ("80,928", true, "minimax without pruning, to 2 plies, counting every node but the root"),
        ("80640", true, "to 2 plies, counting only the leaves"),
        ("288", true, "2 steps"),
        ("6297", true, "\"spelling\":\"alphabeta:depth=2\""),
        ("83232", false, "cells that are taken"),
        ("20160", false, "only one way"),
        ("22015009", false, "3 plies, which is one too many"),
    ] {
        let finished = sandbox.run(&format!("check --count {count} --depth 2 --json"));
        assert_eq!(finished.code, Some(i32::from(!is_right)), "{}", finished.stdout);
        assert!(finished.stdout.contains(words), "{count}: {}", finished.stdout);
    }
    let finished = sandbox.run("check --count 290 --depth 1");
    assert!(finished.stdout.contains("The nearest is 289"), "{}", finished.stdout);
    finished.fails(1, "no right search");
}

#[test]
fn wrong_calls_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("check").fails(2, "--engine");
    sandbox.run("check --count 5").fails(2, "--depth");
    let over = "--position 'wwwww./bbbb../....../....../....../...... b'";
    sandbox.run(&format!("check --count 5 --depth 1 {over}")).fails(2, "the game is over");
    sandbox.run("check --count many --depth 2").fails(2, "a whole number");
    sandbox.run("check --engine ugi").fails(2, "needs a command");
    sandbox.run("check --engine minimax --heuristic nonsense").fails(2, "nonsense");
}
