//! Other people's programs on Windows, with batch files where the tests for Unix have `sh`.
#![cfg(windows)]

use std::fs::{self, File};
use std::io::Write;
use std::os::windows::fs::OpenOptionsExt;

use crate::common::{BINARY, Sandbox, signal, wait_until};

fn write_batch(sandbox: &Sandbox, name: &str, lines: &str) {
    let binary = std::path::absolute(BINARY).unwrap();
    let lines = lines.replace("PENTAGO", &format!("\"{}\"", binary.display()));
    fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
    sandbox.write(name, format!("@echo off\n{lines}\n").replace('\n', "\r\n"));
}

/// A program that greets the runner, and then does `rest`.
fn write_engine(sandbox: &Sandbox, rest: &str) {
    let greeting = "set /p line=\necho ugiok\nset /p line=\necho readyok";
    write_batch(sandbox, "engine.bat", &format!("{greeting}\n{rest}"));
}

#[test]
fn all_that_a_program_starts_ends_when_it_is_replaced_or_the_runner_is_killed() {
    for is_killed in [false, true] {
        let sandbox = Sandbox::new();
        // The server heeds neither `quit` nor the end of its input, and holds its output open.
        write_engine(&sandbox, "PENTAGO play --browser --no-open > held.txt");
        let mut runner = sandbox.spawn(r"engine --engine 'ugi:cmd=.\engine.bat,startup=1m'");
        sandbox.wait_for("held.txt", |text| text.contains("http"));
        let is_free =
            || File::options().read(true).share_mode(0).open(sandbox.path("held.txt")).is_ok();
        assert!(!is_free());
        if !is_killed {
            let input = runner.stdin.as_mut().unwrap();
            input.write_all(b"setoption name Engine value random\n").unwrap();
            wait_until(is_free);
            assert!(runner.try_wait().unwrap().is_none());
        }
        signal(runner, "KILL");
        wait_until(is_free);
    }
}

#[test]
fn a_program_that_crashes_or_stalls_forfeits_and_the_run_goes_on() {
    for (rest, limit, reason) in [
        ("echo out of cheese>&2\nexit 3", "1m", "out of cheese"),
        (
            "set /p line=\necho readyok\nset /p line=\nPENTAGO play --browser --no-open > nul",
            "3s",
            "stalled",
        ),
    ] {
        let sandbox = Sandbox::new();
        write_engine(&sandbox, rest);
        let engine = format!(r"ugi:cmd=.\engine.bat,startup={limit},timeout={limit}");
        sandbox
            .run(&format!("selfplay --engine '{engine}' --engine random --games 2 --out run"))
            .succeeds();
        let rows = sandbox.csv("run/games.csv");
        let is_forfeit = |row: &crate::common::Row| row["forfeit_reason"].contains(reason);
        assert!(rows.len() == 2 && rows.iter().all(is_forfeit), "{rows:?}");
    }
}

#[test]
fn a_oneshot_program_can_read_its_file() {
    let sandbox = Sandbox::new();
    write_batch(&sandbox, "bot.bat", "type %1 > given.txt\necho I play 3/8 1R");
    let found = sandbox.json(r"analyze --position start --engine 'oneshot:cmd=.\bot.bat {file}'");
    assert_eq!(found[0]["best_move"], "3/8 1R");
    assert_eq!(sandbox.read("given.txt").matches("......").count(), 6);
}

#[test]
fn a_class_is_found_by_a_windows_path_and_may_not_change() {
    let sandbox = Sandbox::new();
    for name in ["ann", "Zoë B"] {
        write_batch(&sandbox, &format!("class/{name}.bat"), "PENTAGO engine --engine random");
    }
    let class = r"selfplay --engine 'ugi:cmd=class\{name}.bat,startup=1m' --out marks --games";
    sandbox.run(&format!("{class} 2")).succeeds();
    let mut names =
        Vec::from_iter(sandbox.csv("marks/games.csv").iter().map(|row| row["white"].clone()));
    names.sort();
    assert_eq!(names, ["Zoë B", "ann"]);
    write_batch(&sandbox, "class/ann.bat", "PENTAGO engine --engine alphabeta:depth=1");
    sandbox.run(&format!("{class} 4")).fails(1, "ann.bat has changed");
}

#[test]
fn a_program_that_is_named_without_exe_may_not_change() {
    let sandbox = Sandbox::new();
    let program = sandbox.path("target/release/bot.exe");
    fs::create_dir_all(program.parent().unwrap()).unwrap();
    sandbox.write("target/CACHEDIR.TAG", "");
    fs::copy(BINARY, &program).unwrap();
    let engine = r"ugi:cmd=target\release\bot engine --engine random,startup=1m";
    let run = format!("selfplay --engine '{engine}' --engine random --out run --games");
    sandbox.run(&format!("{run} 2")).succeeds();
    File::options().append(true).open(&program).unwrap().write_all(b"\0").unwrap();
    sandbox.run(&format!("{run} 4")).fails(1, "bot.exe has changed");
}
