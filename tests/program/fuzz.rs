//! Seeded mutations of everything that the program reads. It may refuse them, but never panic or hang.
//! Set `PENTAGO_FUZZ_ROUNDS` to a larger number for a longer hunt.

use std::fs::File;
use std::process::Output;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::common::{self, Sandbox, repository};
use pentago::{EngineSpec, Move, Position};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const SPLINTERS: [&[u8]; 24] = [
    b"\n",
    b"\r",
    b",",
    b";",
    b"\"",
    b"'",
    b"=",
    b":",
    b"/",
    b" ",
    b"-",
    b"0",
    b"255",
    b"-1",
    b"1e308",
    b"nan",
    b"18446744073709551615",
    b"\0",
    b"\xff\xfe",
    b"\xc3\xa9",
    b"\xc4\xb0",
    b"\x1b[",
    b"w",
    b"36",
];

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

fn rounds() -> usize {
    std::env::var("PENTAGO_FUZZ_ROUNDS").map_or(30, |rounds| rounds.parse().unwrap())
}

/// Endless copies of a sample, each with a few edits.
fn mutants(sample: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut random = ChaCha8Rng::seed_from_u64(sample.len() as u64);
    let mut below = move |bound: usize| random.next_u32() as usize % bound;
    std::iter::repeat_with(move || {
        let mut bytes = sample.to_vec();
        for _ in 0..=below(3) {
            let start = below(bytes.len() + 1);
            let word =
                bytes[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let length = [0, 1, word, word, below(40), below(40).pow(3)][below(6)];
            let from = below(sample.len());
            let insert = [
                &[][..],
                SPLINTERS[below(SPLINTERS.len())],
                SPLINTERS[below(SPLINTERS.len())],
                &sample[from..sample.len().min(from + below(30))],
            ][below(4)];
            bytes.splice(start..bytes.len().min(start + length), insert.iter().copied());
        }
        bytes
    })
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
        done.send(()).unwrap();
    });
    finished.recv_timeout(PATIENCE * rounds().div_ceil(30) as u32).unwrap();
}

#[test]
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
        std::fs::copy(repository("tests/formats/v1-proof/proof.txt"), sandbox.path("proof.txt"))
            .unwrap();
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
