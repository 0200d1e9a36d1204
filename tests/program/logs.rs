//! `replay` as a referee for the files of other programs.

use crate::common::{self, Sandbox, plain};
use pentago::{Color, Position};

/// Black begins, and wins with the last placement.
const GAME: [&str; 9] =
    ["1/1 3L", "4/5 3R", "1/2 3L", "4/1 3R", "1/3 3L", "4/2 3R", "2/1 3L", "4/9 3R", "2/2"];
const END: &str = "bbbbb./....../....../...ww./....w./.....w";

fn after(count: usize) -> Position {
    let play = |position: Position, mv: &&str| position.play(mv.parse().unwrap()).unwrap();
    GAME[..count].iter().fold(Position::start(Color::Black), play)
}

/// The board after some moves, as the course draws it.
fn drawn(count: usize) -> String {
    let border = "+-------+-------+\n";
    let half = |cells: &str| Vec::from_iter(cells.chars().map(String::from)).join(" ");
    let row = |row: &str| format!("| {} | {} |\n", half(&row[..3]), half(&row[3..]));
    let rows = Vec::from_iter(after(count).to_string()[..41].split('/').map(row));
    [border, &rows[..3].concat(), border, &rows[3..].concat(), border].concat()
}

/// A text for each move, given its number.
fn each(turn: impl Fn(usize, &str) -> String) -> String {
    (1..).zip(GAME).map(|(number, mv)| turn(number, mv)).collect()
}

fn console_log() -> String {
    drawn(0) + &each(|number, mv| format!("{mv}\n{}", drawn(number)))
}

fn replay(log: &str, flags: &str) -> common::Finished {
    let sandbox = Sandbox::new();
    sandbox.write("log.txt", log);
    sandbox.run(&format!("replay log.txt {flags}"))
}

#[test]
fn one_game_is_read_from_every_kind_of_log() {
    let name = |number: usize| ["Bot", "Ann"][number % 2];
    let typed = |number: usize, mv: &str| match number % 2 {
        1 => format!("Your move (e.g. 3/8 1R): {mv}\n{}\n", mv.to_lowercase()),
        _ => format!("Bot is thinking...\n{mv}\n"),
    };
    let history = |count: usize| GAME[..count].join("\n");
    let logs = [
        (console_log() + "Black wins!", ""),
        (console_log().replace('.', "-").to_uppercase(), ""),
        (console_log().replace('.', "_").replace(['+', '|'], " "), ""),
        (each(|n, mv| format!("{}\t{mv}\n", after(n - 1).to_string()[..41].replace('/', ""))), ""),
        (
            each(|n, mv| format!("Move #{n}: {} plays {mv} (0.2 s)\n", ["white", "black"][n % 2])),
            "",
        ),
        (
            format!("Bot: W\nAnn: B\n{}", each(|n, mv| format!("{} played: {mv}\n", name(n)))),
            "by line 2, black",
        ),
        (
            format!("Ann B human\nBot W ai\n{}Game over", each(|_, mv| format!("{mv}\n"))),
            "by line 1, black",
        ),
        (
            format!("Black begins\nMoves: {}", GAME.join("; ").replace(" 3", ", 3")),
            "by line 1, black",
        ),
        (each(|n, mv| typed(n, mv) + &drawn(n)), "lines 2, 24, 46, 68, 90: an earlier move"),
        (format!("Your colour (w or b): b\n{}", each(typed)), "an example of a move"),
        (each(|n, mv| format!("{}{}", ["", &format!("> {mv}\n")][n % 2], drawn(n))), "worked out"),
        (each(|n, _| format!("{}{}\n", drawn(n), history(n))), "an earlier move"),
        (each(|n, mv| format!("> 5/1 1L\nInvalid move\n> 15 1L\n> {mv}\n{}", drawn(n))), "a slip"),
        (each(|n, mv| format!("Place: {}\n{}", mv.replace(' ', "\nTwist: "), drawn(n))), ""),
        (format!("Ann\nBot\nB\nW\n1\n{}", console_log()), ""),
    ];
    for (log, note) in logs {
        let finished = replay(&log, "--json");
        assert!(finished.stderr.contains(note), "{}\n{log}", finished.stderr);
        assert_eq!(finished.stderr.is_empty(), note.is_empty(), "{}\n{log}", finished.stderr);
        let game: serde_json::Value = serde_json::from_str(&finished.succeeds()).unwrap();
        assert_eq!([plain(&game["final_position"]), plain(&game["result"])], [END, "b"], "{log}");
        assert_eq!(game["moves"].as_array().unwrap().len(), GAME.len(), "{log}");
    }
}

#[test]
fn its_own_output_is_a_log_with_a_board_after_each_placement() {
    let shown = replay(&console_log(), "").succeeds();
    assert!(replay(&shown, "--json").succeeds().contains(END));
}

#[test]
fn what_is_wrong_or_unclear_is_refused_at_its_line() {
    let transcript =
        "Pentago transcript, format 1\nStart: start\nMove 1: A plays 1/5 1L\nMove 2: B plays 1/5";
    for (log, message) in [
        (
            &*console_log().replace("1/2 3L", "1/2 1L"),
            "line 32: move 3 is written as 1/2 1L, but the board shows 1/2 2L",
        ),
        (
            &console_log().replace("4/1 3R", "4/5 3L"),
            "line 40: move 4 by white, \"4/5 3L\", is illegal: cell 4/5 is taken",
        ),
        (
            &console_log().replacen("| b b b", "| b w b", 1),
            "line 52: after move 5, the board and the moves disagree at cell 1/2",
        ),
        (
            &console_log().replacen("| b b b", "| b b", 1),
            "line 52: a row of the board has 6 cells, not 5",
        ),
        (&(drawn(0) + &drawn(3)), "line 11: the board has 3 stones, but the moves so far leave 0"),
        (&(console_log() + "Winner: w"), "line 100: the result is given as \"white wins\""),
        (
            &(console_log() + "3/5 1L"),
            "line 100: move 10 by white, \"3/5 1L\", is illegal: the game is already over",
        ),
        ("Move 1: 15 1L\nMove 2: 2/5 1L", "line 1: move 1 by white, \"15 1L\""),
        ("1/5 1L\n25 1\n3/5 1L", "line 2: move 2 by black, \"25 1\""),
        ("15 1X\n2/5 1L", "line 1: move 1 by white"),
        ("I/5 IL\n2/5 1L", "line 1: move 1 by white"),
        ("1/5 1L\n> undo\n2/5 1L", "line 2: move 2 by black"),
        (
            "....../...b../....../....../w...../..... w\n1/1 1L",
            "line 1: a board has 36 cells, not 35",
        ),
        ("b2s b2s", "is taken (read as OpenSpiel's"),
        ("a1s b7s c1s", "line 1: move 2 by black, \"b7s\""),
        (
            "Move 1: 1/5 1L\nMove 2: pass\nMove 3: 2/5 1L",
            "line 3: move 3 stands where move 2 is due",
        ),
        ("Ann: 1/5 1L\nAnn: 2/5 1L", "line 2: 2/5 1L is given to \"ann\", who played white"),
        ("Ann: 1/5 1L\nBen: 1/5 1L", "line 2: move 2 by black"),
        ("Move: 1/1 1L\nPlayed: 1/1 1L", "line 2: this move may have been played, or be an echo"),
        (&format!("{transcript} 1R"), "line 4: move 2 by black"),
    ] {
        replay(log, "").fails(1, message);
    }
    replay(transcript, "").fails(0, "line 4: cut short");
    replay("b 3/8 1R", "--first w").fails(1, "--first says who began");
    replay("1/5 1L\nWhite wins!", "").fails(0, "but the game is not over");
}

#[test]
fn the_same_move_twice_is_no_echo_in_a_plain_list() {
    for log in ["1/1 1L\n1/1 1L", "Ann: 1/1 1L\nBen: 1/1 1L", "1. 1/1 1L\n2. 1/1 1L"] {
        let finished = replay(log, "--json");
        assert_eq!(finished.stderr, "");
        assert!(finished.succeeds().contains(r#"["1/1 1L","1/1 1L"]"#));
    }
}

#[test]
fn a_game_starts_from_the_position_above_it_and_remarks_play_no_moves() {
    let second = "...... ...... ...... ...... .b.... ...... w";
    for (log, start) in [
        (format!("{second}\n1/5 1L\nTime taken: 2 s\nPlay again? n"), second),
        (format!("{}\n1/5 1L (better: 2/5 1L)", 81_u64 << 32), "b 4/5 1L"),
        ("Due 3/4/2024, game 1/3\nstart b\nHint: 2/5 1L\n1/5 1L".to_owned(), "start b"),
    ] {
        let game: serde_json::Value =
            serde_json::from_str(&replay(&log, "--json").succeeds()).unwrap();
        assert_eq!(plain(&game["start"]).parse(), start.parse::<Position>(), "{log}");
        assert_eq!(game["moves"], serde_json::json!(["1/5 1L"]), "{log}");
    }
}

#[test]
fn other_notations_are_read_and_named() {
    for (log, note) in [("c6s b1u d6y", "pentagod swaps"), ("[256, 10, 270]", "action numbers")] {
        let finished = replay(log, "--json");
        assert!(finished.stderr.contains(note), "{}", finished.stderr);
        assert!(finished.succeeds().contains(r#"["3/9 1L","1/2 2L","4/7 3L"]"#));
    }
    // The centre of block 3 is digit 4 of the lowest 16 bits, and that of block 1 of the next.
    let history = format!("https://perfect-pentago.net/#0,81m,81,{}", 81 + ((2 * 81) << 16));
    let finished = replay(&history, "--json");
    assert!(finished.stderr.contains("black moves first"), "{}", finished.stderr);
    assert!(finished.succeeds().contains(r#""moves":["3/5 1L","1/5 1L"],"side_to_move":"b""#));
}

#[test]
fn many_games_and_files_get_a_verdict_each() {
    let sandbox = Sandbox::new();
    let list = GAME.join("\n");
    sandbox
        .write("two.txt", format!("{}Black wins\nAgain? y\n{}1/5 1L\n", console_log(), drawn(0)));
    sandbox.write(
        "lists.txt",
        format!("{list}\n\n{list}\nGame 3\n1/5 1L\nBlack resigns\n1/5 1L\n1/5 2L"),
    );
    let finished = sandbox.run("replay two.txt gone.txt lists.txt");
    let verdicts = Vec::from_iter(finished.stdout.lines());
    assert_eq!(
        [&verdicts[..2], &verdicts[3..]].concat(),
        [
            "two.txt, game 1: black wins; moves: 9, boards checked: 10",
            "two.txt, game 2: unfinished; moves: 1, boards checked: 1",
            "lists.txt, game 1: white wins; moves: 9, boards checked: 0",
            "lists.txt, game 2: white wins; moves: 9, boards checked: 0",
            "lists.txt, game 3: white wins; moves: 1, boards checked: 0",
            "lists.txt, game 4: refused: line 24: move 2 by black, \"1/5 2L\", is illegal: cell 1/5 is taken",
        ]
    );
    assert!(verdicts[2].starts_with("gone.txt: refused: cannot open"));
    finished.fails(1, "refused 2 of 7 games");

    assert_eq!(sandbox.json("replay two.txt")[1]["game"], 2);
    assert_eq!(sandbox.json("replay two.txt --game 1")[0]["final_position"], END);
    sandbox.run("replay two.txt --game 3").fails(1, "it holds 2");
    sandbox.run("replay two.txt --review").fails(2, "--game N");
    sandbox.run("play --resume two.txt --two-players").fails(0, "the last of 2 games");
}

#[test]
fn boards_in_a_file_are_positions() {
    let sandbox = Sandbox::new();
    let dashes = drawn(2).replace('.', "-");
    sandbox.write(
        "boards.txt",
        format!(
            "After one move\n{}\nAnd two\n{dashes}Black to move\nb {}",
            drawn(1),
            GAME[..3].join(" ")
        ),
    );
    let found = sandbox.json("analyze --positions boards.txt --engine random");
    assert_eq!(
        Vec::from_iter(found.iter().map(|line| plain(&line["position"]))),
        [1, 2, 3].map(|count| after(count).to_string())
    );
}

#[cfg(unix)]
#[test]
fn the_games_of_a_match_are_read_from_a_pipe() {
    let games =
        std::fs::read(crate::common::repository("tests/formats/v1/selfplay/games.csv")).unwrap();
    let shown = Sandbox::new().run_with("replay /dev/stdin --game 1", games).succeeds();
    assert!(shown.contains("Move 1"), "{shown}");
}
