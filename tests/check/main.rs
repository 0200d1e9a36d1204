//! `check` passes programs that are right in different ways, and names the fault in broken ones.

mod class;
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
    call_in(&Sandbox::new(), engines, flags)
}

fn call_in(sandbox: &Sandbox, engines: &[String], flags: &str) -> common::Finished {
    let engines = engines.iter().map(|engine| format!(" --engine {}", shell_words::quote(engine)));
    sandbox.run(&format!("check{} {flags}", String::from_iter(engines)))
}

fn reports(engines: &[String], status: i32) -> Vec<Value> {
    let finished = call(engines, "--json");
    assert_eq!(finished.code, Some(status), "{}{}", finished.stdout, finished.stderr);
    let reports =
        Vec::from_iter(finished.stdout.lines().map(|line| serde_json::from_str(line).unwrap()));
    assert_eq!(reports.len(), engines.len());
    reports
}

fn checks_that(passed: bool, report: &Value) -> Vec<&Value> {
    report["checks"].as_array().unwrap().iter().filter(|check| check["passed"] == passed).collect()
}

fn names_of(passed: bool, report: &Value) -> Vec<String> {
    checks_that(passed, report).iter().map(|check| plain(&check["name"])).collect()
}

/// The switches, the one check that fails, and words of its explanation.
const BROKEN: [(&str, &str, &str); 31] = [
    ("always-white+silent", "sides", "but not as black"),
    ("no-short-diagonals+silent", "lines", "on 4 of the 32 lines: the diagonal from 1/2 to 4/6"),
    ("no-last-column", "lines", "1 of the 32 lines: the column from 2/6 to 4/9"),
    ("reversed+silent", "twists", "left and right the wrong way round"),
    ("only-right+silent", "twists", "wins by 1L, 2L, 3L, 4L:"),
    ("mirrored-block-3", "twists", "wins by 3R: it mirrors"),
    ("45-degrees+silent", "twists", "by 45 degrees"),
    ("in-place", "twists", "wins by 2L, 2R"),
    ("cheap-wins", "winning move", "above every other move"),
    ("never-negates", "winning move", "It plays to lose: in 104 of 104"),
    ("full-first", "last stone", "fills the board"),
    ("crashes-when-full", "last stone", "no legal move"),
    ("any-five-wins+silent", "own twist", "twists the other side into five"),
    ("double-wins+silent", "double five", "five for both sides"),
    ("double-loses+silent", "double five", "five for both sides"),
    ("twist-first+silent", "placement", "only after the twist"),
    ("plays-on+silent", "game over", "test for it at every node"),
    ("never-full+silent", "full board", "test for a full board"),
    ("never-full+fixed-2", "last stone", "fills the board"),
    ("no-minimising+minimax+fixed-2", "minimising", "does not minimise"),
    ("resigns", "lost position", "where every move loses"),
    ("shallow+silent", "too shallow", "one ply less far"),
    ("no-minimising+minimax+silent", "minimising", "does not minimise"),
    ("no-minimising+minimax", "minimising", "does not minimise"),
    ("unswapped", "pruning", "cutoff that comes too soon"),
    ("unswapped+silent", "best move", "cutoff that comes too soon"),
    ("narrow", "pruning", "overlooks the reply"),
    ("last-of-equals", "pruning", ">="),
    ("deep+own-weights", "too deep", "one ply further"),
    ("leaf-sign", "values", "from the wrong side"),
    ("reversed+fixed-3", "twists", "left and right"),
];

#[test]
#[ignore = "slow"]
fn each_fault_is_named_with_a_position_that_shows_it() {
    let reports = reports(&BROKEN.map(|(switches, ..)| student_with(switches)), 1);
    for ((switches, name, words), report) in BROKEN.into_iter().zip(&reports) {
        assert_eq!(names_of(false, report), [name], "{report:#}");
        let failure = checks_that(false, report)[0];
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

/// Each pair has a fault of the rules, and a later one that it might have hidden.
const TWICE_BROKEN: [(&str, [&str; 2]); 13] = [
    ("always-white+no-short-diagonals", ["sides", "lines"]),
    ("no-short-diagonals+reversed+silent", ["lines", "twists"]),
    ("no-short-diagonals+unswapped", ["lines", "pruning"]),
    ("45-degrees+any-five-wins", ["twists", "own twist"]),
    ("45-degrees+no-minimising+minimax+silent", ["twists", "minimising"]),
    ("only-right+shallow+silent", ["twists", "too shallow"]),
    ("full-first+any-five-wins+silent", ["last stone", "own twist"]),
    ("full-first+double-wins", ["last stone", "double five"]),
    ("double-loses+twist-first+silent", ["double five", "placement"]),
    ("double-loses+deep", ["double five", "too deep"]),
    ("plays-on+narrow", ["game over", "pruning"]),
    ("never-full+resigns", ["full board", "lost position"]),
    ("shallow+no-minimising+minimax", ["too shallow", "minimising"]),
];

#[test]
#[ignore = "slow"]
fn one_fault_hides_no_other() {
    let reports = reports(&TWICE_BROKEN.map(|(switches, _)| student_with(switches)), 1);
    for ((_, names), report) in TWICE_BROKEN.into_iter().zip(&reports) {
        assert_eq!(names_of(false, report), names, "{report:#}");
    }
}

#[test]
#[ignore = "slow"]
fn a_program_that_plays_to_lose_is_credited_only_with_the_lines_and_twists_that_it_has() {
    let faults = ["silent", "no-last-column", "mirrored-block-3"];
    let reports = reports(&faults.map(|fault| student_with(&format!("never-negates+{fault}"))), 1);
    let has = |name: &str, report| names_of(true, report).contains(&name.to_owned());
    let shown = reports.iter().map(|report| ["lines", "twists"].map(|name| has(name, report)));
    assert_eq!(Vec::from_iter(shown), [[true, true], [false, false], [false, false]]);
}

#[test]
#[ignore = "slow"]
fn what_the_assignment_does_not_ask_for_is_advice() {
    let switches = ["flat-wins", "wrong-sign", "wrong-sign+fixed-1+silent", "own-weights"];
    let reports = reports(&switches.map(student_with), 0);
    let advice = reports.iter().map(|report| report["advice"].as_array().unwrap().len());
    assert_eq!(Vec::from_iter(advice), [1, 1, 1, 0]);
    assert_eq!([&reports[0]["points"], &reports[1]["points"]], [100, 100]);
}

#[test]
#[ignore = "slow"]
fn a_search_and_its_pruning_are_credited_only_where_they_are_shown() {
    let programs = [
        ("plain", true, true),
        ("root-window+strict", true, true),
        ("running-total", true, true),
        ("fixed-2", false, true),
        ("fixed-3", false, true),
        ("minimax", true, false),
        ("minimax+stops-at-a-win", true, false),
        ("minimax+merges+leaves", true, false),
        ("minimax+fixed-3", false, false),
        ("silent", true, false),
        ("fixed-1", false, false),
    ];
    let engines = programs.map(|(switches, ..)| student_with(switches));
    let lines = call(&engines, "--json --require search,pruning").stdout;
    assert_eq!(lines.lines().count(), programs.len());
    for ((_, searches, prunes), line) in programs.into_iter().zip(lines.lines()) {
        let report: Value = serde_json::from_str(line).unwrap();
        assert_eq!([&report["searches"], &report["prunes"]], [searches, prunes], "{report:#}");
        let lacking = [(!searches).then_some("too shallow"), (!prunes).then_some("pruning")];
        assert_eq!(names_of(false, &report), Vec::from_iter(lacking.into_iter().flatten()));
    }
}

#[test]
#[ignore = "slow"]
fn another_seed_gives_other_positions_and_the_same_marks() {
    let [first, second] = [2, 3].map(|seed| {
        let line = call(&[student_with("double-wins")], &format!("--json --seed {seed}")).stdout;
        serde_json::from_str::<Value>(&line).unwrap()
    });
    assert_ne!(
        checks_that(false, &first)[0]["position"],
        checks_that(false, &second)[0]["position"]
    );
    assert_eq!([&first["points"], &second["points"]], [97, 97]);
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
    ("running-total", Some("alphabeta:order=rows"), "is not reset"),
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
#[ignore = "slow"]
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
        assert_eq!(report["points"], report["max_points"]);
    }
}

#[test]
#[ignore = "needs Python and Java"]
fn the_example_players_pass() {
    for (program, file) in [("python3", "player.py"), ("java", "Player.java")] {
        let path = common::repository("examples").join(file).display().to_string();
        let report = &reports(&[spec_text("ugi", program, &[program, &path])], 0)[0];
        assert_eq!(report["not_tested"][0]["name"], "too shallow", "{report:#}");
        assert_eq!(report["points"], 40);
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
#[ignore = "slow"]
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
        [
            "plain ok yes yes 100",
            "resigns FAILED lost position yes yes 98",
            "=1+1 FAILED answers no no 0 96"
        ]
    );
}

#[test]
fn names_stay_text_in_every_file_and_an_edited_table_is_kept() {
    let sandbox = Sandbox::new();
    let check = "check --engine 'ugi:cmd=no-such-program,name==1+1<b>' \
                 --engine ugi:cmd=no-such-program,name=../up --out marks";
    sandbox.run(check).fails(1, "did not pass");
    assert!(sandbox.read("marks/marks.csv").contains("\n'=1+1<b>,false,answers,"));
    for file in ["junit.xml", "_1_1_b_/feedback.html"] {
        assert!(sandbox.read(&format!("marks/{file}")).contains("=1+1&lt;b&gt;"));
    }
    assert!(sandbox.path("marks/___up/results.json").exists());
    sandbox.write("marks/marks.csv", "with my own changes");
    sandbox.run(check).fails(1, "did not pass");
    assert_eq!(sandbox.read("marks/marks-1.csv"), "with my own changes");
}

#[test]
fn a_rubric_gives_the_points_and_a_wrong_one_is_refused() {
    let sandbox = Sandbox::with_copy_of(&common::repository("tests/formats/v1-rubric"));
    let finished = call_in(&sandbox, &[student_with("fixed-1")], "--rubric rubric.toml --json");
    let report: Value = serde_json::from_str(&finished.succeeds()).unwrap();
    assert_eq!([&report["points"], &report["max_points"]], [7.5, 20.0]);
    for (points, message) in [
        ("prunning = 5", "no check called \"prunning\""),
        ("own_twist = 1\n\"own twist\" = 2", "own twist is there twice"),
        ("lines = nan", "points at most"),
        ("lines = \"five\"", "line 2"),
        ("too_deep = -5", "gives no points"),
    ] {
        sandbox.write("wrong.toml", format!("[points]\n{points}"));
        sandbox.run("check --engine random --rubric wrong.toml").fails(1, message);
    }
}

#[test]
fn a_submission_without_a_program_gets_a_row_that_says_why() {
    let sandbox = Sandbox::new();
    for file in ["ann.zip", "bo/notes.txt", "cy/one.py", "cy/two.py", "__MACOSX/ann.zip"] {
        std::fs::create_dir_all(sandbox.path("class").join(file).parent().unwrap()).unwrap();
        sandbox.write(&format!("class/{file}"), "");
    }
    sandbox.run("check class/* --out marks").fails(1, "ann, bo and cy did not pass");
    let rows = sandbox.csv("marks/marks.csv");
    for (row, words) in rows.iter().zip(["ann.zip is not", "has no .py", "one.py and two.py"]) {
        assert!(row["got"].contains(words) && row["points"] == "0", "{row:?}");
    }
    sandbox.run("check class/di.py").fails(1, "cannot open class/di.py");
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
    for (count, depth, stones) in [("560", 1, "1 stone"), ("143,888", 2, "2 stones")] {
        let way = &sandbox.json(&format!("check --count {count} --depth {depth}"))[0]["matches"][0];
        assert!(plain(&way["description"]).contains(stones), "{way}");
        assert_eq!(way["counter"], "nodes_visited + leaves - 1");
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
    sandbox.run("check game.py --require speed").fails(2, "search, pruning");
    sandbox.run("check --engine minimax --memory 100").fails(2, "--memory");
    sandbox.run("check --engine ugi").fails(2, "needs a command");
    sandbox.run("check --engine minimax --heuristic nonsense").fails(2, "nonsense");
}
