//! Tournaments: the same games however they are run, stopped or split.

mod common;

use common::{Row, Sandbox};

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

#[cfg(unix)]
#[test]
fn a_run_survives_signals_a_torn_row_and_a_full_disk() {
    let sandbox = Sandbox::new();
    let run = format!("{THREE} --out run");
    let mut rows = 0;
    for name in ["INT", "TERM", "KILL"] {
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
    let blocks = sandbox.read("run/games.csv").len() / 512 + 3;
    let limited = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {run} --games 1000000");
    let output = std::process::Command::new("sh")
        .args(["-c", &limited, common::BINARY])
        .current_dir(sandbox.path(""))
        .output();
    common::Finished::from(output.unwrap()).fails(1, "cannot write run/games.csv");

    let enough = sandbox.read("run/games.csv").lines().count() / 6 * 2 + 4;
    sandbox.run(&format!("{run} --games {enough}")).succeeds();
    sandbox.run(&format!("{THREE} --games {enough} --out unbroken")).succeeds();
    assert_eq!(games(&sandbox, "run"), games(&sandbox, "unbroken"));
}

#[test]
fn tuning_is_seeded_and_its_weights_beat_knowing_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --engine alphabeta:depth=1 --engine alphabeta:depth=2 --games 400 --out games").succeeds();
    for (heuristic, source, file) in [
        ("twists", "--games games --labels hard", "w.toml"),
        ("learned", "--games games --practice 1500", "w.net"),
    ] {
        for jobs in [1, 3] {
            let summary = sandbox
                .run(&format!(
                    "tune --heuristic {heuristic} {source} --jobs {jobs} --out {jobs}{file}"
                ))
                .succeeds();
            assert!(summary.contains("held-out games: 0."), "{summary}");
        }
        assert!(
            std::fs::read(sandbox.path(&format!("1{file}"))).unwrap()
                == std::fs::read(sandbox.path(&format!("3{file}"))).unwrap()
        );
        let text = sandbox.run(&format!("selfplay --engine pvs:depth=1,heuristic=1{file},name=tuned --engine pvs:depth=1,heuristic=none,ties=random")).succeeds();
        assert!(text.starts_with("tuned is stronger"), "{text}");
    }
}
