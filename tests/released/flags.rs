//! Every command, argument and flag, with whether it takes a value, and its fixed choices.

use crate::assert_still_true;
use crate::common::Sandbox;

const COMMANDS: [&str; 14] = [
    "",
    "play",
    "replay",
    "measure",
    "selfplay",
    "merge",
    "report",
    "analyze",
    "solve",
    "suite",
    "tune",
    "engine",
    "instructions",
    "completions",
];

/// The facts in one line of help, such as `--level <LEVEL>  How hard [possible values: a, b]`.
fn facts_of(command: &str, line: &str) -> Vec<String> {
    let (usage, text) = line.trim().split_once("  ").unwrap_or((line.trim(), ""));
    let takes = if usage.contains('<') { "takes a value" } else { "takes no value" };
    let mut names = Vec::from_iter(usage.split([' ', ',']).filter(|word| word.starts_with('-')));
    let mut facts = Vec::from_iter(names.iter().map(|name| format!("{command} {name} {takes}")));
    if usage.starts_with(['<', '[']) {
        names.push("ARGUMENT");
        facts.push(format!("{command} takes an argument"));
        facts.extend(usage.ends_with("...").then(|| format!("{command} takes many arguments")));
        facts.extend(usage.starts_with('[').then(|| format!("{command} needs no argument")));
    }
    let Some(name) = names.last() else { return facts };
    let bracketed = |label: &str| Some(text.split_once(label)?.1.split_once(']')?.0);
    let choices = bracketed("[possible values: ").into_iter().flat_map(|list| list.split(", "));
    facts.extend(choices.map(|choice| format!("{command} {name} may be {choice}")));
    // The other defaults are sentences, which may be reworded.
    let default = bracketed("[default: ").filter(|default| !default.contains(' '));
    facts.extend(default.map(|default| format!("{command} {name} defaults to {default}")));
    facts
}

#[test]
fn every_flag_is_still_there() {
    let sandbox = Sandbox::new();
    let mut facts = Vec::new();
    for command in COMMANDS {
        let help = sandbox.command(&format!("{command} -h")).output().unwrap();
        let help = crate::common::Finished::from(help).succeeds();
        // Joins each entry's wrapped lines, which are indented further than any entry.
        let help = help.replace(&format!("\n{}", " ".repeat(10)), "  ");
        let above_examples = help.lines().take_while(|line| !line.starts_with("Example"));
        let entries = above_examples.filter(|line| line.starts_with("  "));
        for entry in entries {
            let (usage, text) = entry.trim().split_once("  ").unwrap_or((entry.trim(), ""));
            let text = Vec::from_iter(text.split_whitespace()).join(" ");
            facts
                .extend(facts_of(format!("pentago {command}").trim(), &format!("{usage}  {text}")));
        }
    }
    assert_still_true("flags.txt", facts);
}

#[test]
fn every_engine_key_is_still_taken() {
    let tree = "depth=2,nodes=9,time=1s,unit=step,heuristic=cells,hash=1,replace=always,order=random,\
        killers=on,history=true,table_move=off,deepen=false,merge=on,symmetry=on,win_bounds=on,\
        batch=on,ties=first,name=x";
    let others = [
        "random:name=x",
        "mcts:nodes=1_000,time=1s,exploration=1.5,name=x",
        "best:time=1s,nodes=9,depth=2,threads=all,hash=0,memory=9,heuristic=learned,proofs=off,solver=off,ties=random,name=x",
        "ugi:cmd='a b',depth=2,nodes=9,time=1s,timeout=1m,name=x",
    ];
    let trees = ["minimax", "alphabeta", "pvs", "mtdf"].map(|name| format!("{name}:{tree}"));
    for spec_text in trees.iter().map(String::as_str).chain(others) {
        assert_eq!(spec_text.parse::<pentago::EngineSpec>().unwrap().name(), "x");
    }
}
