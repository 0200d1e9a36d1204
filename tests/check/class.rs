//! A class hands in files and folders, and is marked in one command.

use serde_json::Value;

use crate::common::{Sandbox, plain, repository};

/// A student, the switches of `game.py`, the checks that fail, and the points.
const CLASS: [(&str, &str, &str, &str); 12] = [
    ("ada", "", "", "100"),
    ("ben", "flat-wins wrong-sign", "", "100"),
    ("cy", "no-pruning", "", "80"),
    ("di", STARTER, "", "40"),
    ("ed", "no-short-diagonals no-pruning", "lines", "74"),
    ("flo", "45-degrees shallow", "twists; too shallow", "84"),
    ("gus", "reversed unswapped", "twists; pruning", "74"),
    ("hal", "twist-first no-minimising", "placement; minimising", "67"),
    ("ida", "double-wins resigns", "double five; lost position", "95"),
    ("jo", "cheap-wins", "winning move", "54"),
    ("kim", "own-five-only deep", "own twist; too deep", "87"),
    ("lee", NO_ADAPTER, "answers", "0"),
];
const STARTER: &str = "the starter in Java, untouched";
const NO_ADAPTER: &str = "the game for the console, without an adapter";

/// Writes an adapter into `folder`, with each line that it asks to have replaced.
fn fill_in(sandbox: &Sandbox, folder: &str, adapter: &str, changes: [(&str, &str); 3]) {
    sandbox.run(&format!("starter {adapter}")).succeeds();
    let mut text = sandbox.read(adapter);
    std::fs::remove_file(sandbox.path(adapter)).unwrap();
    for (mark, filling) in changes {
        let line = text.lines().find(|line| line.contains(mark)).unwrap().trim().to_owned();
        text = text.replace(&line, filling);
    }
    sandbox.write(&format!("{folder}/{adapter}"), text);
}

fn hand_in(sandbox: &Sandbox, folder: &str, switches: &str) {
    std::fs::create_dir_all(sandbox.path(folder)).unwrap();
    sandbox.write(&format!("{folder}/Output.txt"), "my game");
    if switches == STARTER {
        let starter = std::fs::read(repository("examples/Player.java")).unwrap();
        return sandbox.write(&format!("{folder}/di_1234_Player.java"), starter);
    }
    let switched = format!("SWITCHES = {switches:?}.split()");
    sandbox.write(
        &format!("{folder}/mine.py"),
        include_str!("game.py").replace("SWITCHES = []", &switched),
    );
    if switches != NO_ADAPTER {
        let search =
            "ai = game.AI(prune); return ai.choose(position, depth) + (ai.visited, ai.expanded)";
        let changes = [
            ("import_module(", "import mine as game"),
            ("fill in set_up", "return game.read(rows, side)"),
            ("fill in search", search),
        ];
        fill_in(sandbox, folder, "adapter.py", changes);
    }
}

#[test]
#[ignore = "needs Python and Java"]
fn twelve_students_get_their_marks_and_their_feedback() {
    let sandbox = Sandbox::new();
    for (name, switches, ..) in CLASS {
        hand_in(&sandbox, &format!("class/{name}"), switches);
    }
    sandbox.run("check class/* --out marks").fails(1, "did not pass");
    let rows = sandbox.csv("marks/marks.csv");
    let marks = rows.iter().map(|row| ["engine", "faults", "points"].map(|column| &*row[column]));
    assert_eq!(
        Vec::from_iter(marks),
        CLASS.map(|(name, _, faults, points)| [name, faults, points])
    );
    let searching = |column: &str| String::from_iter(rows.iter().map(|row| &row[column][..1]));
    assert_eq!([searching("searches"), searching("prunes")], ["tttftfttttff", "ttfffttttttf"]);

    for (name, _, faults, points) in CLASS {
        assert_eq!(sandbox.read(&format!("class/{name}/Output.txt")), "my game");
        let page = sandbox.read(&format!("marks/{name}/feedback.html"));
        let drawn = faults.split("; ").filter(|fault| !["", "answers"].contains(fault)).count();
        assert!(page.matches("class=\"boards\"").count() >= drawn, "{page}");
        let results: Value =
            serde_json::from_str(&sandbox.read(&format!("marks/{name}/results.json"))).unwrap();
        let tests = results["tests"].as_array().unwrap();
        let sum = |field| tests.iter().map(|test| test[field].as_i64().unwrap()).sum::<i64>();
        assert_eq!([plain(&results["score"]), sum("score").to_string()], [points; 2]);
        assert_eq!(sum("max_score"), 100);
    }
    for (name, words) in [
        ("ben", "wrong sign"),
        ("ben", "Advice: sooner win"),
        ("ed", "4 of the 32 lines"),
        ("flo", "by 45 degrees"),
        ("ida", "TypeError"),
        ("lee", "starter adapter.py"),
    ] {
        assert!(sandbox.read(&format!("marks/{name}/feedback.html")).contains(words), "{name}");
    }
    let junit = sandbox.read("marks/junit.xml");
    assert_eq!(["<testsuite ", "<failure "].map(|tag| junit.matches(tag).count()), [12, 13]);
}

#[test]
#[ignore = "needs Python"]
fn a_student_writes_the_assignments_table_from_their_own_counts() {
    let sandbox = Sandbox::new();
    hand_in(&sandbox, "own", "");
    let measure =
        "measure --engine 'ugi:cmd=python3 adapter.py,dir=own' --depths 1-2 --readme Readme.txt";
    sandbox.run(&format!("{measure} --grid option.Search=minimax,alphabeta")).succeeds();
    let readme = sandbox.read("Readme.txt");
    let words = Vec::from_iter(readme.split_whitespace()).join(" ");
    for expected in ["2 plies 289 80,929 ", "Time: O(b^d).", "Time: O(b^(d/2))"] {
        assert!(words.contains(expected), "{readme}");
    }
    assert!(!readme.contains("missing"), "{readme}");
}

#[test]
#[ignore = "needs Java"]
fn a_java_program_is_compiled_with_its_adapter_and_told_if_it_does_not_compile() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("own")).unwrap();
    let starter = std::fs::read_to_string(repository("examples/Player.java")).unwrap();
    sandbox.write("own/Player.java", starter.replace("private ", ""));
    let changes = [
        ("private Object position", "private String position;"),
        ("fill in setUp", "position = String.join(\"\", rows) + side;"),
        (
            "fill in search",
            "return \"\" + Player.choose(position.substring(0, 36).toCharArray(), position.charAt(36), depth);",
        ),
    ];
    fill_in(&sandbox, "own", "Adapter.java", changes);
    assert_eq!(sandbox.json("check own/Adapter.java")[0]["points"], 40);
    assert_eq!(sandbox.path("own").read_dir().unwrap().count(), 2);
    sandbox.write("own/Player.java", "public class Player { int missing }");
    let finished = sandbox.run("check own");
    assert!(finished.stdout.contains("Player.java:1: error"), "{}", finished.stdout);
    finished.fails(1, "own did not pass");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn a_submission_that_takes_too_much_memory_fails_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("greedy.py", "table = bytearray(400 << 20)\nprint('ugiok')\n");
    let finished = sandbox.run("check greedy.py --memory 100");
    assert!(finished.stdout.contains("MemoryError"), "{}", finished.stdout);
    finished.fails(1, "greedy did not pass");
}
