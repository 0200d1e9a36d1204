//! Checks the binary against reference data that is not part of the repository:
//! `PENTAGO_REFERENCE_DATA=DIR cargo test --test reference -- --ignored`
//! The files of other programs are looked for in `cases`, beside DIR.

mod common;

use std::collections::BTreeSet;
use std::path::PathBuf;

use common::{Row, Sandbox, plain, read_csv};
use pentago::{Move, Position};

fn folder() -> PathBuf {
    std::env::var_os("PENTAGO_REFERENCE_DATA").expect("PENTAGO_REFERENCE_DATA is set").into()
}

fn data(name: &str) -> (String, Vec<Row>) {
    let path = folder().join(name).canonicalize().unwrap();
    (shell_words::quote(path.to_str().unwrap()).into_owned(), read_csv(&path))
}

#[test]
#[ignore = "needs the reference data"]
fn deep_values() {
    let (file, rows) = data("deep-values.csv");
    for (depth, threads) in [(7, 1), (8, 1), (9, 1), (9, 2)] {
        let engine = format!("fastest:depth={depth},threads={threads}");
        let found = Sandbox::new().json(&format!("analyze --positions {file} --engine {engine}"));
        let values = Vec::from_iter(found.iter().map(|found| plain(&found["value"])));
        let expected =
            Vec::from_iter(rows.iter().map(|row| row[&format!("value_{depth}")].clone()));
        assert_eq!(values, expected, "{engine}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn node_counts() {
    for row in data("node-counts.csv").1 {
        for (algorithm, hash) in
            [("minimax", 0), ("alphabeta", 0), ("minimax", 4), ("alphabeta", 4)]
        {
            let engine = format!(
                "{algorithm}:depth={},unit={},hash={hash}",
                row["depth"], row["depth_unit"]
            );
            let found = &Sandbox::new()
                .json(&format!("analyze --position '{}' --engine {engine}", row["position"]))[0];
            let mut columns =
                vec![("value", "value".to_owned()), ("best_move", "best_move".to_owned())];
            if hash == 0 {
                columns.extend([
                    ("nodes_visited", format!("{algorithm}_visited")),
                    ("leaves", format!("{algorithm}_leaves")),
                ]);
            }
            for (field, column) in columns {
                assert_eq!(
                    plain(&found[field]),
                    row[&column],
                    "{field} of {} with {engine}",
                    row["id"]
                );
            }
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn real_games() {
    let sandbox = Sandbox::new();
    for row in data("real-games.csv").1 {
        sandbox.write("moves.txt", &row["moves"]);
        let end = &sandbox.json(&format!("replay moves.txt --first {}", row["first"]))[0];
        assert_eq!(
            [plain(&end["final_position"]), plain(&end["result"])],
            [&*row["final_position"], &*row["result"]]
        );
    }
}

#[test]
#[ignore = "needs the reference data"]
fn exact_values_and_optimal_moves() {
    for (path, rows) in ["solved-late.csv", "solved-mid.csv"].map(data) {
        let solutions = Sandbox::new().json(&format!("solve --positions {path} --all-moves"));
        assert_eq!(solutions.len(), rows.len());
        for (row, solution) in rows.iter().zip(solutions) {
            let position: Position = row["position"].parse().unwrap();
            // The data lists a placement that wins with each of its twists.
            let is_legal = |mv: &Move| position.legal_moves().contains(mv);
            let as_played =
                |mv: Move| if is_legal(&mv) { mv } else { Move { twist: None, ..mv } }.to_string();
            let expected: BTreeSet<String> =
                row["optimal_moves"].split(';').map(|mv| as_played(mv.parse().unwrap())).collect();
            assert_eq!(solution["value"], row["value"], "{}", row["id"]);
            assert_eq!(
                BTreeSet::from_iter(
                    solution["optimal_moves"].as_array().unwrap().iter().map(plain)
                ),
                expected,
                "{}",
                row["id"]
            );
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn forced_wins() {
    let (path, rows) = data("forced-wins.csv");
    let found = Sandbox::new().json(&format!("solve --positions {path} --within 11"));
    let lengths = Vec::from_iter(found.iter().map(|line| plain(&line["win_in_plies"])));
    assert_eq!(lengths, Vec::from_iter(rows.iter().map(|row| row["win_in_plies"].clone())));
}

#[test]
#[ignore = "needs the reference data"]
fn files_of_other_programs() {
    let sandbox = Sandbox::with_copy_of(&folder().join("../cases"));
    for row in sandbox.csv("answers.csv") {
        let (call, expected) = (format!("{} {}", row["command"], row["file"]), &row["position"]);
        if let Some(line) = expected.strip_prefix("refused: ") {
            sandbox.run(&call).fails(1, &format!("{line}:"));
        } else if row["command"] == "replay" {
            let end = &sandbox.json(&call)[0];
            let found =
                [&end["final_position"], &end["result"]].map(|field| field.as_str().unwrap_or(""));
            assert_eq!(found, [expected, &row["result"]], "{call}");
        } else {
            assert_eq!(sandbox.json(&format!("{call} --engine random"))[0]["position"], **expected);
        }
    }
    assert!(
        sandbox.json("replay equally-quick-win.txt --review")[0]["review"][0]["mark"].is_null()
    );
}
