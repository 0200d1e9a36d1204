//! This build beside another, such as the last release, in one run:
//! `PENTAGO_BASELINE=path/to/pentago cargo bench --bench baseline`.
//! `PENTAGO_POSITIONS` may name one more suite for `fastest`.

use std::error::Error;
use std::ffi::OsStr;
use std::process::Command;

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
    let programs = [&*baseline, OsStr::new(env!("CARGO_BIN_EXE_pentago"))];
    same_searches(programs)?;
    fastest(programs)
}
