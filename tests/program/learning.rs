//! Puzzles, hints, stepping through a game, and the levels, through the real binary.

use crate::common::{self, Sandbox, plain};
use pentago::{Color, Engine, Move, Outcome, Position};
use serde_json::Value;

/// Black, to move, has a proved win.
const LATE: &str = "wwbbww/b.w.bb/.wbbb./..w.bw/bb..wb/.wwwbw b";

#[track_caller]
fn assert_in_order(shown: &str, parts: &[&str]) {
    parts.iter().fold(shown, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {rest}")).1
    });
}

fn moves_of(line: &Value) -> Vec<Move> {
    line.as_array().unwrap().iter().map(|mv| plain(mv).parse().unwrap()).collect()
}

fn outcome_after(start: &str, moves: &[Move]) -> Option<Outcome> {
    let start: Position = start.parse().unwrap();
    moves.iter().fold(start, |position, &mv| position.play(mv).unwrap()).outcome()
}

/// The moves of [`LATE`] that have this value.
fn late_moves(sandbox: &Sandbox, value: &str) -> Vec<String> {
    let solution = &sandbox.json(&format!("solve --all-moves --position '{LATE}'"))[0];
    let moves = solution["move_values"].as_object().unwrap().iter();
    moves.filter(|(_, found)| *found == value).map(|(mv, _)| mv.clone()).collect()
}

#[test]
fn a_puzzle_refutes_a_wrong_move_and_defends_against_the_right_ones() {
    let sandbox = Sandbox::new();
    let call = "puzzle --theme win --grade 2 --seed 1 --count 1";
    let puzzle = &sandbox.json(call)[0];
    assert_eq!(puzzle["position"], "ww.wbb/.w.w../.bwbw./..b.b./b.w..b/.....b w");
    let [first, reply, last] = moves_of(&puzzle["solution"])[..] else { panic!("{puzzle}") };
    let (cell, twist) = (first.cell, first.twist.unwrap());
    let typed = format!("1/1 1L\nhitn\n3/8 3L\nhint\n{cell}\n{twist}\n{last}\n");
    assert_in_order(
        &sandbox.run_with(call, typed).succeeds(),
        &[
            "White to move and win in 3.",
            "cell 1/1 is taken",
            "did you mean hint?",
            "No. Then black",
            &format!("the stone goes on {cell}"),
            &format!("Black plays {reply}"),
            "Now win in 1.",
            "Solved.",
            "first try: 0 of 1 puzzle.",
        ],
    );
    let shown = sandbox.run_with(call, format!("{first}\n{last}\n")).succeeds();
    assert!(shown.contains("first try: 1 of 1 puzzle."), "{shown}");
    sandbox.run("puzzle --grade 6").fails(2, "from 1 to 5");
}

#[test]
fn an_only_defence_is_the_only_move_that_the_solver_does_not_call_lost() {
    let sandbox = Sandbox::new();
    for puzzle in sandbox.json("puzzle --theme defence --grade 2 --seed 1 --count 2") {
        let text = plain(&puzzle["position"]);
        let solved = &sandbox.json(&format!("solve --all-moves --position '{text}'"))[0];
        assert_ne!(solved["value"], "loss");
        let position: Position = text.parse().unwrap();
        let defended = position.play(moves_of(&puzzle["solution"])[0]);
        for (mv, value) in solved["move_values"].as_object().unwrap() {
            assert_eq!(value != "loss", position.play(mv.parse().unwrap()) == defended, "{mv}");
        }
    }
}

#[test]
fn a_missed_win_becomes_a_puzzle() {
    let sandbox = Sandbox::new();
    let position = "ww.wbb/.w.w../.bwbw./..b.b./b.w..b/.....b w";
    sandbox.write("game.txt", format!("{position}\n3/8 3L"));
    let found = &sandbox.json("puzzle --from game.txt")[0];
    assert!(found["position"] == position && found["plies"] == 3 && found["missed"] == true);
    sandbox.run("puzzle --from game.txt --grade 5").fails(1, "1 puzzle, but none of that kind");
    sandbox.write("quiet.txt", "start");
    sandbox.run("puzzle --from quiet.txt").fails(1, "quiet.txt");
}

#[test]
fn puzzle_has_the_flags_that_the_readers_of_games_advise() {
    let sandbox = Sandbox::new();
    let games = std::fs::read(common::repository("tests/formats/v1/selfplay/games.csv")).unwrap();
    sandbox.write("games.csv", games);
    sandbox.run("puzzle --from games.csv").fails(1, "--game N");
    let game = &sandbox.json("replay games.csv --game 1")[0];
    let puzzle = &sandbox.json("puzzle --from games.csv --game 1 --count 1")[0];
    let ply = puzzle["ply"].as_u64().unwrap() as usize;
    assert_eq!(puzzle["position"], game["positions"][ply - 2]);

    sandbox
        .write("moves.txt", "1/1 4L; 3/1 4L; 1/2 4L; 3/2 4L; 1/3 4L; 3/9 4L; 2/1 4L; 3/7 4L; 2/2");
    for side in ["w", "b"] {
        let call = format!("puzzle --from moves.txt --first {side} --theme win --grade 1");
        assert!(plain(&sandbox.json(&call)[0]["position"]).ends_with(side));
    }
    sandbox.run("puzzle --seed 1 --game 1").fails(2, "--game");
    sandbox.run("puzzle --first b").fails(2, "--from");
}

/// Reviews the end of a game, and holds each line under a proved win to what the review says of it.
fn audited_review(sandbox: &Sandbox, start: &str, moves: &str) -> Vec<Value> {
    sandbox.write("game.txt", format!("{start}\n{moves}"));
    let review = sandbox.json("replay game.txt --review")[0]["review"].as_array().unwrap().clone();
    let mut position: Position = start.parse().unwrap();
    for (index, entry) in review.iter().enumerate() {
        let after = position.play(plain(&entry["move"]).parse().unwrap()).unwrap();
        if !entry["mark"].is_null() {
            let (mover, better) = (position.side_to_move(), moves_of(&entry["better_line"]));
            if entry["mark"] != "lost_at_once" {
                assert_ne!(
                    outcome_after(&position.to_string(), &better),
                    Some(Outcome::Win(!mover))
                );
            }
            assert_proved_line(sandbox, position, &entry["value_before"], &better);
            if let Some(next) = review.get(index + 1) {
                let punishment = moves_of(&entry["punishment"]);
                assert_proved_line(sandbox, after, &next["value_before"], &punishment);
            }
        }
        position = after;
    }
    review
}

/// Does nothing unless `value` is a proved win or loss.
fn assert_proved_line(sandbox: &Sandbox, mut position: Position, value: &Value, line: &[Move]) {
    let words = Vec::from_iter(value.as_str().unwrap_or("estimate").split(' '));
    let winner = match words[0] {
        "win" => position.side_to_move(),
        "loss" => !position.side_to_move(),
        _ => return,
    };
    assert!(words.get(2).is_none_or(|plies| line.len() <= plies.parse().unwrap()), "{value}");
    for &mv in line {
        position = position.play(mv).unwrap();
        // Earlier positions take too long to solve.
        if position.stone_count() >= 19 && position.outcome().is_none() {
            let exact = &sandbox.json(&format!("solve --position '{position}'"))[0]["value"];
            assert_eq!(exact, if position.side_to_move() == winner { "win" } else { "loss" });
        }
    }
    assert_eq!(position.outcome(), Some(Outcome::Win(winner)), "{value}: {line:?}");
}

#[test]
#[ignore = "slow"]
fn a_long_proved_win_between_strong_players_is_played_out_to_the_five() {
    let sandbox = Sandbox::new();
    let review = audited_review(
        &sandbox,
        "wwb.../bb..../.w..../wwbb../w.w.../b.b... w",
        "3/8 4L; 2/5 4R; 2/4 4R; 3/5 2L; 2/7 3R; 1/6 2L; 4/9 3R; 2/8 2R",
    );
    assert_eq!(review[0]["punishment_is_cut_short"], false);
    let review = audited_review(
        &sandbox,
        "....../....b./....../b...b./.w.w.w/....w. b",
        "3/4 3R; 4/5 3L; 3/6 4L; 1/6 3L; 1/2 3R; 1/8 3L; 2/7 3R",
    );
    assert_eq!(review[5]["better_line_is_cut_short"], false);
}

#[test]
#[ignore = "slow"]
fn a_move_in_a_lost_position_is_not_blamed_for_the_loss() {
    let review = audited_review(
        &Sandbox::new(),
        "b...../bw..w./bb..../.....w/....w./...... w",
        "1/9 4L; 4/9 1R; 2/4 1L; 2/6 1L; 2/2 1R; 2/8 1L; 2/7 1R; 3/8 4L; \
         3/7 3R; 3/8 3L; 4/1 3R; 3/7 3R",
    );
    assert!(review[2]["mark"].is_null() && plain(&review[2]["value_before"]).starts_with("loss"));
    assert_eq!(review[0]["white_score_after"], 0.0);
}

#[test]
fn a_mistake_is_punished_to_the_end_and_just_the_moves_that_keep_the_win_are_as_good() {
    let sandbox = Sandbox::new();
    let [wins, ties, losses] = ["win", "tie", "loss"].map(|value| late_moves(&sandbox, value));
    sandbox.write("game.txt", format!("{LATE}\n{}", losses[0]));
    let review = &sandbox.json("replay game.txt --review")[0]["review"][0];
    let punished = [vec![losses[0].parse().unwrap()], moves_of(&review["punishment"])].concat();
    assert_eq!(outcome_after(LATE, &punished), Some(Outcome::Win(Color::White)));
    let better = moves_of(&review["better_line"]);
    assert_eq!(outcome_after(LATE, &better), Some(Outcome::Win(Color::Black)));

    let tried = wins.iter().chain(ties.first()).chain(&losses[..2]);
    let typed: String = tried.map(|mv| format!("{mv}\n")).collect();
    let shown =
        sandbox.run_with("replay game.txt --step", format!("mistake\ntry\n{typed}")).succeeds();
    let (accepted, refused) = shown.split_once("No, there is better").unwrap();
    assert!(accepted.contains("?? This threw away a win"), "{shown}");
    assert_eq!(accepted.matches("Yes, that is as good").count(), wins.len(), "{shown}");
    assert!(!refused.contains("Yes,"), "{shown}");
}

#[test]
fn a_game_is_stepped_through_with_its_position_strings() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "3/8 1R;2/4 3R");
    let strings = [
        "....../....../....../....../....../...... w",
        "....../....../....../....../....../.w.... b",
        "....../...b../....../....../w...../...... w",
    ];
    assert_in_order(
        &sandbox.run_with("replay game.txt --step", "back\n\n9\n2\nb\nbakc\n0\n").succeeds(),
        &[
            strings[0],
            "This is the start.",
            strings[1],
            "no such move",
            strings[2],
            "Result: none yet",
            strings[1],
            "did you mean back?",
            strings[0],
        ],
    );
    assert_eq!(sandbox.json("replay game.txt")[0]["positions"], Value::from(&strings[1..]));
    assert!(!sandbox.run("replay game.txt").succeeds().contains("Position"));
}

#[test]
fn a_count_of_one_is_singular_and_a_win_is_counted_in_plies() {
    let sandbox = Sandbox::new();
    let at_once = "--position 'wwww../bbbb../....../....../....../...... w'";
    let shown = sandbox.run(&format!("play --first ai --level 10 {at_once}")).succeeds();
    assert!(shown.contains(", 1 node visited,"), "{shown}");
    let shown = sandbox.run(&format!("analyze --engine best {at_once}")).succeeds();
    assert!(shown.contains(", 1 node visited,"), "{shown}");
    let in_three = "--position '.w..../.w..../....../...wb./..w.../b..bb. b'";
    let shown = sandbox.run_with(&format!("play --first human {in_three}"), "hint\n").succeeds();
    assert!(shown.contains("It wins in 3,"), "{shown}");
}

#[test]
fn a_level_is_an_engine_in_any_command() {
    let call = "selfplay --engine level:7 --engine level:1 --games 20";
    assert!(Sandbox::new().run(call).succeeds().contains("level:7 is stronger"));
    Sandbox::new().run("play --level 11").fails(2, "possible values");
}

#[test]
fn a_novice_overlooks_just_what_it_is_blind_to() {
    let by_placement = "wwww../....../....../b...../.b..../..b... b";
    let by_twist = "www.../....../...w../b...../.b..../..b... b";
    let on_a_diagonal = "w...../.w..../..w.../...w../b...../b.b... b";
    let blocks = |keys: &str, position: &str| {
        let position: Position = position.parse().unwrap();
        let mut novice = Engine::new(&format!("novice:{keys}").parse().unwrap()).unwrap();
        let holds = |&seed: &u64| {
            novice.new_game(seed);
            let next = position.play(novice.search(&position).unwrap().best_move).unwrap();
            let wins = |mv| next.play(mv).unwrap().outcome() == Some(Outcome::Win(Color::White));
            !next.legal_moves().into_iter().any(wins)
        };
        (0..20).filter(holds).count()
    };
    for (blind, position) in [
        ("twists=100,defence=0", by_placement),
        ("twists=0", by_twist),
        ("twists=100,diagonals=0", on_a_diagonal),
    ] {
        assert_eq!(blocks("twists=100", position), 20, "{position}");
        assert!(blocks(blind, position) < 20, "{blind}");
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_keeps_both_moves_in_view_and_explains() {
    let sandbox = Sandbox::new();
    let spawn = |call: &str| crate::terminal::Terminal::start(&sandbox, call, "1");
    let mut game = spawn("play --level 1 --color w --first human");
    game.until("(w)> ");
    game.type_in("1/5 1L\n");
    game.until("Move 1:");
    let screen = game.until("(w)> ");
    assert!(screen.lines().count() <= 24 && screen.contains("Move 2:"), "{screen}");
    game.type_in("udno\n");
    game.until("did you mean undo?");

    let mut game =
        spawn("play --first human --position '.w..../.w..../....../...wb./..w.../b..bb. b'");
    game.until("(b)> ");
    game.type_in("hint\n");
    for words in ["It wins in 3", "You then threaten five in a row", "3. b"] {
        game.until(words);
    }

    sandbox.write("game.txt", format!("{LATE}\n{}", late_moves(&sandbox, "loss")[0]));
    let review = spawn("replay game.txt --review").until_the_end();
    assert_in_order(&review, &["Position: ", "White's winning line after move 1:", "W"]);
}
