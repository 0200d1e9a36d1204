//! Whole games through the real binary.

use crate::common::{self, Sandbox};
use pentago::{Color, Engine, Outcome, Position};

const HUMAN_FIRST: &str = "play --color w --first human --seed 1";
const SAVED: &str =
    "Human\nAI\nW\nB\n1\n......\n...b..\n......\n......\nw.....\n......\n3/8 1R\n2/4 3R\n";
const AFTER_SAVED: &str = "....../...b../....../....../w...../......";

fn final_position(sandbox: &Sandbox, file: &str) -> String {
    common::plain(&sandbox.json(&format!("replay {file}"))[0]["final_position"])
}

#[test]
fn every_kind_of_ending_is_announced_and_replays() {
    let endings = [
        (
            "wwww../bbbb../....../....../....../...... w",
            "2/2",
            "Human (w) wins with five in a row by the placement",
            "w",
        ),
        (
            "www.../bb..../...w../bb..../....../...... w",
            "2/4 2R",
            "Human (w) wins with five in a row after the twist",
            "w",
        ),
        (
            "bbb.../ww.b../...b../ww..../w...../...... w",
            "4/5 2R",
            "AI (b) wins: the twist by Human (w) gave it five",
            "b",
        ),
        (
            "w.b.bw/.w.b.w/b.w..w/b....w/...bw./bbb.ww b",
            "4/1 4L",
            "a tie: both sides have five",
            "tie",
        ),
    ];
    for (position, typed, announcement, result) in endings {
        let sandbox = Sandbox::new();
        let shown = sandbox
            .run_with(&format!("play --first human --position '{position}'"), format!("{typed}\n"))
            .succeeds();
        assert!(shown.contains(&format!("Result: {announcement}")), "{shown}");
        assert_eq!(shown.contains("After the twist"), typed.len() > 3);
        assert_eq!(shown, sandbox.read("Output.txt"));
        assert_eq!(sandbox.json("replay Output.txt")[0]["result"], result);
    }
}

#[test]
fn a_game_runs_to_a_full_board() {
    let sandbox = Sandbox::new();
    let random_game = |seed: u64| {
        let (mut position, mut typed) = (Position::start(Color::White), String::new());
        let mut engine = Engine::new(&"random".parse().unwrap()).unwrap();
        engine.new_game(seed);
        while let Ok(found) = engine.search(&position) {
            position = position.play(found.best_move).unwrap();
            typed += &format!("{}\n", found.best_move);
        }
        (position.stone_count() == 36 && position.outcome() == Some(Outcome::Tie)).then_some(typed)
    };
    let typed = (0..).find_map(random_game).unwrap();
    let shown = sandbox.run_with("play --two-players --name Ann --name Ben", typed).succeeds();
    assert!(
        shown.contains("Move 36: Ben (b) plays")
            && shown.contains("Result: a tie: the board is full"),
        "{shown}"
    );
    assert_eq!(
        [shown.matches("After the placement").count(), shown.matches("After the twist").count()],
        [36, 36]
    );
}

#[test]
fn a_turn_shows_both_boards_the_utility_and_the_search() {
    let sandbox = Sandbox::new();
    let shown = sandbox
        .run_with(
            &format!("{HUMAN_FIRST} --engine minimax:depth=2"),
            "5/1 1L\n3/8\n9X\n1r\nnonsense\n",
        )
        .succeeds();
    let expected = [
        "Try again: there is no block 5",
        "After the placement 3/8:\n Block 1 Block 2\n+-------+-------+",
        "Try again: a twist is a block and then L or R",
        "Move 1: Human (w) plays 3/8 1R\nAfter the twist 1R:",
        "Utility (from white's side): 8\n",
        "Move 2: AI (b) plays",
        "Search: depth 2, 76,441 nodes visited, 281 expanded",
        "or help for the commands",
        "Stopped. Continue with: pentago play --resume Output.txt",
    ];
    expected.iter().fold(shown.as_str(), |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {rest}")).1
    });
}

#[test]
fn it_asks_what_the_flags_leave_open_and_a_seed_repeats_the_game() {
    let moves = |seed: u32| {
        let sandbox = Sandbox::new();
        let shown = sandbox
            .run_with(&format!("play --level easy --seed {seed}"), "purple\n\nai\n")
            .succeeds();
        assert!(
            shown.contains("Please answer white or black")
                && shown.contains(&format!("Seed: {seed}"))
        );
        sandbox.json("replay Output.txt")[0].to_string()
    };
    assert_eq!(moves(1), moves(1));
    assert!((2..8).any(|seed| moves(seed) != moves(1)));
}

#[test]
fn commands_work_and_nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("Output.txt", "earlier");
    sandbox.write("my game.txt", "precious");
    let typed = "undo\nhelp\n3/8 1R\n1/1 1L\nundo\n2/4 3R\nmoves\nhint\nsave my game.txt\nsave no/such/folder\nsave Output.txt\nresign\n";
    let shown = sandbox.run_with("play --two-players --name Human --name AI", typed).succeeds();
    for part in [
        "no move of yours",
        "Undo: back to move 2",
        "1. w 3/8 1R",
        "Hint: ",
        "Not saved: cannot write",
        "that is the transcript",
        "as Human (w) resigns",
    ] {
        assert!(shown.contains(part), "no {part:?} in {shown}");
    }
    assert_eq!(
        ["Output-1.txt", "my game-1.txt", "my game.txt"].map(|file| sandbox.read(file)),
        ["earlier", "precious", SAVED]
    );
    assert_eq!(final_position(&sandbox, "Output.txt"), AFTER_SAVED);
    sandbox.run("play --resume Output.txt").fails(1, "this game is over");
}

#[test]
fn a_saved_game_resumes_and_asks_for_the_side_only_when_it_must() {
    let sandbox = Sandbox::new();
    sandbox.write("known.txt", SAVED);
    sandbox.write(
        "open.txt",
        SAVED
            .replace("Human\nAI", "Zoë\nBen")
            .replace("...b..", ". . . B . .")
            .replace('\n', "\r\n"),
    );
    assert!(sandbox.run("play --resume known.txt").succeeds().contains("Your move, Human (w)> "));
    let shown = sandbox.run_with("play --resume open.txt", "b\n").succeeds();
    assert!(
        shown.contains("Which side is yours")
            && shown.contains("Move 3: Zoë (w) plays")
            && shown.contains("Your move, Ben (b)> "),
        "{shown}"
    );
}

#[test]
fn a_game_from_a_position_is_saved_with_its_moves() {
    let sandbox = Sandbox::new();
    let call = "play --two-players --position 'wwww../bbb.../....../....../....../.....b b'";
    sandbox.run_with(call, "2/2 3L\n3/5 3L\nsave\n").succeeds();
    let [saved, played] =
        ["saved-game.txt", "Output.txt"].map(|file| sandbox.json(&format!("replay {file}")));
    for field in ["start", "moves"] {
        assert_eq!(saved[0][field], played[0][field]);
    }
}

#[test]
fn the_comments_of_a_saved_game_are_read_and_checked() {
    let sandbox = Sandbox::with_copy_of(&common::repository("tests/formats/v1-saved-comments"));
    let game = &sandbox.json("replay saved-game.txt")[0];
    assert_eq!(common::plain(&game["moves"]), r#"["3/5 1L","4/5 1L"]"#);
    assert_eq!(game["result"], "b");
    let resumed = sandbox.run("play --resume saved-game.txt --after 2").succeeds();
    assert!(resumed.contains("Engine (b): novice:twists=50"), "{resumed}");
    let saved = sandbox.read("saved-game.txt");
    for (contents, place) in [
        (saved.replace("4/5 1L", "4/4 1L"), "line 13"),
        (saved.replace("4/5 1L", "3/5 1L"), "line 13"),
        (saved.replace("white", "nobody"), "line 15"),
        (saved + "1/1 1L\n", "line 16"),
    ] {
        sandbox.write("bad.txt", contents);
        sandbox.run("replay bad.txt").fails(1, place);
    }
}

#[test]
fn replay_is_a_referee() {
    let sandbox = Sandbox::new();
    for moves in [
        "3/8 1R;2/4 3R",
        "1. w 3/8 1R     2. b 2/4 3R",
        "Move 1: 3/8 1R, 2/4 3R",
        "My game\n1. 3/8, 1r\n\n2) 2/4-3R # reply\n",
        "3 / 8 1 R\n2 2/4 3R;",
        &SAVED.replace("3/8 1R\n2/4 3R\n", ""),
    ] {
        sandbox.write("moves.txt", moves);
        assert_eq!(final_position(&sandbox, "moves.txt"), AFTER_SAVED, "{moves}");
    }
    for (contents, message) in [
        ("1/5 1L\n\n1/5 2L", "line 3: move 2 by black, \"1/5 2L\", is illegal: cell 1/5 is taken"),
        ("1/5\n", "needs a twist"),
        ("", "holds no game"),
        ("3/8 turn 1R\n2/4 3R", "line 1: move 1 by white"),
        ("w 3/8 1R w 2/4 3R", "given to white, but black is to move"),
        (
            &SAVED.replace("...b..", "....b."),
            "line 7: the board and the moves disagree at cell 2/4",
        ),
        (&SAVED.replace("...b..", "2 ...b.."), "line 6: a saved game's rows hold nothing but"),
        (&format!("{SAVED}1/1 1L\n"), "the board is as it was after move 2"),
        (&SAVED.replace("\n1\n", "\n2\n"), "line 5: this says that black is next"),
    ] {
        sandbox.write("bad.txt", contents);
        sandbox.run("replay bad.txt").fails(1, message);
    }
}

#[test]
fn a_review_proves_which_move_threw_the_win_away() {
    let sandbox = Sandbox::new();
    let position = "wwbbww/b.w.bb/.wbbb./..w.bw/bb..wb/.wwwbw b";
    let solution = &sandbox.json(&format!("solve --all-moves --position '{position}'"))[0];
    let (blunder, _) = solution["move_values"]
        .as_object()
        .unwrap()
        .iter()
        .find(|(_, value)| *value == "loss")
        .unwrap();
    sandbox
        .run_with(
            &format!("play --first human --level best --position '{position}'"),
            format!("{blunder}\n"),
        )
        .succeeds();
    sandbox.write("review.svg", "precious");
    let review = &sandbox.json("replay Output.txt --review --chart review.svg")[0]["review"];
    assert_eq!(sandbox.read("review-1.svg"), "precious");
    assert_eq!(
        (&review[0]["mark"], &review[0]["mark_is_proved"]),
        (&"threw_away_win".into(), &true.into())
    );
    assert!(solution["optimal_moves"].as_array().unwrap().contains(&review[0]["better_move"]));
    assert!(review[1]["mark"].is_null() && sandbox.read("review.svg").contains("proved"));
    assert!(
        sandbox
            .run("replay Output.txt --review")
            .succeeds()
            .contains(&format!("lost the game with move 1, {blunder}"))
    );
}

#[test]
fn a_review_says_that_a_win_was_missed_only_if_that_is_proved() {
    let sandbox = Sandbox::new();
    let position = "w...../w...../...wb./..b.b./..bw../b...w. w";
    let review = |mv: &str| {
        sandbox.write("game.txt", format!("{position}\n{mv}"));
        sandbox.json("replay game.txt --review")[0]["review"][0].clone()
    };
    let (as_quick, slower) = (review("2/1 1R"), review("2/1 3L"));
    assert!(as_quick["value_before"] == "win in 7" && as_quick["mark"].is_null(), "{as_quick}");
    assert_eq!(as_quick["white_score_after"], 1.0);
    assert!(slower["mark"] == "missed_forced_win" && slower["mark_is_proved"] == true, "{slower}");
}

#[test]
fn names_and_typing_can_neither_steer_the_terminal_nor_forge_a_move() {
    let sandbox = Sandbox::new();
    let shown = sandbox
        .run_with(
            "play --two-players --name '\u{1b}[31m\nMove 1: plays 1/1 1L'",
            "\u{1b}[2J\nMove 1: x plays 1/1 1L\n3/8 1R\n2/4 3R\n",
        )
        .succeeds();
    assert!(!shown.contains('\u{1b}') && !sandbox.read("Output.txt").contains('\u{1b}'));
    assert_eq!(final_position(&sandbox, "Output.txt"), AFTER_SAVED);
}

#[test]
fn a_transcript_cannot_run_a_program() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{HUMAN_FIRST} --engine random")).succeeds();
    sandbox.write("game.txt", sandbox.read("Output.txt").replace(": random", ": ugi:cmd=anything"));
    sandbox.run("play --resume game.txt").fails(1, "give it with --engine");
}

#[test]
fn a_killed_or_interrupted_game_resumes_at_the_same_position() {
    let unbroken = Sandbox::new();
    unbroken.run_with(HUMAN_FIRST, "1/5 1L\n1/1 4L\n").succeeds();
    for &signal in common::SIGNALS {
        let code = if signal == "KILL" { common::KILLED } else { Some(130) };
        let sandbox = Sandbox::new();
        let mut game = sandbox.spawn(HUMAN_FIRST);
        std::io::Write::write_all(game.stdin.as_mut().unwrap(), b"1/5 1L\n").unwrap();
        sandbox.wait_for("Output.txt", |text| text.contains("Search:"));
        assert_eq!(common::signal(game, signal).code, code);
        sandbox.run_with("play --resume Output.txt", "1/1 4L\n").succeeds();
        assert_eq!(sandbox.json("replay Output.txt"), unbroken.json("replay Output.txt"));
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_marks_editing_and_colour_unless_declined() {
    for no_color in ["", "1"] {
        let sandbox = Sandbox::new();
        let mut terminal =
            crate::terminal::Terminal::start(&sandbox, "play --two-players", no_color);
        terminal.until("(w)> ");
        // A slip, mended with Backspace.
        terminal.type_in("3/9\u{7f}8 3R\n");
        terminal.until("Move 1:");
        let turn = terminal.until("Utility");
        assert_eq!(turn.contains('\u{1b}'), no_color.is_empty());
        let turn = console::strip_ansi_codes(&turn);
        assert!(
            turn.contains("|(w) .  . |")
                && turn.contains("=========")
                && turn.contains("| 4 5 6 | 4 5 6 |"),
            "{turn}"
        );
        assert!(turn.lines().count() < 20 && turn.lines().all(|line| line.len() <= 80));
        terminal.until("(b)> ");
        terminal.type_in("\u{3}");
        terminal.until("Stopped.");
        terminal.until_the_end();
        assert!(!sandbox.read("Output.txt").contains('\u{1b}'));
        assert_eq!(sandbox.json("replay Output.txt")[0]["moves"][0], "3/8 3R");
    }
}

#[cfg(unix)]
#[test]
fn figures_that_a_program_does_not_give_are_not_shown() {
    let call = "play --color w --first human --engine 'oneshot:cmd=echo 2/5 1L then 120 nodes'";
    let shown = Sandbox::new().run_with(call, "1/5 1L\n").succeeds();
    assert!(shown.contains("plays 2/5 1L") && !shown.contains("visited"), "{shown}");
}
