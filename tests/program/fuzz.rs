//! Seeded mutations of everything that the program reads. It may refuse them, but never panic or hang.

use std::fs::File;
use std::process::Output;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::common::{self, Sandbox, repository};
use crate::mutation::{mutants, rounds};
use pentago::{EngineSpec, Move, Position};

/// Far more than any call here needs, so that it tells of a hang and not of a slow machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// Runs a command on `input`, and kills it if it hangs.
fn run(sandbox: &Sandbox, arguments: &str, input: &[u8], mutant: &str) -> Output {
    sandbox.write("stdin", input);
    let [stdout, stderr] =
        ["stdout", "stderr"].map(|name| File::create(sandbox.path(name)).unwrap());
    let stdin = File::open(sandbox.path("stdin")).unwrap();
    let mut child =
        sandbox.command(arguments).stdin(stdin).stdout(stdout).stderr(stderr).spawn().unwrap();
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if started.elapsed() > PATIENCE {
            child.kill().and_then(|()| child.wait()).unwrap();
            panic!("pentago {arguments} hangs on:\n{mutant}");
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    let [stdout, stderr] =
        ["stdout", "stderr"].map(|name| std::fs::read(sandbox.path(name)).unwrap());
    Output { status: child.wait().unwrap(), stdout, stderr }
}

#[test]
fn what_parses_prints_as_something_that_parses_the_same() {
    fn check<T: std::str::FromStr + ToString>(sample: &str) {
        let mut accepted = 0;
        for bytes in mutants(sample.as_bytes()).take(200 * rounds()) {
            if let Ok(parsed) = String::from_utf8_lossy(&bytes).parse::<T>() {
                assert_eq!(
                    parsed.to_string().parse::<T>().ok().map(|again| again.to_string()),
                    Some(parsed.to_string())
                );
                accepted += 1;
            }
        }
        assert!(accepted > 0);
    }
    let (done, finished) = mpsc::channel();
    // On a thread of its own, which a hang leaves behind.
    std::thread::spawn(move || {
        check::<Move>("3/8, 1r");
        check::<Position>("w.b.bw/.w.b.w/b.w..w/b....w/...bw./bbb.ww black");
        check::<Position>("1. b 3/8 1R; 2. w 2/4, 3r c6s");
        check::<Position>("perfect-pentago.net/#81m,274440791932540184");
        check::<EngineSpec>("pvs:depth=3,time=10ms,name=\"a, b\",hash=4,order=random");
        check::<EngineSpec>("ugi:cmd='java -jar \"p q.jar\"',nodes=10");
        check::<EngineSpec>("best:beam_width=3,futility=off,reductions_growth=50,threads=2");
        check::<EngineSpec>("mcts:prior=lines,rave=on,playouts=tactical,nodes=5");
        done.send(()).unwrap();
    });
    finished.recv_timeout(PATIENCE * rounds().div_ceil(30) as u32).unwrap();
}

#[test]
#[ignore = "slow"]
fn damaged_files_are_read_or_refused_in_one_line() {
    let readers = [
        ("transcript.txt", "replay transcript.txt"),
        ("log.txt", "replay log.txt"),
        ("proof.txt", "verify proof.txt"),
        ("log.txt", "solve --positions log.txt --within 1"),
        ("saved-game.txt", "play --resume saved-game.txt --engine random"),
        ("suite.csv", "solve --positions suite.csv --within 1"),
        (
            "weights.toml",
            "analyze --positions suite.csv --engine pvs:depth=1,hash=0,heuristic=weights.toml --explain",
        ),
        (
            "measure/run.toml",
            "measure measure/run.toml --time-cap 1ms --repeats 1 --out out --force",
        ),
        (
            "patterns.toml",
            "analyze --positions suite.csv --engine pvs:depth=1,hash=0,heuristic=patterns.toml --explain",
        ),
        ("order.txt", "analyze --positions suite.csv --engine alphabeta:depth=1,order=order.txt"),
        ("1.csv", "merge 1.csv 2.csv --out merged.csv"),
        ("measure/run.json", "compare measure measure"),
        ("measure/measurements.csv", "report measure"),
        (
            "selfplay/run.toml",
            "selfplay selfplay/run.toml --games 2 --engine random --out out --force",
        ),
        ("selfplay/games.csv", "report selfplay"),
        ("selfplay/run.json", "report selfplay"),
    ];
    for (file, command) in readers {
        let sandbox = Sandbox::with_copy_of(&repository("tests/formats/v1"));
        for (sample, name) in [
            ("v1-proof/proof.txt", "proof.txt"),
            ("v1-patterns/written.toml", "patterns.toml"),
            ("v1-label-shards/1.csv", "1.csv"),
            ("v1-label-shards/2.csv", "2.csv"),
            ("v1-order/order.txt", "order.txt"),
        ] {
            std::fs::copy(repository("tests/formats").join(sample), sandbox.path(name)).unwrap();
        }
        sandbox.write("log.txt", sandbox.run("replay transcript.txt").succeeds());
        let sample = sandbox.read(file);
        for bytes in mutants(sample.as_bytes()).take(rounds()) {
            sandbox.write(file, &bytes);
            let mutant = String::from_utf8_lossy(&bytes);
            let output = run(&sandbox, command, b"", &mutant);
            let errors = String::from_utf8_lossy(&output.stderr);
            let ends_with_an_error =
                errors.lines().last().is_some_and(|line| line.starts_with("error: "));
            assert!(
                output.status.success()
                    || (matches!(output.status.code(), Some(1 | 2)) && ends_with_an_error),
                "{errors}\n{mutant}"
            );
            assert!(!output.stdout.contains(&0x1b) && !output.stderr.contains(&0x1b), "{mutant}");
        }
    }
}

#[test]
fn the_protocol_loop_outlasts_any_input() {
    let sample = b"ugi\nuginewgame\nposition startpos moves 3/8-1R 2/4-3R\ngo depth 2 nodes 100 movetime 5\nquery result\n\
        position fen wwww../bbbb../....../....../....../...... w moves 2/2\ngo p1time 10 p2time 10\ngo infinite\n";
    for engine in ["best", "mtdf:unit=step", "mcts"] {
        let mut input: Vec<u8> = mutants(sample)
            .take(rounds())
            .flatten()
            .flat_map(|byte| if byte == b'\n' { b"\nstop\n".to_vec() } else { vec![byte] })
            .collect();
        input.extend(
            [vec![b'x'; 100_000], b"\nposition startpos\nquery p1turn\n".to_vec()].concat(),
        );
        let output =
            run(&Sandbox::new(), &format!("engine --engine {engine}"), &input, "its input");
        let answers = common::Finished::from(output).succeeds();
        assert!(answers.contains("limit of 64 KiB") && answers.ends_with("response true\n"));
    }
}
