//! Whole commands: their time, their memory and how they scale, in the build that users get:
//! `cargo bench --profile release -F bench --bench commands`

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Cost {
    seconds: f64,
    /// The most resident memory seen, looking every few milliseconds.
    megabytes: f64,
    output: String,
}

fn run(folder: &Path, arguments: &str) -> Result<Cost> {
    let (output, started) = (folder.join("output"), Instant::now());
    let mut command = Command::new(env!("CARGO_BIN_EXE_pentago"));
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .stdout(File::create(&output)?)
        .stderr(Stdio::null());
    let mut child = command.spawn()?;
    let (mut system, pid, mut bytes) = (System::new(), Pid::from_u32(child.id()), 0);
    while child.try_wait()?.is_none() {
        let memory = ProcessRefreshKind::nothing().with_memory().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, memory);
        bytes = bytes.max(system.process(pid).map_or(0, sysinfo::Process::memory));
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait()?.success(), "pentago {arguments} failed");
    Ok(Cost {
        seconds: started.elapsed().as_secs_f64(),
        megabytes: bytes as f64 / 1e6,
        output: std::fs::read_to_string(output)?,
    })
}

fn report(folder: &Path, title: &str, arguments: &str) -> Result<f64> {
    let Cost { seconds, megabytes, .. } = run(folder, arguments)?;
    println!("{title:<44}{seconds:>8.2} s{megabytes:>8.1} MB");
    Ok(seconds)
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();

    for games in [100_000, 1_000_000] {
        report(
            folder,
            &format!("{games} random games"),
            &format!("selfplay --engine random --games {games} --out run --force"),
        )?;
    }
    let on_jobs = |jobs: u8| {
        let arguments = format!(
            "selfplay --engine alphabeta:depth=3 --engine pvs:depth=4 --games 200 --jobs {jobs} --out run --force"
        );
        run(folder, &arguments).map(|cost| cost.seconds)
    };
    // A shared machine slows one core now and then, so one pair of runs says little.
    let speed_ups = (0..11).map(|_| Ok(on_jobs(1)? / on_jobs(2)?));
    let mut speed_ups = speed_ups.collect::<Result<Vec<f64>>>()?;
    speed_ups.sort_by(f64::total_cmp);
    println!(
        "200 searching games: two jobs are {:.2} times as fast as one (median of {speed_ups:.2?})",
        speed_ups[speed_ups.len() / 2]
    );

    let of_size = |count: u32| {
        run(folder, &format!("suite --stones 6 --count {count} --out {count}.csv"))?;
        report(
            folder,
            &format!("measure on {count} positions"),
            &format!("measure --engine pvs:depth=3 --positions {count}.csv --out run --force"),
        )
    };
    println!(
        "  ten times the positions take {:.1} times as long",
        1.0 / (of_size(1000)? / of_size(10_000)?)
    );

    for engine in ["minimax", "alphabeta"] {
        report(
            folder,
            &format!("{engine} at depth 36, stopped"),
            &format!("analyze --positions opening --engine {engine}:depth=36,time=100ms"),
        )?;
    }
    run(folder, "suite --stones 2-24 --count 46 --out mixed.csv")?;
    for engine in ["alphabeta", "pvs", "mtdf", "mcts", "best"] {
        let output = run(
            folder,
            &format!("analyze --positions mixed.csv --engine {engine}:time=50ms --json"),
        )?
        .output;
        let seconds = output.lines().filter_map(|line| {
            serde_json::from_str::<serde_json::Value>(line).ok()?["seconds"].as_f64()
        });
        println!(
            "{:<44}{:>8.2} ms",
            format!("longest search of {engine}:time=50ms"),
            1e3 * seconds.fold(0.0, f64::max)
        );
    }

    for stones in [20, 18] {
        run(folder, &format!("suite --stones {stones} --count 1 --out {stones}.csv"))?;
        for threads in [1, 2] {
            report(
                folder,
                &format!("solve {stones} stones, --threads {threads}"),
                &format!("solve --positions {stones}.csv --all-moves --threads {threads}"),
            )?;
        }
    }
    Ok(())
}
