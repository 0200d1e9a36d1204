//! `tune` through the real binary.

use crate::common::Sandbox;

/// The loss of the fit on held-out games, and that of a constant guess.
fn losses(summary: &str) -> [f64; 2] {
    ["held-out games: ", "against "].map(|label| {
        let (_, rest) = summary.split_once(label).unwrap_or_else(|| panic!("{summary}"));
        rest.split([',', ' ']).next().unwrap().parse().unwrap()
    })
}

#[test]
#[ignore = "slow"]
fn fitted_weights_predict_better_than_a_constant_and_play_better_than_none() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --engine alphabeta:depth=2 --engine alphabeta:depth=2,heuristic=cells --games 1000 --out games").succeeds();
    for (source, file) in [("twists --labels hard", "w.toml"), ("learned", "w.net")] {
        let call = format!("tune --games games --heuristic {source} --out {file}");
        let [fitted, constant] = losses(&sandbox.run(&call).succeeds());
        assert!(fitted < constant - 0.02, "{source}: {fitted} against {constant}");
        let text = sandbox.run(&format!("selfplay --engine pvs:depth=1,heuristic={file},name=tuned --engine pvs:depth=1,heuristic=none,ties=random")).succeeds();
        assert!(text.starts_with("tuned is stronger"), "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn the_seed_alone_decides_what_practice_teaches() {
    let sandbox = Sandbox::new();
    for (heuristic, games) in [("lines", 150), ("learned", 600)] {
        let [alone, shared, reseeded] = ["--jobs 1", "--jobs 3", "--seed 2"].map(|flag| {
            sandbox
                .run(&format!("tune --heuristic {heuristic} --practice {games} {flag} --out w"))
                .succeeds();
            std::fs::read(sandbox.path("w")).unwrap()
        });
        assert!(alone == shared && alone != reseeded, "{heuristic}");
    }
}

#[test]
#[ignore = "slow"]
fn training_that_is_resumed_begins_where_the_network_stands() {
    let sandbox = Sandbox::new();
    let loss = |flag: &str| {
        let call = format!("tune --heuristic learned --practice 60 --lookahead 3 {flag} --out w");
        let [fitted, constant] = losses(&sandbox.run(&call).succeeds());
        fitted - constant
    };
    assert!(loss("--resume") < loss("") - 0.05);
    sandbox.run("tune --heuristic lines --practice 9 --resume --out w").fails(2, "needs a network");
}

#[test]
fn practice_teaches_that_longer_lines_are_worth_more() {
    let sandbox = Sandbox::new();
    sandbox.run("tune --heuristic lines --practice 150 --out w.toml").succeeds();
    let file: toml::Table = sandbox.read("w.toml").parse().unwrap();
    let [_, two, three, four]: [i64; 4] = file["lines"].clone().try_into().unwrap();
    assert!(0 < two && two < three && three < four, "{file}");
}
