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
    drawing(&after(count).to_string()[..41])
}

fn drawing(rows: &str) -> String {
    let border = "+-------+-------+\n";
    let half = |cells: &str| Vec::from_iter(cells.chars().map(String::from)).join(" ");
    let row = |row: &str| format!("| {} | {} |\n", half(&row[..3]), half(&row[3..]));
    let rows = Vec::from_iter(rows.split('/').map(row));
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

/// The final board and the result of each game.
fn ends(log: &str, flags: &str) -> Vec<String> {
    let finished = replay(log, &format!("--json {flags}"));
    assert!(!finished.stderr.contains("error"), "{}{}\n{log}", finished.stdout, finished.stderr);
    let end = |line: &str| {
        let game: serde_json::Value = serde_json::from_str(line).unwrap();
        let result = game["result"].as_str().unwrap_or("-");
        format!("{} {result}", plain(&game["final_position"]))
    };
    finished.succeeds().lines().map(end).collect()
}

fn black_wins(log: &str, flags: &str) {
    assert_eq!(ends(log, flags), [format!("{END} b")], "{log}");
}

/// The game, with a label for each player's moves.
fn labelled(first: &str, second: &str) -> String {
    each(|number, mv| format!("{}{mv}\n", [second, first][number % 2]))
}

fn labelled_with_boards(first: &str, second: &str) -> String {
    each(|number, mv| format!("{}{mv}\n{}", [second, first][number % 2], drawn(number)))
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
fn a_letter_in_a_prompt_or_a_name_is_no_colour() {
    for prompt in ["Type a move (b/p bd): ", "Move <b>/<p> <b><d>? ", "Your move (b for board): "] {
        for (heading, first, second) in [
            ("You have the black stones.\n", prompt, "Machine answers "),
            ("You have the white stones.\n", "Machine answers ", prompt),
        ] {
            black_wins(&(heading.to_owned() + &labelled(first, second)), "");
        }
        let log = labelled(prompt, "Machine answers ");
        assert!(ends(&log, "")[0].ends_with(" w"), "{log}");
    }
    let log = labelled("Player A: ", "Player B: ");
    black_wins(&format!("Player B plays white\nPlayer A plays black\n{log}Player A wins"), "");
    black_wins(&log, "--first b");
}

#[test]
fn the_heading_is_tied_to_the_moves_by_name_and_first_settles_a_doubt() {
    let log = labelled("Ann: ", "Ben: ");
    for heading in [
        "Ben (white) vs Ann (black)",
        "White: Ben, Black: Ann",
        "Ben has white",
        "Player 1 name: Ben\nPlayer 1 colour: w\nPlayer 2 name: Ann\nPlayer 2 colour: b",
    ] {
        black_wins(&format!("{heading}\n{log}"), "");
    }
    for log in [
        format!("White begins\nAnn plays black\n{log}"),
        format!("You have the black stones\n{log}"),
        format!("Ann plays black\n{}", labelled("Ann (w): ", "Ben: ")),
    ] {
        replay(&log, "").fails(1, "--first");
        black_wins(&log, "--first b");
    }
}

#[test]
fn a_winner_who_is_given_by_name_is_checked() {
    let announced = each(|n, _| format!("{} is up\n{}", ["Ben", "Ann"][n % 2], drawn(n)));
    for (log, winner, loser) in [
        (labelled_with_boards("Ann: ", "Ben: "), "Ann wins!", "Ben wins!"),
        (labelled("Ann: ", "Ben: "), "Sorry Ben, Ann has won", "The winner is Ben."),
        (labelled("Bot 2: ", "Bot 1: "), "Bot 2 wins in 9 moves", "Winner: Bot 1"),
        (labelled("AI plays ", "Your move: "), "AI wins against you", "You win!"),
        (format!("Ben W\nAnn B\n{}", console_log()), "Ann wins", "Ben wins"),
        (announced, "Ann wins", "Ben wins"),
        (labelled("Ann: ", "Ben: "), "Ann (black) wins\nBen wins: 0", "Ben (black) wins"),
    ] {
        black_wins(&format!("{log}{winner}"), "--first b");
        let line = log.lines().count() + 1;
        replay(&format!("{log}{loser}"), "--first b").fails(1, &format!("line {line}: the result"));
    }
    replay(&(labelled("Ann: ", "Ben: ") + "Cy wins"), "").fails(0, "line 10:");
    assert!(ends("Ann: 1/5 1L\nBen: 2/5 1L\nAnn resigns", "")[0].ends_with(" b"));
}

#[test]
fn a_player_who_moves_twice_is_refused_though_the_boards_agree() {
    for [first, second] in [["Ann: ", "Ben: "], ["Black: ", "White: "], ["Bot 1\n", "Bot 2\n"]] {
        let name = |n: usize| [second, first][(n + usize::from(n > 5)) % 2];
        replay(&each(|n, mv| format!("{}{mv}\n{}", name(n), drawn(n))), "")
            .fails(1, "move 6 is given to");
        black_wins(&labelled_with_boards(first, second), "");
    }
    let retry = "Your move: 5/5 1L\nInvalid, try again: ";
    black_wins(&labelled_with_boards("Your move: ", "Your move: "), "");
    black_wins(
        &each(|n, mv| format!("{}{mv}\n{}", ["Your move: ", retry][n / 4 % 2], drawn(n))),
        "",
    );
}

#[test]
fn a_number_is_part_of_a_name_unless_it_counts() {
    for [first, second] in [["Agent 1: ", "Agent 2: "], ["Bot #7 > ", "Bot #3 > "], ["1: ", "2: "]]
    {
        black_wins(&labelled(first, second), "--first b");
    }
    let timed =
        "Ann (0.3 s): 1/5 1L\nBen (1.2 s): 2/5 1L\nAnn (0.5 s): 3/5 1L\nBen (2.0 s): 4/5 1L";
    assert_eq!(ends(timed, ""), ["....../.w..b./....../....../.w..b./...... -"]);
    replay("Agent 1: 1/5 1L\nAgent 2: 2/5 1L\nAgent 2: 3/5 1L", "").fails(1, "line 3:");
    replay(&each(|n, mv| format!("Agent, depth {n}: {mv}\n")), "").fails(1, "line 2:");
}

#[test]
fn a_remark_that_mentions_a_move_is_not_played() {
    for remark in ["Thinking... best so far 3/8 1R", "Utility: 3/1", "PV: 3/8 1R 3/2 1L 2/9 2R"] {
        let second = |label: &str| format!("{remark}\n{label}");
        black_wins(&labelled("Black: ", &second("White: ")), "");
        black_wins(&labelled(&second("Ann plays "), &second("Ben plays ")), "--first b");
        black_wins(&labelled("Your move: ", &second("Computer plays ")), "--first b");
        black_wins(&labelled_with_boards("", &second("")), "");
        for [first, next] in [["White:", "Black:"], ["Ann:", "Ben:"], ["Move 1:", "Move 2:"]] {
            for log in [
                format!("{first} 1/5 1L\n{remark}\n{next} 2/5 1L"),
                format!("{first} 1/5 1L\n{next} 2/5 1L\n{remark}"),
            ] {
                assert_eq!(
                    ends(&log, ""),
                    ["....../.w..b./....../....../....../...... -"],
                    "{log}"
                );
            }
        }
    }
    let verbs = ["plays", "answers", "tries", "blocks with"];
    black_wins(
        &each(|n, mv| format!("{} {} {mv}\n", ["Ben", "Ann"][n % 2], verbs[n / 3])),
        "--first b",
    );
    replay("Ann: 1/5 1L\nIdea: 3/8 1R\nBen: 2/5 1L", "").fails(1, "two ways");
    replay("White: 1/5 1L\nIdea: 3/8 1R\nBlack: 1/5 1R", "").fails(1, "line 3: move 2 by black");
    replay("Turn 1: 1/5 1L\nBot: 3/8 1R\nTurn 2: 2/5 1L", "").fails(1, "two ways");
    replay("White: 1/5 1L\nBlack: 2/5", "").fails(1, "line 2: move 2 by black");
}

#[test]
fn a_winning_placement_may_be_drawn_after_a_twist() {
    let twisted = drawing("bbb..b/.....b/....../...ww./....w./.....w");
    black_wins(&((1..9).map(drawn).collect::<String>() + &twisted + "Black wins"), "");
}

#[test]
fn each_game_may_have_its_own_start() {
    let from = |count: usize| format!("{}\n{}\n", after(count), GAME[count..].join("\n"));
    for log in [
        format!("Game 1\n{}Game 2\n{}", from(1), from(1)),
        format!("Game 1\n{}Game 2\n{}", labelled("Black: ", "White: "), from(4)),
        format!("{}{}", from(2), from(5)),
        format!("{}Again?\n{}", console_log(), from(3)),
    ] {
        assert_eq!(ends(&log, ""), [format!("{END} b"), format!("{END} b")], "{log}");
    }
    let unfinished = format!("{}\n{}\n", after(1), GAME[1]);
    assert_eq!(ends(&format!("Game 1\n{unfinished}Game 2\n{unfinished}"), "").len(), 2);
    replay(&unfinished.repeat(2), "").fails(1, "Game 2");
}

#[test]
fn a_wrong_twist_is_blamed_on_the_twist() {
    let stone_in = |row: &str| drawing(&format!("....../....../....../{row}/......"));
    let (placed, twisted) = (stone_in("..w.../......"), stone_in("....../..w..."));
    replay(&format!("3/3 3R\n{placed}{twisted}"), "").fails(1, "shows block 3 twisted wrongly");
    replay(&format!("{}3/3 3R\n{twisted}", drawn(0)), "").fails(1, "twisted wrongly or 3/2 3R");

    // Each move stands below its board, alone or in a list of them all.
    for wrong in [1, 3, 8] {
        let mut moves = GAME.map(str::to_owned);
        moves[wrong - 1] = format!("{} {}", &GAME[wrong - 1][..3], ["4L", "1R"][wrong % 2]);
        for log in [
            each(|n, _| format!("{}Played {}\n", drawn(n), moves[n - 1])),
            each(|n, _| format!("{}So far: {}\n", drawn(n), moves[..n].join(", "))),
        ] {
            let blame = format!("move {wrong} is written as {}", moves[wrong - 1]);
            replay(&log, "").fails(1, &blame);
        }
    }
}

#[test]
fn the_game_says_whether_its_letters_are_pentagods() {
    // White fills the top row, and every twist is of the empty block 3.
    let pentagod = "a1y f4y a2y f5y a3y e4y a4y d6y a5y";
    let end = "wwwww./....../....../.....b/...b../...bb. w";
    assert_eq!(ends(pentagod, ""), [end]);
    assert_eq!(ends("a1y d6y b1y e6y c1y d5y d1y f4y e1y", ""), [end]);
    assert_eq!(ends("# pentagod\na2y", ""), [".w..../....../....../....../....../...... -"]);

    // With block 4 twisted instead, both readings end in a five.
    let both = "a1w b2w a2w b3w a3w c2w a4w c3w a5w";
    replay(both, "").fails(1, "pentagod's");
    assert!(ends(&format!("pentagod\n{both}"), "")[0].starts_with("wwwww./"));
    assert!(ends(&format!("OpenSpiel\n{both}"), "")[0].starts_with("w...../wbb"));
}

#[test]
fn a_file_of_too_many_moves_is_refused() {
    replay(&("1,".repeat(100_000) + "\n").repeat(11), "").fails(1, "limit of 1000000");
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
