//! Input as people really give it: through pipes, with Windows paths, and far too large.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

use crate::common::{Sandbox, wait_until};

#[test]
fn a_short_answer_through_an_open_pipe_is_read_at_once() {
    let sandbox = Sandbox::new();
    for (command, answer) in [("play --level 1", "w\n"), ("puzzle --seed 1", "?\n")] {
        let mut child = sandbox.spawn(command);
        let (mut stdout, shown) = (child.stdout.take().unwrap(), Arc::new(Mutex::new(Vec::new())));
        let seen = Arc::clone(&shown);
        std::thread::spawn(move || {
            let mut byte = [0];
            while stdout.read_exact(&mut byte).is_ok() {
                seen.lock().unwrap().extend(byte);
            }
        });
        child.stdin.as_mut().unwrap().write_all(answer.as_bytes()).unwrap();
        // An answer is echoed after its prompt once it has been read.
        let echo = format!(" {answer}");
        wait_until(|| String::from_utf8_lossy(&shown.lock().unwrap()).contains(&echo));
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn a_windows_path_in_double_quotes_is_refused_and_not_mangled() {
    let sandbox = Sandbox::new();
    for path in [r"suites\new.csv", r"C:\Users\ann\a.csv", r"a\test.csv", r"C:\suites\", r"a\uni"] {
        sandbox.write("e.toml", format!("depths = '1'\n\npositions = \"{path}\"\n"));
        sandbox.run("measure e.toml").fails(1, "e.toml, line 3: within double quotes a backslash");
    }
    let engines = r#"["random:name=\"a\\b\"", 'random:name=c\new', "random:name=\u00e9"]"#;
    sandbox.write("e.toml", format!("games = 2 # \"C:\\new\"\nengines = {engines}"));
    sandbox.run("selfplay e.toml --out run").succeeds();
    let mut names =
        Vec::from_iter(sandbox.csv("run/games.csv").iter().map(|row| row["white"].clone()));
    names.sort();
    names.dedup();
    assert_eq!(names, [r"a\b", r"c\new", "é"]);
}

#[test]
fn each_kind_of_file_is_refused_past_a_size_that_fits_in_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("big.toml", format!("lines = [\n{}]", "1,\n".repeat(1_500_000)));
    for command in ["measure big.toml", "analyze --position start --engine pvs:heuristic=big.toml"]
    {
        sandbox.run(command).fails(1, "limit of 4 MiB");
    }
    sandbox.write("big.txt", "1/5 1L\n".repeat(2_500_000));
    for command in ["replay big.txt", "analyze --position start --engine pvs:order=big.txt"] {
        sandbox.run(command).fails(1, "limit of 16 MiB");
    }
}
