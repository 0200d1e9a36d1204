//! What a newcomer meets first: the help, the keys and the starter files.

use crate::common::Sandbox;

#[test]
fn the_help_has_each_command_in_one_group() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help").succeeds();
    let script = sandbox.run("completions bash").succeeds();
    let commands = script.lines().filter_map(|line| line.trim().strip_prefix("pentago,"));
    let commands = Vec::from_iter(commands.map(|command| command.trim_end_matches(')')));
    assert!(commands.len() > 20);
    for command in commands {
        assert_eq!(help.matches(&format!("\n  {command} ")).count(), 1, "{command}");
    }
    let headings = Vec::from_iter(help.lines().filter_map(|line| line.strip_suffix(':')));
    assert_eq!(headings[..5], ["Play", "Learn", "Measure", "Compete", "Solve"]);
}

#[test]
fn a_key_is_looked_up_with_its_constants_and_the_algorithms_that_take_it() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("keys null_move").succeeds();
    assert!(text.contains("pvs") && text.contains("\n  null_move_reduction=0..36"), "{text}");
    assert!(sandbox.run("keys RAVE=").succeeds().starts_with("mcts:\n  rave="));
    assert!(sandbox.run("keys option").succeeds().starts_with("ugi:\n  option.NAME="));
    sandbox.run("keys nul").fails(2, "nul");
}

#[test]
fn a_starter_runs_as_it_is_written_and_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("weights.toml", "mine");
    for name in ["weights", "patterns.toml", "experiment"] {
        let said = sandbox.run(&format!("starter {name}")).succeeds();
        let file = sandbox.read(&format!("{}.toml", name.trim_end_matches(".toml")));
        let briefly = if name == "experiment" { "--depths 1 --repeats 1" } else { "--games 2" };
        for text in [said, file] {
            let advice = text.split_once("pentago ").unwrap().1.lines().next().unwrap();
            sandbox.run(&format!("{advice} {briefly}")).succeeds();
        }
    }
    assert_eq!(sandbox.read("weights-1.toml"), "mine");
    assert!(sandbox.run("starter").succeeds().contains("ladder"));
    sandbox.run("starter ladder").succeeds();
    sandbox.run("measure ladder.toml --depths 1 --repeats 1").succeeds();
    sandbox.run("starter weights/learned").fails(2, "no starter called");
    sandbox.run("starter nothing").fails(2, "no starter called \"nothing\"");
}

/// Windows gives the main thread 1 MiB.
#[cfg(unix)]
#[test]
fn the_deepest_searches_fit_a_small_stack() {
    let late = "--position 'w.w.bw/b.w.bb/.bbb.w/..wb.w/..ww../b..wwb b'";
    let close = "--position '....../..bb../..w.../.ww.../b...../....b. w'";
    for call in [
        "analyze --position start --engine alphabeta:depth=72,unit=step,time=50ms".to_owned(),
        format!("analyze {late} --engine best:solver=off,proofs=off,time=100ms --top 1"),
        format!("solve {close} --threads 1 --time 500ms"),
        format!("solve {late} --threads 1 --all-moves"),
    ] {
        let script = format!("ulimit -s 1024 && exec \"$0\" {call}");
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script, crate::common::BINARY]).output().unwrap();
        crate::common::Finished::from(output).succeeds();
    }
}
