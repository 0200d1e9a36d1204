//! A run never mixes two versions of a program, and nothing else keeps it from being continued.
#![cfg(unix)]

use crate::common::{BINARY, Finished, Sandbox};

/// A folder with these files, in which `PLAY` stands for a line of shell that plays at random.
fn folder_with(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        std::fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
        sandbox.write(name, text.replace("PLAY", "exec $PENTAGO engine --engine random"));
    }
    sandbox
}

fn run(sandbox: &Sandbox, arguments: &str) -> Finished {
    sandbox.command(arguments).env("PENTAGO", BINARY).output().unwrap().into()
}

fn play(sandbox: &Sandbox, command: &str, games: u32) -> Finished {
    let engines = format!("--engine 'ugi:cmd={command}' --engine random");
    run(sandbox, &format!("selfplay {engines} --games {games} --jobs 1 --skip-broken --out run"))
}

fn edit(sandbox: &Sandbox, name: &str) {
    sandbox.write(name, sandbox.read(name) + "\n");
}

#[test]
fn a_change_to_any_part_of_a_program_is_refused() {
    let parts = [
        ("brain.py", "import search\nfrom tables import *\nopen(f'book{n}.txt')"),
        ("search.py", ""),
        ("tables/__init__.py", ""),
        ("book2.txt", ""),
        ("bot/main.sh", "# import helper; listdir('openings'); open('../far/away.bin')\nPLAY"),
        ("bot/helper.lua", ""),
        ("bot/openings/a", ""),
        ("far/away.bin", ""),
        ("build/Player.class", "\0\u{6}Solver\u{1}"),
        ("build/Solver.class", "\0"),
        ("src/main.rs", ""),
    ];
    for (arguments, changed) in [
        ("-m brain", &["brain.py", "search.py", "tables/__init__.py", "book2.txt"][..]),
        ("bot/main.sh", &["bot/helper.lua", "bot/openings/a", "far/away.bin"]),
        ("-cp .:build Player", &["build/Solver.class"]),
        ("run", &["src/main.rs"]),
    ] {
        let sandbox = folder_with(&parts);
        let command = format!("sh -c \"exec $PENTAGO engine --engine random\" {arguments}");
        play(&sandbox, &command, 2).succeeds();
        for name in changed {
            let before = sandbox.read(name);
            edit(&sandbox, name);
            play(&sandbox, &command, 4).fails(1, &format!("{name} has changed"));
            sandbox.write(name, before);
        }
        let others = parts.iter().filter(|(name, _)| !changed.contains(name) && *name != arguments);
        others
            .filter(|(name, _)| *name != "build/Player.class")
            .for_each(|(name, _)| edit(&sandbox, name));
        play(&sandbox, &command, 4).succeeds();
        std::fs::remove_file(sandbox.path(changed[changed.len() - 1])).unwrap();
        play(&sandbox, &command, 6).fails(1, "has changed");
        assert_eq!(sandbox.csv("run/games.csv").len(), 4);
    }
}

#[test]
fn measure_refuses_a_changed_module_or_data_file_too() {
    let script = "echo $$ >> moves.txt; cat book.txt; . ./brain.sh";
    let sandbox = folder_with(&[("bot.sh", script), ("brain.sh", "PLAY"), ("book.txt", "")]);
    let measure = "measure --engine 'ugi:cmd=sh bot.sh' --depths 1 --out run";
    for name in ["brain.sh", "book.txt"] {
        run(&sandbox, measure).succeeds();
        let before = sandbox.read(name);
        edit(&sandbox, name);
        run(&sandbox, measure).fails(1, &format!("{name} has changed"));
        sandbox.write(name, before);
    }
}

#[test]
fn what_a_program_writes_is_no_part_of_it() {
    let script =
        "for file in Output.txt old.txt new.txt $1; do echo $$ >> $file; done\n# 'run/'\nPLAY";
    let sandbox = folder_with(&[("bot.sh", script), ("old.txt", ""), ("named.txt", "")]);
    for games in [2, 2, 2, 4] {
        play(&sandbox, "sh bot.sh named.txt,log=talk.txt", games).succeeds();
    }
    assert_eq!(sandbox.csv("run/games.csv").len(), 4);
}

#[test]
fn a_program_that_changes_during_a_run_stops_it() {
    // The first start is only a trial.
    let script = "[ -e tried ] && echo >> brain.sh; touch tried; . ./brain.sh";
    let sandbox = folder_with(&[("bot.sh", script), ("brain.sh", "PLAY")]);
    play(&sandbox, "sh bot.sh", 2).fails(1, "brain.sh has changed");
    assert!(sandbox.csv("run/games.csv").is_empty());
}

#[test]
fn in_a_class_a_mended_entry_comes_late_but_a_shared_module_may_not_change() {
    let sandbox = folder_with(&[
        ("class/ann.sh", "# class max\n. class/common.sh\nPLAY"),
        ("class/common.sh", ""),
        ("class/max.sh", "exit 1"),
    ]);
    play(&sandbox, "sh class/{name}.sh", 2).succeeds();
    sandbox.write("class/max.sh", sandbox.read("class/ann.sh"));
    for _ in 0..2 {
        play(&sandbox, "sh class/{name}.sh", 2).succeeds();
        assert_eq!(sandbox.csv("run/games.csv").len(), 6);
    }
    edit(&sandbox, "class/common.sh");
    play(&sandbox, "sh class/{name}.sh", 2).fails(1, "class/common.sh has changed");
}

#[test]
fn a_run_that_recorded_only_the_script_is_continued() {
    let sandbox = folder_with(&[("bot.sh", ". ./brain.sh"), ("brain.sh", "PLAY")]);
    play(&sandbox, "sh bot.sh", 2).succeeds();
    let mut manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read("run/run.json")).unwrap();
    manifest["files"].as_object_mut().unwrap().retain(|name, _| name == "bot.sh");
    sandbox.write("run/run.json", manifest.to_string());
    play(&sandbox, "sh bot.sh", 4).succeeds();
    edit(&sandbox, "brain.sh");
    play(&sandbox, "sh bot.sh", 6).fails(1, "brain.sh has changed");
}
