//! Measurements and labels made in shards are those of a single run.

#[cfg(unix)]
use crate::common::{self, Finished};
use crate::common::{Row, Sandbox, repository};

const MEASURE: &str = "measure --engine minimax --engine alphabeta --depths 1-2";

/// The rows without their times.
fn searches(sandbox: &Sandbox, folder: &str) -> Vec<Row> {
    let mut rows = sandbox.csv(&format!("{folder}/measurements.csv"));
    rows.iter_mut().for_each(|row| drop(row.remove("seconds")));
    rows
}

#[test]
fn measurements_merge_into_the_single_run_and_wrong_shards_are_named() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| sandbox.run(&format!("{MEASURE} --positions late {flags}"));
    run("--repeats 2 --out whole").succeeds();
    run("--repeats 2 --shard 1/2 --out s1").succeeds();
    run("--shard 2/2 --out s2").succeeds();
    run("--shard 2/2 --seed 2 --out other").succeeds();
    sandbox.run("merge s1 --out m").fails(1, "missing shards: 2/2");
    sandbox.run("merge s1 other --out m").fails(1, "other is a foreign shard");
    sandbox.run("merge s1 whole --out m").fails(1, "whole is a whole run");
    sandbox.run("merge s1 s2 --out m").fails(1, "shard 2/2 in s2 lacks 8 searches");
    run("--repeats 2 --shard 2/2 --out s2").fails(0, "continuing");
    sandbox.run("merge s2 s1 --out m").succeeds();
    assert_eq!(searches(&sandbox, "m"), searches(&sandbox, "whole"));
    run("--repeats 3 --out m").fails(0, "continuing");
    sandbox.run("merge s1 s2 --out m").fails(1, "more repeats than the shards");
}

#[test]
fn one_position_is_shared_out_by_engine() {
    let sandbox = Sandbox::new();
    for flags in ["--out whole", "--shard 1/2 --out s1", "--shard 2/2 --out s2"] {
        sandbox.run(&format!("{MEASURE} {flags}")).succeeds();
    }
    sandbox.run("merge s1 s2 --out m").succeeds();
    assert_eq!(searches(&sandbox, "m"), searches(&sandbox, "whole"));
    sandbox.run(&format!("{MEASURE} --shard 1/3")).fails(2, "more shards than");
}

#[test]
fn stored_shards_of_labels_are_continued_and_merged() {
    let sandbox = Sandbox::with_copy_of(&repository("tests/formats/v1-label-shards"));
    sandbox.run("solve --positions suite.csv --label whole.csv").succeeds();
    sandbox.run("merge 1.csv --out m.csv").fails(1, "missing shards: 2/2");
    sandbox.run("merge 1.csv whole.csv --out m.csv").fails(1, "whole.csv is no shard");
    sandbox.run("merge 1.csv 2.csv --out 2.csv").fails(1, "one of the shards");
    sandbox.run("merge 1.csv 2.csv --out m.csv").fails(0, "2.csv leaves 1 position open");
    assert_eq!(sandbox.json("solve --positions suite.csv --label 2.csv --shard 2/2").len(), 1);
    sandbox.run("merge 2.csv 1.csv --out m.csv").succeeds();
    assert_eq!(sandbox.read("m.csv"), sandbox.read("whole.csv"));

    sandbox.write("2.csv", String::from_iter(sandbox.read("2.csv").split_inclusive('\n').take(2)));
    sandbox.run("merge 1.csv 2.csv --out m.csv").fails(1, "do not add up");
}

#[cfg(unix)]
#[test]
fn the_script_serves_measure_and_solve() {
    let sandbox = Sandbox::with_copy_of(&repository("tests/formats/v1-label-shards"));
    for arguments in
        ["m measure --engine random --positions suite.csv", "s solve --positions suite.csv"]
    {
        // The second submission has one task, so the number of shards comes from the folder.
        for (task, count) in [("1", "2"), ("2", "1")] {
            let mut command = std::process::Command::new("sh");
            command.arg(repository("scripts/shard.sh")).args(arguments.split(' '));
            command.env("SLURM_ARRAY_TASK_ID", task).env("SLURM_ARRAY_TASK_COUNT", count);
            command.env("PENTAGO", common::BINARY).current_dir(sandbox.path(""));
            Finished::from(command.output().unwrap()).succeeds();
        }
    }
    sandbox.run("merge m/shard-1 m/shard-2 --out whole").succeeds();
    sandbox.run("merge s/shard-1/labels.csv s/shard-2/labels.csv --out whole.csv").succeeds();
    assert_eq!([searches(&sandbox, "whole").len(), sandbox.csv("whole.csv").len()], [5, 5]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn the_scripts_own_example_passes_quoted_arguments_through_gnu_parallel() {
    let sandbox = Sandbox::new();
    sandbox.run("starter shard.sh").succeeds();
    let script = sandbox.read("shard.sh");
    let example = script.lines().find(|line| line.contains("| parallel")).unwrap();
    let (start, _) = example.trim_start_matches('#').split_once("FOLDER").unwrap();
    let name = "my $best; {bot}";
    let call = format!("{start} 'my run' --engine 'random:name={name}' --engine random --games 16");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &call]).env("PENTAGO", common::BINARY).current_dir(sandbox.path(""));
    Finished::from(shell.output().unwrap()).succeeds();
    let shards = String::from_iter((1..=8).map(|number| format!(" 'my run/shard-{number}'")));
    sandbox.run(&format!("merge {shards} --out whole")).succeeds();
    let games = sandbox.csv("whole/games.csv");
    assert_eq!((games.len(), &*games[0]["white"]), (16, name));
}
