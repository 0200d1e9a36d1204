//! Long work that is stopped keeps what it has done.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read};
use std::process::Child;

use crate::common::{self, Sandbox};

/// Waits for a line that shows some work done.
fn wait_for_line(stream: impl Read, is_awaited: impl Fn(&str) -> bool) {
    assert!(BufReader::with_capacity(1, stream).lines().any(|line| is_awaited(&line.unwrap())));
}

/// Waits for a line of progress that has come to at least `least`.
fn after_progress(mut child: Child, least: u64) -> Child {
    let done = |line: &str| line.split('/').next()?.replace(',', "").parse::<u64>().ok();
    wait_for_line(child.stderr.as_mut().unwrap(), |line| done(line) >= Some(least));
    child
}

#[test]
fn solve_keeps_its_labels_and_goes_on_from_them() {
    let sandbox = Sandbox::new();
    sandbox.write("suite.txt", "wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b\nstart\n");
    let mut child =
        sandbox.spawn("solve --positions suite.txt --label out.csv --time 1h --threads 1");
    wait_for_line(child.stdout.as_mut().unwrap(), |line| line.starts_with("A win"));
    common::signal(child, "INT").fails(130, "1 of its 2 positions are still open");
    let kept = sandbox.csv("out.csv");
    assert_eq!([&kept[0]["optimal_moves"], &kept[1]["value"]], ["2/6 2R;3/7 2R", ""]);

    let rest = sandbox.json("solve --positions out.csv --label out.csv --skip-labelled --time 1ms");
    assert!(rest.len() == 1 && rest[0]["id"] == "2");
    assert_eq!(sandbox.csv("out.csv"), kept);
}

#[test]
#[ignore = "slow"]
fn suite_keeps_its_first_positions() {
    let sandbox = Sandbox::new();
    let child =
        after_progress(sandbox.spawn("suite --stones 12 --count 1000000 --out part.csv"), 2);
    common::signal(child, "INT").fails(130, "part.csv keeps the first");
    let whole = sandbox.run("suite --stones 12 --count 2").succeeds();
    assert!(sandbox.read("part.csv").starts_with(&whole));
}

#[test]
#[ignore = "slow"]
fn tune_keeps_weights_that_can_be_used() {
    for (heuristic, least_games) in [("lines", 200), ("learned", 2001)] {
        let sandbox = Sandbox::new();
        let call = format!("tune --heuristic {heuristic} --practice 1000000 --jobs 1 --out part");
        let child = after_progress(sandbox.spawn(&call), least_games);
        common::signal(child, "INT").fails(130, "part keeps an unfinished fit");
        let found =
            sandbox.json("analyze --positions middle --engine minimax:depth=1,heuristic=./part");
        assert!(found.iter().any(|other| other["value"] != found[0]["value"]), "{found:?}");
    }
}
