//! Files stored by each released format version, which every later release must open whole.
//! The samples in `tests/formats/` never change; a new version adds a folder.

use crate::common::{BINARY, Finished, Sandbox, plain, repository};

fn version_1() -> Sandbox {
    Sandbox::with_copy_of(&repository("tests/formats/v1"))
}

#[test]
fn games_replay_and_resume() {
    let sandbox = version_1();
    for file in ["transcript.txt", "saved-game.txt"] {
        assert_eq!(
            plain(&sandbox.json(&format!("replay {file}"))[0]["moves"]),
            r#"["3/8 1R","1/9 4L","1/2 4R","3/3 2L"]"#
        );
        assert!(
            sandbox
                .run(&format!("play --resume {file}"))
                .succeeds()
                .contains("Your move, Zoë (w)> ")
        );
    }
}

#[test]
fn weights_and_suites_give_the_same_values() {
    let sandbox = version_1();
    let values = |heuristic: &str| {
        let found = sandbox.json(&format!(
            "analyze --positions suite.csv --engine alphabeta:depth=1,heuristic={heuristic}"
        ));
        Vec::from_iter(found.iter().map(|line| plain(&line["value"]))).join(" ")
    };
    assert_eq!(values("weights.toml"), "1309 372");

    // A network is too large to keep as a sample, so this writes one out by its documented layout.
    let vectors = (0..4 * 19_683 * 32_u32).map(|index| (index % 61) as u8);
    let phases = (0..37 * 65_i16).flat_map(|index| (index % 101 - 50).to_le_bytes());
    sandbox.write(
        "sample.net",
        b"pentago network 1\n".iter().copied().chain(vectors).chain(phases).collect::<Vec<u8>>(),
    );
    assert_eq!(values("sample.net"), "5914 -5040");
}

#[test]
fn result_folders_are_reported_and_continued() {
    let sandbox = version_1();
    for (command, log, more) in
        [("measure", "measurements.csv", "--repeats 2"), ("selfplay", "games.csv", "--games 8")]
    {
        let (path, tables) =
            (format!("{command}/{log}"), sandbox.run(&format!("report {command}")).succeeds());
        assert!(tables.contains("mine"), "{tables}");
        let before = sandbox.read(&path);
        sandbox
            .run(&format!("{command} {command}/run.toml {more} --out {command}"))
            .fails(0, "continuing");
        let after = sandbox.read(&path);
        assert!(
            after.starts_with(&before) && after.lines().count() == 2 * before.lines().count() - 1
        );
    }
    let games = sandbox.csv("selfplay/games.csv");
    sandbox.run("selfplay selfplay/run.toml --out fresh").succeeds();
    assert!(
        sandbox
            .csv("fresh/games.csv")
            .iter()
            .map(|row| &row["moves"])
            .eq(games.iter().map(|row| &row["moves"]))
    );
}

#[test]
fn a_class_with_a_late_entry_is_reported_and_continued() {
    let sandbox = Sandbox::with_copy_of(&repository("tests/formats/v1-late-entry"));
    let text = sandbox.run("report .").succeeds();
    assert!(text.contains("3. late") && text.contains("gone is left out"), "{text}");
    let before = ["games.csv", "moves.csv"].map(|log| (log, sandbox.read(log)));
    sandbox.run("selfplay run.toml --out fresh").succeeds();
    let moves = |log| Vec::from_iter(sandbox.csv(log).iter().map(|row| row["moves"].clone()));
    assert_eq!(moves("fresh/games.csv"), moves("games.csv"));
    sandbox.run("selfplay run.toml --games 4 --out .").fails(0, "continuing");
    for (log, before) in before {
        assert!(sandbox.read(log).strip_prefix(&before).is_some_and(|more| !more.is_empty()));
    }
    assert_eq!(sandbox.csv("games.csv").len(), 12);
}

#[test]
fn a_run_that_lists_its_programs_outputs_is_reported_and_continued() {
    let sandbox = Sandbox::with_copy_of(&repository("tests/formats/v1-outputs"));
    assert!(sandbox.run("report run").succeeds().contains("bot"));
    // The sample's program is a shell script.
    if cfg!(unix) {
        let before = sandbox.read("run/games.csv");
        let mut more = sandbox.command("selfplay run/run.toml --games 4 --out run");
        let finished = Finished::from(more.env("PENTAGO", BINARY).output().unwrap());
        // It is known to be output, so there is no need to say so again.
        assert!(!finished.stderr.contains("starts.txt"), "{}", finished.stderr);
        finished.succeeds();
        assert!(sandbox.read("run/games.csv").starts_with(&before));
        assert_eq!(sandbox.csv("run/games.csv").len(), 4);
        let run: serde_json::Value = serde_json::from_str(&sandbox.read("run/run.json")).unwrap();
        assert_eq!(plain(&run["outputs"]), r#"["starts.txt"]"#);
    }
}

#[test]
fn a_later_version_is_refused_by_name() {
    let sandbox = version_1();
    for (file, old, new, command) in [
        (
            "weights.toml",
            "version = 1",
            "version = 9",
            "analyze --positions suite.csv --engine pvs:heuristic=weights.toml",
        ),
        ("measure/run.toml", "version = 1", "version = 9", "measure measure/run.toml"),
        ("selfplay/run.json", "\"version\": 1", "\"version\": 9", "report selfplay"),
        ("transcript.txt", "format 1", "format 9", "replay transcript.txt"),
    ] {
        sandbox.write(file, sandbox.read(file).replace(old, new));
        sandbox.run(command).fails(1, " 9, but this pentago reads");
    }
}
