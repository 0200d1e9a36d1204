//! This build beside another, such as the last release, in one run:
//! `PENTAGO_BASELINE=path/to/pentago cargo bench --profile release --bench baseline`.
//! `PENTAGO_POSITIONS` may name one more suite for `fastest`.

use std::error::Error;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each with its rounds. Noise only ever adds time, so a search counts with its fastest round, and
/// the short ones need many to meet a quiet moment.
const ENGINES: [(&str, usize); 4] = [
    ("minimax:depth=3", 25),
    ("alphabeta:depth=4", 25),
    ("alphabeta:depth=4,hash=64", 15),
    ("pvs:depth=6", 4),
];
const SUITES: [&str; 3] = ["opening", "middle", "late"];

/// What the commands below read.
const INPUTS: [&str; 6] = [
    "selfplay --engine random --games 20000 --out games",
    "selfplay --engine pvs:depth=2 --games 500 --out practice",
    "suite --stones 6 --count 2000 --out many.csv",
    "suite --stones 18 --count 1 --out 18.csv",
    "measure --engine pvs:depth=1 --positions many.csv --out searches",
    "starter weights",
];
const COMMANDS: [&str; 18] = [
    "solve --positions 18.csv --all-moves --threads 1",
    "analyze --positions middle --engine best:nodes=3000000,solver=off",
    "analyze --positions middle --engine mcts:nodes=50000",
    "analyze --positions many.csv --engine pvs:depth=2 --json",
    "measure --out new",
    "measure --engine pvs:depth=2 --positions many.csv --out new",
    "selfplay --engine random --games 20000 --jobs 1 --out new",
    "report games",
    "report searches",
    "compare searches searches",
    "tune --heuristic weights.toml --games practice --out new/tuned.toml",
    "check --engine alphabeta",
    "suite --stones 10 --count 100",
    "puzzle --seed 1 --json",
    "play --watch --level easy --level medium --seed 1",
    "replay Output.txt --review",
    "trace",
    "keys pvs",
];
const COMMAND_ROUNDS: usize = 10;
/// A slow command gets no more rounds after this long.
const SECONDS_PER_COMMAND: f64 = 15.0;

struct Search {
    nodes: u64,
    seconds: f64,
    value: String,
}

fn searches(program: &OsStr, engine: &str, suite: &str) -> Result<Vec<Search>> {
    let arguments = ["analyze", "--json", "--engine", engine, "--positions", suite];
    let output = Command::new(program).args(arguments).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let read = |line: &str| {
        let found: serde_json::Value = serde_json::from_str(line)?;
        let (nodes, seconds) =
            found["nodes_visited"].as_u64().zip(found["seconds"].as_f64()).ok_or("no counts")?;
        Ok(Search { nodes, seconds, value: found["value"].to_string() })
    };
    String::from_utf8(output.stdout)?.lines().map(read).collect()
}

fn same_searches(programs: [&OsStr; 2]) -> Result<()> {
    println!("{:<32}{:>12}{:>12}{:>8}", "Time for the suites", "baseline", "this build", "ratio");
    for (engine, rounds) in ENGINES {
        let mut totals = [0.0; 2];
        for suite in SUITES {
            let mut fastest = Vec::new();
            for _ in 0..rounds {
                let [theirs, ours] = programs.map(|program| searches(program, engine, suite));
                let pairs = Vec::from_iter(theirs?.into_iter().zip(ours?));
                fastest.resize(pairs.len(), [f64::INFINITY; 2]);
                for (fastest, (theirs, ours)) in fastest.iter_mut().zip(pairs) {
                    assert_eq!(theirs.nodes, ours.nodes, "the counts of {engine} differ");
                    *fastest = [fastest[0].min(theirs.seconds), fastest[1].min(ours.seconds)];
                }
            }
            totals = fastest.iter().fold(totals, |sum, time| [sum[0] + time[0], sum[1] + time[1]]);
        }
        let [theirs, ours] = totals;
        println!("{engine:<32}{theirs:>10.3} s{ours:>10.3} s{:>8.3}", ours / theirs);
    }
    Ok(())
}

fn seconds(program: &OsStr, arguments: &str, folder: &Path) -> Result<f64> {
    let new = folder.join("new");
    std::fs::create_dir(&new)?;
    let started = Instant::now();
    let output = Command::new(program).args(arguments.split(' ')).current_dir(folder).output()?;
    let seconds = started.elapsed().as_secs_f64();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    std::fs::remove_dir_all(new)?;
    Ok(seconds)
}

fn same_commands(programs: [&OsStr; 2]) -> Result<()> {
    let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
    let both = |arguments| -> Result<[f64; 2]> {
        let [theirs, ours] = [0, 1].map(|at| seconds(programs[at], arguments, folders[at].path()));
        Ok([theirs?, ours?])
    };
    INPUTS.into_iter().try_for_each(|arguments| both(arguments).map(drop))?;
    println!("\n{:<70}{:>12}{:>12}{:>8}", "Time of a command", "baseline", "this build", "ratio");
    for arguments in COMMANDS {
        let [mut theirs, mut ours] = [f64::INFINITY; 2];
        let started = Instant::now();
        for _ in (0..COMMAND_ROUNDS)
            .take_while(|_| started.elapsed().as_secs_f64() < SECONDS_PER_COMMAND)
        {
            let times = both(arguments)?;
            (theirs, ours) = (theirs.min(times[0]), ours.min(times[1]));
        }
        println!("{arguments:<70}{theirs:>10.3} s{ours:>10.3} s{:>8.3}", ours / theirs);
    }
    Ok(())
}

fn fastest([baseline, ours]: [&OsStr; 2]) -> Result<()> {
    let runs = [
        ("the baseline, 7 plies", baseline, "fastest:depth=7"),
        ("7 plies", ours, "fastest:depth=7"),
        ("9 plies", ours, "fastest:depth=9"),
        ("9 plies on two threads", ours, "fastest:depth=9,threads=2"),
    ];
    let extra = std::env::var("PENTAGO_POSITIONS").ok();
    let (mut totals, mut positions) = ([0.0; 4], 0);
    for suite in ["opening", "middle"].into_iter().chain(extra.as_deref()) {
        let mut values = Vec::new();
        for (total, (_, program, engine)) in totals.iter_mut().zip(runs) {
            let run = searches(program, engine, suite)?;
            *total += run.iter().map(|search| search.seconds).sum::<f64>();
            values.push(Vec::from_iter(run.into_iter().map(|search| search.value)));
        }
        assert!(values[0] == values[1] && values[2] == values[3], "the values on {suite} differ");
        positions += values[0].len();
    }
    println!("\n{:<32}{:>12}{:>8}", format!("fastest on {positions} positions"), "time", "ratio");
    for (total, (name, ..)) in totals.into_iter().zip(runs) {
        println!("{name:<32}{total:>10.2} s{:>8.3}", total / totals[0]);
    }
    Ok(())
}

fn main() -> Result<()> {
    let Some(baseline) = std::env::var_os("PENTAGO_BASELINE") else {
        println!("Set PENTAGO_BASELINE to another pentago program to compare this build with it.");
        return Ok(());
    };
    let baseline = std::fs::canonicalize(baseline)?;
    let programs = [baseline.as_os_str(), OsStr::new(env!("CARGO_BIN_EXE_pentago"))];
    same_searches(programs)?;
    same_commands(programs)?;
    fastest(programs)
}
