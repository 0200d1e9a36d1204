//! Long work that is stopped keeps what it has done.

use std::io::{BufRead, BufReader, Read};

use crate::common::{self, Sandbox};

/// Waits for a line that shows some work done.
fn wait_for_line(stream: impl Read, is_awaited: impl Fn(&str) -> bool) {
    assert!(BufReader::with_capacity(1, stream).lines().any(|line| is_awaited(&line.unwrap())));
}

#[test]
fn the_same_command_goes_on_after_solve_is_killed() {
    for file in ["out.csv", "suite.csv"] {
        let sandbox = Sandbox::new();
        let won = "wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b";
        sandbox.write("suite.csv", format!("position,value\n{won},loss\nstart,\n"));
        let call = format!("solve --positions suite.csv --label {file} --threads 1");
        let mut child = sandbox.spawn(&format!("{call} --time 1h"));
        wait_for_line(child.stdout.as_mut().unwrap(), |line| line.starts_with("A win"));
        // Windows itself refuses to read a locked file, in its own words.
        let refusal = if cfg!(unix) { "another run is writing" } else { file };
        sandbox.run(&format!("{call} --time 1ms")).fails(1, refusal);
        common::signal(child, "KILL");
        let kept = sandbox.csv(file);
        assert_eq!([&kept[0]["value"], &kept[0]["optimal_moves"]], ["win", "2/6 2R;3/7 2R"]);

        // The kill may have come in the middle of a row.
        let journal = format!("{file}.partial");
        sandbox.write(&journal, sandbox.read(&journal) + "start,1/5 1L,");
        let rest = sandbox.json(&format!("{call} --time 1ms"));
        assert!(rest.len() == 1 && rest[0]["id"] == "2", "{rest:?}");
        assert_eq!(sandbox.csv(file), kept);
        assert_eq!(sandbox.path("").read_dir().unwrap().count(), 2);
    }
}

#[cfg(unix)]
mod by_a_signal {
    use std::io::Write;
    use std::process::{Child, Command};

    use super::*;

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

        let rest =
            sandbox.json("solve --positions out.csv --label out.csv --skip-labelled --time 1ms");
        assert!(rest.len() == 1 && rest[0]["id"] == "2");
        assert_eq!(sandbox.csv("out.csv"), kept);
    }

    fn send(child: &Child, signals: &str) {
        let script = format!("for name in {signals}; do kill -$name {}; done", child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Starts a command that cannot heed a request to stop until the returned pipe is closed.
    fn blocked_on_a_pipe(sandbox: &Sandbox) -> (Child, std::fs::File) {
        assert!(Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
        let child = sandbox.spawn("solve --positions pipe --time 1h --threads 1");
        (child, std::fs::File::options().write(true).open(sandbox.path("pipe")).unwrap())
    }

    #[test]
    fn two_signals_at_once_are_one_request_and_a_later_one_ends_the_program() {
        let sandbox = Sandbox::new();
        let (child, mut pipe) = blocked_on_a_pipe(&sandbox);
        send(&child, "INT TERM");
        pipe.write_all(b"start\n").unwrap();
        drop(pipe);
        common::Finished::from(child.wait_with_output().unwrap()).fails(130, "interrupted");

        let sandbox = Sandbox::new();
        let (child, _pipe) = blocked_on_a_pipe(&sandbox);
        let child = std::cell::RefCell::new(child);
        common::wait_until(|| {
            send(&child.borrow(), "INT");
            child.borrow_mut().try_wait().unwrap().is_some()
        });
        assert_eq!(child.into_inner().wait().unwrap().code(), Some(130));
    }

    #[test]
    #[ignore = "slow"]
    fn suite_keeps_its_first_positions() {
        let sandbox = Sandbox::new();
        let child =
            after_progress(sandbox.spawn("suite --stones 12 --count 1000000 --out part.csv"), 2);
        send(&child, "TERM");
        common::signal(child, "INT").fails(130, "part.csv keeps the first");
        let whole = sandbox.run("suite --stones 12 --count 2").succeeds();
        assert!(sandbox.read("part.csv").starts_with(&whole));
    }

    #[test]
    #[ignore = "slow"]
    fn tune_keeps_weights_that_can_be_used() {
        for (heuristic, least_games) in [("lines", 200), ("learned", 2001)] {
            let sandbox = Sandbox::new();
            let call =
                format!("tune --heuristic {heuristic} --practice 1000000 --jobs 1 --out part");
            let child = after_progress(sandbox.spawn(&call), least_games);
            common::signal(child, "INT").fails(130, "part keeps an unfinished fit");
            let found = sandbox
                .json("analyze --positions middle --engine minimax:depth=1,heuristic=./part");
            assert!(found.iter().any(|other| other["value"] != found[0]["value"]), "{found:?}");
        }
    }
}
