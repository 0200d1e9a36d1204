//! The engine protocol, from both ends.

use crate::common::{self, Sandbox};

#[test]
fn the_engine_answers_every_command() {
    let commands = "ugi\nisready\nuginewgame\nposition startpos\ngo depth 2\nquery p1turn\n\
        position fen wwww../bbbb../....../....../....../...... w moves 2/2\nquery gameover\nquery result\ngo\n\
        position startpos moves 1/5-1L 1/5-1L\nquery result\nquery gameover\nquery\n\
        setoption name Engine value pvs\nsetoption name Hash value 1\nsetoption name Ponder value 1\n\
        position startpos moves 3/8-1R\ngo p1time 100 p2time 100 p1inc 0 p2inc 0 movestogo 9\n";
    let answers = Sandbox::new().run_with("engine --engine alphabeta", commands).succeeds();
    let expected = [
        "id name pentago",
        "id author",
        "option name Engine",
        "option name Hash type spin default 0 min 0",
        "option name Threads type spin default 1 min 1",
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
        "response none",
        "info string error: the last position",
        "response true",
        "info string error: the queries are",
        "response none",
        "info string error: the options are",
        "info string ignored: movestogo",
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
fn every_kind_of_search_gives_its_line() {
    let commands = "position fen .w..../.w..../....../...wb./..w.../b..bb. b\ngo\n";
    for engine in ["minimax", "pvs", "mtdf:unit=step", "best:nodes=9000000", "mcts:nodes=20000"] {
        let answers =
            Sandbox::new().run_with(&format!("engine --engine {engine}"), commands).succeeds();
        let line = answers.lines().next().unwrap().split_once(" pv ").unwrap().1;
        let start: pentago::Position =
            ".w..../.w..../....../...wb./..w.../b..bb. b".parse().unwrap();
        let end =
            line.split(' ').fold(start, |position, mv| position.play(mv.parse().unwrap()).unwrap());
        let is_won = end.outcome() == Some(pentago::Outcome::Win(pentago::Color::Black));
        let plies = end.stone_count() - start.stone_count();
        assert!(
            if engine.starts_with("mcts") { plies > 1 } else { is_won && plies == 3 },
            "{answers}"
        );
    }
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
    #[ignore = "slow"]
    fn each_kind_of_fault_forfeits_the_game_and_the_run_goes_on() {
        for (misdeed, reason) in [
            ("echo out of cheese >&2; exit 3", "crashed (exit status: 3): out of cheese"),
            ("sleep 600 & echo $! >> pids; wait", "stalled"),
            ("yes info string $(printf %0999d 0)", "flooded"),
            ("yes | tr -d '\\n'", "flooded"),
            ("echo bestmove 9/9-1L", "illegal move \"9/9-1L\": there is no block 9"),
            ("echo bestmove 1/5-1L", "cell 1/5 is taken"),
            ("setsid sleep 600 >&- 2>&- & echo $! >> pids; sleep 0.1; exit 3", "crashed"),
        ] {
            if misdeed.starts_with("setsid") && !cfg!(target_os = "linux") {
                continue;
            }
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

    const ANALYZE: &str =
        "analyze --position '....../....../....../....../....../...... w' --engine";

    #[test]
    fn the_runner_keeps_to_the_protocol_and_takes_a_programs_word_as_no_more() {
        let sandbox = Sandbox::new();
        write_engine(
            &sandbox,
            "read stop; echo info multipv 1 score mate 3 pv 1/1-1L 2/2-2R; \
             echo info multipv 2 depth 9 score cp 5; echo bestmove 1/1-1L",
        );
        let keys =
            "cmd=sh engine.sh,depth=3,time=20ms,timeout=30s,option.BookFile=a b,log=talk.txt";
        let found = &sandbox.json(&format!("{ANALYZE} 'ugi:{keys}'"))[0];
        let fields = ["value", "proved", "depth", "nodes_visited", "leaves", "line"];
        assert_eq!(
            fields.map(|field| common::plain(&found[field])),
            ["win in 3", "false", "null", "null", "null", r#"["1/1 1L","2/2 2R"]"#]
        );
        let log = sandbox.read("talk.txt");
        let sent = Vec::from_iter(log.lines().filter_map(|line| Some(line.split_once(" > ")?.1)));
        let position = "position fen ....../....../....../....../....../...... w";
        let option = "setoption name BookFile value a b";
        assert_eq!(
            sent,
            [
                "ugi",
                option,
                "isready",
                "uginewgame",
                "isready",
                position,
                "isready",
                "go depth 3",
                "stop"
            ]
        );
    }

    #[test]
    fn a_late_move_forfeits_only_with_grace_and_a_held_answer_gets_a_hint() {
        let sandbox = Sandbox::new();
        write_engine(&sandbox, "sleep 0.1; echo bestmove 1/1-1L");
        let late = "ugi:cmd=sh engine.sh,time=1ms,timeout=30s";
        sandbox.run(&format!("{ANALYZE} '{late}'")).succeeds();
        sandbox.run(&format!("{ANALYZE} '{late},grace=5ms'")).fails(1, "overran its time");
        sandbox.write("held.sh", "cat >/dev/null; echo ugiok");
        sandbox
            .run(&format!("{ANALYZE} 'ugi:cmd=sh held.sh,startup=50ms'"))
            .fails(1, "does not flush");
    }

    #[test]
    fn a_log_that_cannot_be_written_is_not_blamed_on_the_program() {
        for kind in ["ugi", "oneshot"] {
            let engine = format!("{kind}:cmd=true,log=missing/talk.txt");
            Sandbox::new()
                .run(&format!("selfplay --engine {engine} --engine random --skip-broken"))
                .fails(1, "error: cannot write missing/talk.txt");
        }
    }

    #[test]
    fn a_log_is_added_to_an_earlier_log_and_to_no_other_file() {
        let sandbox = Sandbox::new();
        write_engine(&sandbox, "echo bestmove 1/1-1L");
        sandbox.write("book.txt", "12 3/8 1R\n");
        sandbox.write("__init__.py", "");
        let run = |log: &str| sandbox.run(&format!("{ANALYZE} 'ugi:cmd=sh engine.sh,log={log}'"));
        for file in ["engine.sh", "book.txt", "__init__.py"] {
            let before = sandbox.read(file);
            run(file).fails(1, &format!("{file} is not a log"));
            assert_eq!(sandbox.read(file), before);
        }
        for runs in 1..=2 {
            run("talk.txt").succeeds();
            assert_eq!(sandbox.read("talk.txt").matches("< bestmove").count(), runs);
        }
    }

    #[test]
    fn time_that_the_runner_spends_suspended_is_no_stall() {
        let sandbox = Sandbox::new();
        let suspend = "kill -STOP $PPID; sleep 3; kill -CONT $PPID; sleep 0.1";
        write_engine(&sandbox, &format!("{suspend}; echo bestmove 1/1-1L"));
        sandbox.run(&format!("{ANALYZE} 'ugi:cmd=sh engine.sh,timeout=2500ms'")).succeeds();
    }

    #[test]
    fn a_oneshot_program_gets_its_position_in_the_form_that_it_asks_for() {
        let sandbox = Sandbox::new();
        sandbox.write(
            "bot.sh",
            "{ cat $1; echo $2; } > given; echo 'Try 1/1 1L? No: I play 3/8, 1r.'; exit 1",
        );
        let position = "w...../....../....../....../....../...... b";
        let saved = "AI\nOpponent\nB\nW\n1\nw.....\n......\n......\n......\n......\n......\n";
        for (keys, given) in [
            ("cmd=sh bot.sh", format!("{position}\n\n")),
            ("cmd=sh bot.sh - {depth},input=saved,depth=4", format!("{saved}4\n")),
            ("cmd=sh bot.sh {file} {position}", format!("{saved}{position}\n")),
        ] {
            let found =
                sandbox.json(&format!("analyze --position '{position}' --engine 'oneshot:{keys}'"));
            assert_eq!((&found[0]["best_move"], sandbox.read("given")), (&"3/8 1R".into(), given));
        }
        for (command, fault) in
            [("true", "printed no move"), ("sh missing.sh", "missing.sh"), ("sleep 600", "stalled")]
        {
            let wait = if fault == "stalled" { "50ms" } else { "30s" };
            sandbox
                .run(&format!("{ANALYZE} 'oneshot:cmd={command},startup={wait},timeout={wait}'"))
                .fails(1, fault);
        }
    }

    #[test]
    fn a_oneshot_program_that_thinks_for_long_has_started() {
        let sandbox = Sandbox::new();
        sandbox.write("bot.sh", "sleep 0.2; echo 3/8 1R");
        sandbox.run(&format!("{ANALYZE} 'oneshot:cmd=sh bot.sh,startup=20ms'")).succeeds();
    }

    #[test]
    fn a_game_for_the_console_is_told_that_it_needs_an_adapter() {
        let sandbox = Sandbox::new();
        sandbox.write("game.sh", "printf 'Your name? '; read name; exit 1");
        sandbox.run(&format!("{ANALYZE} 'ugi:cmd=sh game.sh'")).fails(1, "starter adapter.py");
        sandbox.write("game.sh", "echo id name mine; exit 1");
        assert!(
            !sandbox.run(&format!("{ANALYZE} 'ugi:cmd=sh game.sh'")).stderr.contains("adapter")
        );
    }

    #[test]
    fn a_program_runs_in_its_own_folder_and_within_its_memory() {
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.path("own")).unwrap();
        sandbox.write("own/bot.sh", "ulimit -d > Output.txt; echo 3/8 1R");
        sandbox.run(&format!("{ANALYZE} 'oneshot:cmd=sh bot.sh,dir=own,memory=100'")).succeeds();
        let limit = sandbox.read("own/Output.txt");
        assert!(limit == "102400\n" || !cfg!(target_os = "linux"), "{limit}");
        sandbox
            .run(&format!("{ANALYZE} 'oneshot:cmd=sh bot.sh,dir=other'"))
            .fails(1, "not a folder");
    }

    #[test]
    fn a_readme_has_a_programs_own_counts_or_says_what_is_missing() {
        let sandbox = Sandbox::new();
        let readme_of = |info: &str, grid: &str| {
            write_engine(&sandbox, &format!("echo info {info}; echo bestmove 1/1-1L"));
            let flags = format!("--depths 2 --readme Readme.txt --out run --force {grid}");
            sandbox.run(&format!("measure --engine 'ugi:cmd=sh engine.sh' {flags}")).succeeds();
            Vec::from_iter(sandbox.read("Readme.txt").split_whitespace()).join(" ")
        };
        let pruned = readme_of("nodes 6297 expanded 289", "");
        for words in ["2 plies 289 6,297 ", "O(b^(d/2))", "known to be minimax"] {
            assert!(pruned.contains(words), "{pruned}");
        }
        let full = readme_of("nodes 80929", "--grid option.Search=minimax,alphabeta");
        for words in ["2 plies not given 80,929 ", "info expanded N", "prunes nothing"] {
            assert!(full.contains(words), "{full}");
        }
    }

    #[test]
    fn a_readme_names_a_fixed_depth_and_gives_the_counts_of_an_unfinished_minimax() {
        let sandbox = Sandbox::new();
        let measure = "measure --engine 'ugi:cmd=sh engine.sh,name=minimax' --readme Readme.txt";
        write_engine(&sandbox, "echo info nodes 289 expanded 1; echo bestmove 1/1-1L");
        sandbox.run(&format!("{measure} --depths 1-3")).succeeds();
        let fixed = Vec::from_iter(sandbox.read("Readme.txt").split_whitespace()).join(" ");
        assert!(fixed.contains("at every depth") && !fixed.contains("prun"), "{fixed}");

        write_engine(&sandbox, "sleep 600");
        sandbox.run(&format!("{measure} --depths 3 --time-cap 50ms --out slow")).succeeds();
        let slow = sandbox.read("Readme.txt");
        assert!(slow.contains("80,929") && slow.contains("22,015,009"), "{slow}");
    }

    #[test]
    fn no_program_outlives_a_run_that_is_stopped() {
        for signal in ["INT", "KILL"] {
            let sandbox = Sandbox::new();
            write_engine(&sandbox, "sleep 600 & echo $! >> pids; echo thinking > state; wait");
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
