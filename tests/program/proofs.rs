//! A win is written out as a proof, and the checker takes nothing else for one.

use crate::common::{self, Sandbox, repository};

const WIN: &str = "....../..bb../..w.../.ww.wb/b.w.../wb.b.. w";
/// With 11 stones no sweep reaches it, and it is too deep for the forward search's first look.
const EARLY_LOSS: &str = "....../..bb.w/..b.w./.w..../..w.../.w.b.. b";

#[test]
fn the_proof_of_a_win_holds_and_nothing_else_gets_one() {
    let sandbox = Sandbox::new();
    let found = sandbox.json(&format!("solve --position '{WIN}' --proof win.txt"));
    assert!(sandbox.run("verify win.txt").succeeds().starts_with("The proof holds"));
    let first = format!("{WIN}: {}\n", common::plain(&found[0]["best_move"]));
    assert!(sandbox.read("win.txt").contains(&first));

    sandbox.run("solve --position start --time 1ms --proof none.txt").fails(1, "no win was proved");
    sandbox.run("solve --positions late --proof none.txt").fails(2, "one position");
    assert!(!sandbox.path("none.txt").exists());
}

#[test]
fn a_guided_proof_of_a_loss_passes_the_checker() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("solve --position '{EARLY_LOSS}' --time 10m --memory 100 --proof win.txt"))
        .succeeds();
    assert!(sandbox.run("verify win.txt").succeeds().starts_with("The proof holds"));
}

#[test]
fn a_proof_with_any_flaw_is_refused_and_the_flaw_is_named() {
    let sandbox = Sandbox::new();
    let proof = std::fs::read_to_string(repository("tests/formats/v1-proof/proof.txt")).unwrap();
    let lines = Vec::from_iter(proof.lines());
    let (position, _) = lines[3].split_once(':').unwrap();
    let with_first_move = |mv: &str| proof.replace(lines[3], &format!("{position}: {mv}"));
    for (text, cause) in [
        (lines[..lines.len() - 1].join("\n"), "it has no move for"),
        (with_first_move("1/6 1L"), "cannot be played"),
        (with_first_move("2/3 2L"), "it has no move for"),
        (format!("{proof}{}", lines[3]), "is given twice"),
        (proof.replace("proof 1", "proof 2"), "format version 2"),
        (lines[1..].join("\n"), "is no proof"),
        (proof.replace(lines[2], ""), "no line that begins with winner:"),
        (
            "pentago proof 1\nwinner: b\nposition: wwww../bbbb../....../....../....../...... w"
                .into(),
            "a game that follows it ends in",
        ),
    ] {
        sandbox.write("proof.txt", text);
        sandbox.run("verify proof.txt").fails(1, cause);
    }
    sandbox.write(
        "proof.txt",
        format!("\u{feff}My proof\r\n{}", proof.to_uppercase().replace('\n', " \r\n")),
    );
    sandbox.run("verify proof.txt").succeeds();
}

#[test]
fn a_finished_game_has_no_proof() {
    let won = "wwwww./bbbb../....../....../....../...... b";
    Sandbox::new().run(&format!("solve --position '{won}' --proof p")).fails(2, "game is over");
}

#[test]
fn a_value_that_is_not_found_again_stays_in_its_suite() {
    let sandbox = Sandbox::new();
    sandbox.write("s.csv", "position,value\nstart,win\n");
    sandbox.run("solve --positions s.csv --label s.csv --skip-labelled --time 20ms").succeeds();
    assert_eq!(sandbox.csv("s.csv")[0]["value"], "win");
}

#[test]
#[ignore = "slow"]
fn a_hint_is_proved_where_the_search_only_has_an_estimate() {
    let call = "play --first human --position 'w...b./.b..../wbb.w./b.wb../.wbw../ww.... b'";
    let shown = Sandbox::new().run_with(call, "hint\n").succeeds();
    assert!(shown.contains("It holds the tie"), "{shown}");
}

#[test]
#[ignore = "slow"]
fn the_labels_of_an_early_hard_suite_are_those_of_a_sweep() {
    let sandbox = Sandbox::new();
    sandbox.run("suite --stones 16 --count 1 --hard --out hard.csv").succeeds();
    sandbox.run("solve --positions hard.csv --label swept.csv --memory 1000").succeeds();
    assert_eq!(sandbox.read("swept.csv"), sandbox.read("hard.csv"));
}
