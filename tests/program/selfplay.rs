//! Tournaments: the same games however they are run, stopped or split.

use crate::common::{self, Row, Sandbox};

const THREE: &str =
    "selfplay --engine alphabeta:depth=2 --engine random --engine mcts:nodes=300 --seed 5";

/// The rows without their times.
fn games(sandbox: &Sandbox, folder: &str) -> Vec<Row> {
    let mut rows = sandbox.csv(&format!("{folder}/games.csv"));
    rows.iter_mut().for_each(|row| row.retain(|column, _| !column.ends_with("seconds")));
    rows
}

fn summary(sandbox: &Sandbox, folder: &str) -> serde_json::Value {
    serde_json::from_str(&sandbox.read(&format!("{folder}/summary.json"))).unwrap()
}

#[test]
fn a_seed_gives_the_same_games_on_any_jobs_and_every_pairing_the_same_openings() {
    let sandbox = Sandbox::new();
    let text = sandbox.run(&format!("{THREE} --games 20 --jobs 1 --out a")).succeeds();
    assert!(
        text.starts_with("alphabeta:depth=2 is the strongest") && text.contains("Cross table"),
        "{text}"
    );
    sandbox.run(&format!("{THREE} --games 8 --jobs 5 --out b")).succeeds();
    sandbox.run(&format!("{THREE} --games 20 --jobs 3 --out b")).succeeds();
    sandbox.run("selfplay a/run.toml --out c").succeeds();
    let rows = games(&sandbox, "a");
    assert_eq!((rows.len(), &rows, &rows), (60, &games(&sandbox, "b"), &games(&sandbox, "c")));
    for round in rows.chunks(6) {
        assert!(round.iter().all(|row| row["start"] == round[0]["start"]));
        assert!(round.chunks(2).all(
            |pair| pair[0]["white"] == pair[1]["black"] && pair[0]["black"] == pair[1]["white"]
        ));
    }
    let wins = rows.iter().filter(|row| {
        matches!(
            (&*row["result"], &*row["white"], &*row["black"]),
            ("w", "random", _) | ("b", _, "random")
        )
    });
    assert_eq!(summary(&sandbox, "a")["engines"][1]["wins"], wins.count());
    assert_eq!(sandbox.json("replay a/games.csv --game 7")[0]["result"], rows[6]["result"]);
    assert_eq!(sandbox.run("report a").succeeds(), text);
}

#[test]
fn a_gauntlet_over_a_grid_and_too_few_openings() {
    let sandbox = Sandbox::new();
    sandbox.write("e.toml", "engines = ['alphabeta']\nschedule = 'gauntlet'\ngames = 14\n[grid]\ndepth = [1, 2]\nheuristic = ['lines', 'runs']\n");
    sandbox
        .run("selfplay e.toml --opening-plies 1 --out run")
        .fails(0, "7 pairs of games share 6 openings");
    let (rows, first) = (games(&sandbox, "run"), "alphabeta:depth=1,heuristic=lines");
    assert!(
        rows.len() == 42 && rows.iter().all(|row| row["white"] == first || row["black"] == first)
    );
    sandbox.run("selfplay --games 3").fails(2, "must be even");
    sandbox.run("selfplay --engine minimax:unit=step,depth=1").fails(2, "cannot play");
}

#[test]
fn a_gauntlet_tells_how_its_first_engine_fared_against_each_opponent() {
    let engines = [(2, "net"), (3, "high"), (3, "higher"), (2, "twin")]
        .map(|(depth, name)| format!("--engine pvs:depth={depth},hash=1,name={name}"));
    let sandbox = Sandbox::new();
    let others = "--engine random --engine random:name=low";
    let text = sandbox
        .run(&format!("selfplay --gauntlet {} {others} --games 60 --out run", engines.join(" ")))
        .succeeds();
    let verdict = text.lines().next().unwrap();
    assert!(verdict.starts_with("net ") && text.contains("\nMatches\n"), "{text}");
    let mut findings = Vec::new();
    for pairing in summary(&sandbox, "run")["pairings"].as_array().unwrap() {
        let finding = match pairing["los"].as_f64().unwrap() {
            0.975.. => "stronger",
            ..0.025 => "weaker",
            _ => "too close",
        };
        let opponent = pairing["opponent"].as_str().unwrap();
        let clause = verdict.split(';').find(|clause| clause.contains(opponent)).unwrap();
        assert!(clause.contains(finding), "{text}");
        findings.push(finding);
    }
    assert_eq!(findings, ["weaker", "weaker", "too close", "stronger", "stronger"]);
}

#[test]
fn an_sprt_stops_at_the_same_pair_on_any_jobs() {
    let sandbox = Sandbox::new();
    for (jobs, folder) in [(1, "a"), (4, "b"), (2, "b")] {
        sandbox.run(&format!("selfplay --engine pvs:depth=2 --engine pvs:depth=1 --sprt 0,30 --jobs {jobs} --out {folder}")).succeeds();
    }
    assert_eq!(summary(&sandbox, "a")["sprt"]["accepted"], "H1");
    assert!(games(&sandbox, "a") == games(&sandbox, "b") && games(&sandbox, "a").len() < 400);
    sandbox.run("selfplay --sprt 0,30 --shard 1/2").fails(2, "cannot run in shards");
}

#[test]
fn shards_merge_into_the_single_run_and_wrong_ones_are_named() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{THREE} --games 10 --out whole")).succeeds();
    for (shard, games, folder) in [(1, 10, "s1"), (2, 10, "s2"), (3, 10, "s3"), (3, 4, "short")] {
        sandbox
            .run(&format!("{THREE} --games {games} --shard {shard}/3 --out {folder}"))
            .succeeds();
    }
    sandbox.run("selfplay --engine random --games 6 --shard 3/3 --out other").succeeds();
    sandbox.run("merge s1 s3 --out m").fails(1, "missing shards: 2/3");
    sandbox.run("merge s1 s2 s2 s3 --out m").fails(1, "shard 2/3 is repeated");
    sandbox.run("merge s1 s2 other --out m").fails(1, "other is a foreign shard");
    sandbox.run("merge s1 s2 short --out m").fails(1, "shard 3/3 in short lacks 6 games");
    sandbox.run("merge s1 s2 s3 --out s1 --force").fails(1, "one of the shards");
    sandbox.run("merge s3 s1 s2 --out m").succeeds();
    assert_eq!(games(&sandbox, "m"), games(&sandbox, "whole"));
    sandbox.run(&format!("{THREE} --games 12 --out m")).fails(0, "continuing");
    sandbox.run("merge s1 s2 s3 --out m").fails(1, "more games than the shards");
}

#[test]
fn a_run_survives_signals_a_torn_row_and_a_full_disk() {
    let sandbox = Sandbox::new();
    let run = format!("{THREE} --out run");
    let mut rows = 0;
    for &name in common::SIGNALS {
        let child = sandbox.spawn(&format!("{run} --games 1000000"));
        sandbox.wait_for("run/games.csv", |text| text.lines().count() > rows + 5);
        sandbox.run(&run).fails(1, "another run is writing to run");
        let stopped = common::signal(child, name);
        if name != "KILL" {
            stopped.fails(130, "--seed 5 --out run --games 1000000");
        }
        let text = sandbox.read("run/games.csv");
        sandbox.write("run/games.csv", &text[..text.len() - 4]);
        sandbox.run("report run").succeeds();
        rows = text.lines().count();
    }
    // A limit on the size of files fails a write just as a full disk does.
    if cfg!(unix) {
        let blocks = sandbox.read("run/games.csv").len() / 512 + 3;
        let limited =
            format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {run} --games 1000000");
        let output = std::process::Command::new("sh")
            .args(["-c", &limited, common::BINARY])
            .current_dir(sandbox.path(""))
            .output();
        common::Finished::from(output.unwrap()).fails(1, "cannot write run/games.csv");
    }

    let enough = sandbox.read("run/games.csv").lines().count() / 6 * 2 + 4;
    sandbox.run(&format!("{run} --games {enough}")).succeeds();
    sandbox.run(&format!("{THREE} --games {enough} --out unbroken")).succeeds();
    assert_eq!(games(&sandbox, "run"), games(&sandbox, "unbroken"));
}

#[test]
fn repeated_games_add_no_evidence() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("selfplay --engine pvs:depth=2,hash=0 --engine pvs:depth=1,hash=0 --opening-plies 0 --games 200 --out run").succeeds();
    let (summary, caveat) = (summary(&sandbox, "run"), "198 of the 200 games repeat");
    assert!(text.starts_with("Too close") && text.contains("2 distinct games"), "{text}");
    assert!(summary["caveats"][0].as_str().unwrap().starts_with(caveat));
    assert!(sandbox.read("run/report.html").contains(caveat));
    assert_eq!(summary["repeated_games"], 198);
}

#[test]
fn one_opening_crowns_nobody_however_large_the_field() {
    let field = "--engine alphabeta:depth=2,name=a".to_owned() + &" --engine random".repeat(30);
    let text = Sandbox::new().run(&format!("selfplay {field} --games 2")).succeeds();
    assert!(text.lines().next().unwrap().ends_with("but on too few openings."), "{text}");
    assert!(text.contains("- All pairings share 1 opening,"));
}

#[test]
fn a_short_sweep_and_an_sprt_are_put_in_words_that_fit_their_figures() {
    let sandbox = Sandbox::new();
    let run = |more: &str| {
        sandbox
            .run(&format!("selfplay --engine pvs:depth=2,name=a --engine random {more}"))
            .succeeds()
    };
    for (more, verdict) in [
        (
            "--games 4",
            "Too close to call between a and random: a score of 100.0% for the first, but 4 games are too few to tell.\n",
        ),
        (
            "--games 10",
            "Too close to call between a and random: a score of 100.0% for the first, but 10 games are too few to tell.\n",
        ),
        ("--games 12", "a is stronger than random: at least +4.5 Elo after 12 games.\n"),
        ("--sprt -20,0", "a passes the SPRT against random: at least +"),
    ] {
        let text = run(more);
        assert!(text.starts_with(verdict), "{text}");
    }
    assert!(run("--sprt 0,20").contains("a lead of 20 Elo or more is likelier than 0 Elo or less"));
}

#[test]
fn a_log_of_moves_adds_up_to_the_games_even_after_a_kill_or_in_shards() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{THREE} --games 2 --log-moves --out run")).succeeds();
    let text = sandbox.read("run/games.csv");
    sandbox.write("run/games.csv", &text[..text.len() - 30]);
    sandbox.run(&format!("{THREE} --games 4 --out run")).succeeds();
    for shard in [1, 2] {
        sandbox
            .run(&format!("{THREE} --games 4 --log-moves --shard {shard}/2 --out s{shard}"))
            .succeeds();
    }
    sandbox.run("merge s1 s2 --out merged").succeeds();
    for folder in ["run", "merged"] {
        let moves = sandbox.csv(&format!("{folder}/moves.csv"));
        for game in games(&sandbox, folder) {
            let own = Vec::from_iter(moves.iter().filter(|row| row["game"] == game["game"]));
            assert_eq!(
                Vec::from_iter(own.iter().map(|row| &*row["move"])).join(";"),
                game["moves"]
            );
            let white = own.iter().filter(|row| row["engine"] == game["white"]);
            let nodes: u64 = white.map(|row| row["nodes"].parse::<u64>().unwrap()).sum();
            assert_eq!(nodes.to_string(), game["white_nodes"]);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_forfeit_comes_with_its_whole_error_and_commands_that_show_it_again() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "my bot.sh",
        "while read word rest; do case $word in\nugi) echo ugiok;;\nisready) echo readyok;;\n\
         go) printf '=Trace, \"last\":\\n  in <pick>\\nno cheese\\n' >&2; exit 3;;\nesac; done\n",
    );
    let run = r#"selfplay --engine 'ugi:cmd=sh "my bot.sh",name=bot' --engine random --games 2 --out 'a b'"#;
    let text = sandbox.run(run).succeeds();
    let error = "=Trace, \"last\":\n  in <pick>\nno cheese";
    assert_eq!(summary(&sandbox, "a b")["forfeits"][0]["error"], error);
    assert!(text.contains(&error.replace('\n', "\n    ")), "{text}");
    assert!(sandbox.read("a b/report.html").contains("\n  in &lt;pick&gt;\nno cheese</pre>"));
    assert_eq!(sandbox.run("report 'a b'").succeeds(), text);
    let commands =
        Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("    pentago ")));
    assert!(sandbox.run(commands[0]).succeeds().contains("no cheese"));
    sandbox.run(commands[1]).fails(1, "no cheese");

    // A row that a kill cut within the error is played again.
    let log = sandbox.read("a b/games.csv");
    sandbox.write("a b/games.csv", &log[..log.rfind("pick").unwrap()]);
    sandbox.run(run).succeeds();
    assert_eq!(games(&sandbox, "a b").len(), 2);
    assert_eq!(sandbox.read("a b/games.csv").matches("<pick>").count(), 2);
}

#[test]
fn a_stored_forfeit_keeps_the_lines_of_its_error() {
    let sandbox = Sandbox::with_copy_of(&common::repository("tests/formats/v1-forfeit"));
    sandbox.run("report .").succeeds();
    let error = common::plain(&summary(&sandbox, ".")["forfeits"][0]["error"]);
    assert_eq!(error, "Traceback:\n  in pick\nno move");
}

#[cfg(unix)]
#[test]
fn a_run_outlives_a_hangup_that_nohup_ignores() {
    let sandbox = Sandbox::new();
    let run = "trap '' HUP; exec \"$0\" selfplay --engine random --jobs 2 --games 100000000 --out run 2>errors";
    let mut command = std::process::Command::new("sh");
    let child =
        command.args(["-c", run, common::BINARY]).current_dir(sandbox.path("")).spawn().unwrap();
    sandbox.wait_for("run/games.csv", |text| text.lines().count() > 2);
    let hangup = std::process::Command::new("sh")
        .args(["-c", &format!("kill -HUP {}", child.id())])
        .status();
    assert!(hangup.unwrap().success());
    // More games than a stopped run could have had waiting.
    let rows = sandbox.read("run/games.csv").lines().count();
    sandbox.wait_for("run/games.csv", |text| text.lines().count() > rows + 1000);
    assert_eq!(common::signal(child, "TERM").code, Some(130));
}

#[cfg(unix)]
#[test]
fn the_script_runs_one_slurm_shard_again() {
    let sandbox = Sandbox::new();
    let submit = |task: u32, [first, last]: [u32; 2]| {
        let mut command = std::process::Command::new("sh");
        command
            .arg(common::repository("scripts/shard.sh"))
            .args(["big", "--engine", "random", "--games", "12"]);
        for (name, value) in
            [("ID", task), ("MIN", first), ("MAX", last), ("COUNT", last + 1 - first)]
        {
            command.env(format!("SLURM_ARRAY_TASK_{name}"), value.to_string());
        }
        command.env("PENTAGO", common::BINARY).current_dir(sandbox.path(""));
        common::Finished::from(command.output().unwrap())
    };
    submit(3, [3, 3]).fails(2, "set SHARDS");
    submit(1, [1, 3]).succeeds();
    submit(2, [1, 3]).succeeds();
    submit(3, [3, 3]).succeeds();
    submit(1, [1, 1]).fails(0, "continuing");
    sandbox.run("merge big/shard-1 big/shard-2 big/shard-3 --out whole").succeeds();
    assert_eq!(games(&sandbox, "whole").len(), 12);
}
