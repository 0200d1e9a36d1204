//! The engine protocol, from both ends.

mod common;

use common::Sandbox;

#[test]
fn the_engine_answers_every_command() {
    let commands = "ugi\nisready\nuginewgame\nposition startpos\ngo depth 2\nquery p1turn\n\
        position fen wwww../bbbb../....../....../....../...... w moves 2/2\nquery gameover\nquery result\ngo\n\
        position startpos moves 1/5-1L 1/5-1L\nquery result\nsetoption name Engine value pvs\n\
        position startpos moves 3/8-1R\ngo p1time 100 p2time 100 p1inc 0 p2inc 0\n";
    let answers = Sandbox::new().run_with("engine --engine alphabeta", commands).succeeds();
    let expected = [
        "id name pentago",
        "id author",
        "option name Engine",
        "ugiok",
        "readyok",
        "info depth 2 nodes 6297",
        "bestmove 1/5-1L",
        "response true",
        "response true",
        "response p1win",
        "info string error: the game is over",
        "bestmove none",
        "info string error: move 1/5-1L: cell 1/5 is taken",
        "info string error: the last position",
        "info depth",
        "bestmove",
    ];
    assert_eq!(answers.lines().count(), expected.len(), "{answers}");
    assert!(
        answers.lines().zip(expected).all(|(line, start)| line.starts_with(start)),
        "{answers}"
    );
}

#[test]
fn an_infinite_search_answers_isready_and_ends_on_stop() {
    for engine in ["best", "minimax", "mcts", "random"] {
        let answers = Sandbox::new()
            .run_with(&format!("engine --engine {engine}"), "go infinite\nisready\nstop\nquit\n")
            .succeeds();
        assert_eq!(
            Vec::from_iter(answers.lines().map(|line| &line[..4])),
            ["read", "info", "best"]
        );
    }
}

#[test]
fn our_engine_plays_the_same_games_behind_the_protocol() {
    let sandbox = Sandbox::new();
    let behind = format!("ugi:depth=2,cmd=\"'{}' engine --engine alphabeta\"", common::BINARY);
    let moves = [&behind, "alphabeta:depth=2"].map(|engine| {
        sandbox
            .run(&format!(
                "selfplay --engine {} --engine random --games 6 --out run --force",
                shell_words::quote(engine)
            ))
            .succeeds();
        Vec::from_iter(
            sandbox
                .csv("run/games.csv")
                .iter()
                .map(|row| [row["moves"].clone(), row["white_nodes"].clone()]),
        )
    });
    assert_eq!(moves[0], moves[1]);
}

#[test]
fn a_program_that_cannot_start_is_an_error_before_any_game() {
    let sandbox = Sandbox::new();
    sandbox
        .run("selfplay --engine ugi:cmd=./nothing-here --engine random --out run")
        .fails(1, "did not start");
    assert!(!sandbox.path("run").exists());
}

#[cfg(unix)]
mod broken {
    use super::*;

    /// A program that follows the protocol up to `go`, and then does `misdeed`.
    fn write_engine(sandbox: &Sandbox, misdeed: &str) {
        let script = format!(
            "echo $$ >> pids\nwhile read word rest; do case $word in\nugi) echo ugiok;;\nisready) echo readyok;;\ngo) {misdeed};;\nesac; done\n"
        );
        sandbox.write("engine.sh", script);
    }

    fn assert_all_ended(sandbox: &Sandbox) {
        let is_running = |pid: &str| {
            let state = std::process::Command::new("ps")
                .args(["-o", "stat=", "-p", pid])
                .output()
                .unwrap()
                .stdout;
            !matches!(state.trim_ascii().first(), None | Some(b'Z'))
        };
        common::wait_until(|| !sandbox.read("pids").lines().any(is_running));
    }

    #[test]
    fn each_kind_of_fault_forfeits_the_game_and_the_run_goes_on() {
        for (misdeed, reason) in [
            ("echo out of cheese >&2; exit 3", "crashed (exit status: 3): out of cheese"),
            ("sleep 600 & echo $! >> pids; wait", "stalled"),
            ("yes info string $(printf %0999d 0)", "flooded"),
            ("yes | tr -d '\\n'", "flooded"),
            ("echo bestmove 9/9-1L", "illegal move \"9/9-1L\": there is no block 9"),
            ("echo bestmove 1/5-1L", "cell 1/5 is taken"),
        ] {
            let sandbox = Sandbox::new();
            write_engine(&sandbox, misdeed);
            let timeout = if reason == "stalled" { "100ms" } else { "30s" };
            sandbox.run(&format!("selfplay --engine 'ugi:cmd=sh engine.sh,timeout={timeout},name=bad' --engine random --games 4 --out run")).succeeds();
            let rows = sandbox.csv("run/games.csv");
            assert_eq!(rows.len(), 4);
            for row in rows {
                assert!(
                    row["ending"] == "forfeit" && row["forfeit_reason"].contains(reason),
                    "{row:?}"
                );
                assert_eq!(row["result"], if row["white"] == "bad" { "b" } else { "w" });
            }
            assert_all_ended(&sandbox);
        }
    }

    #[test]
    fn no_program_outlives_a_run_that_is_stopped() {
        for signal in ["INT", if cfg!(target_os = "linux") { "KILL" } else { "TERM" }] {
            let sandbox = Sandbox::new();
            write_engine(&sandbox, "echo thinking > state; exec sleep 600");
            let run = sandbox.spawn(
                "selfplay --engine 'ugi:cmd=sh engine.sh,timeout=10m' --engine random --out run",
            );
            sandbox.wait_for("state", |text| !text.is_empty());
            common::signal(run, signal);
            assert_all_ended(&sandbox);
            assert!(sandbox.csv("run/games.csv").is_empty(), "a stop is no forfeit");
        }
    }
}
