//! Compares the proofs with the sweep, and with a plain search of the undo strategy.

use std::collections::HashMap;

use super::near_fives::NearFives;
use super::undo::UndoGame;
use super::*;
use crate::game::{Board, Twist, Verdict};
use crate::limits::Stop;
use crate::random::Random;
use crate::simd::Portable;
use crate::solve::sweep_tests::{one_pass, quiet_position};

/// Whether the side to move gets five against every placement of a side that undoes each twist.
fn beats_undoing(board: Board, known: &mut HashMap<Board, bool>) -> bool {
    if let Some(&wins) = known.get(&board) {
        return wins;
    }
    let wins = board.empty().cells().map(|cell| board.placed(cell)).any(|placed| {
        let mut replies = placed.empty().cells().map(|cell| placed.passed().placed(cell).passed());
        placed.mover.has_five()
            || Twist::ALL.iter().any(|&twist| placed.mover.twisted(twist).has_five())
            || (placed.empty().count() > 1 && replies.all(|next| beats_undoing(next, known)))
    });
    known.insert(board, wins);
    wins
}

#[test]
fn the_undo_game_has_the_value_that_a_plain_search_finds() {
    let (mut random, mut counts) = (Random::new(30, 0), [0, 0]);
    let table = HoldTable::new(1 << 16).unwrap();
    for stones in (25..34).cycle().take(180) {
        let board = quiet_position(&mut random, stones).board();
        let holds = UndoGame::new(Portable, &table).holds(NearFives::get(), board);
        assert_eq!(holds, !beats_undoing(board, &mut HashMap::new()), "{board:?}");
        counts[usize::from(holds)] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}

#[test]
#[ignore = "slow"]
fn what_is_proved_is_true_and_late_in_the_game_nearly_all_is_proved() {
    let (mut random, budget) = (Random::new(31, 0), Budget::unlimited());
    let provers: Vec<_> = CodePath::available()
        .into_iter()
        .map(|path| TieProver::new(path, 1 << 18).unwrap())
        .collect();
    let (mut true_claims, mut proved) = (0, 0);
    for (stones, prover) in (22..36).cycle().zip(provers.iter().cycle()).take(140) {
        let position = quiet_position(&mut random, stones);
        let values = one_pass(&position);
        let safe_move = prover.mover_holds(&position, &budget).unwrap();
        assert!(safe_move.is_none_or(|mv| !values.contains(&(mv, Verdict::Loss))), "{position}");
        true_claims += usize::from(values.iter().any(|entry| entry.1 != Verdict::Loss));
        proved += usize::from(safe_move.is_some());
        for (mv, verdict) in values {
            if position.after(mv).outcome().is_none() {
                let holds = prover.opponent_holds(&position.after(mv), &budget).unwrap();
                assert!(!holds || verdict != Verdict::Loss, "{position} {mv}");
                true_claims += usize::from(verdict != Verdict::Loss);
                proved += usize::from(holds);
            }
        }
    }
    assert!(proved > 500 && proved * 1000 >= true_claims * 999, "{proved} of {true_claims}");
}

#[test]
fn a_twist_that_makes_five_for_both_sides_is_not_taken_for_a_win() {
    let (mut random, fives, mut double_fives) = (Random::new(33, 0), NearFives::get(), 0);
    for stones in (28..36).cycle().take(2000) {
        let position = random.position(stones);
        let wins = position.winning_move().is_some();
        assert_eq!(fives.wins_at_once(position.board()), wins, "{position}");
        double_fives += usize::from(!wins && fives.open(position.board()).threats != 0);
    }
    assert!(double_fives >= 10, "{double_fives}");
}

#[test]
fn nobody_holds_against_a_placement_that_makes_five() {
    let prover = TieProver::new(CodePath::chosen(), 1 << 16).unwrap();
    let mut random = Random::new(32, 0);
    let has_placement =
        |position: &Position| position.legal_moves().iter().any(|mv| mv.twist.is_none());
    for stones in 12..36 {
        let position =
            std::iter::repeat_with(|| random.position(stones)).find(has_placement).unwrap();
        assert_eq!(prover.opponent_holds(&position, &Budget::unlimited()), Ok(false), "{position}");
        let mv = prover.mover_holds(&position, &Budget::unlimited()).unwrap().unwrap();
        assert_ne!(
            position.play(mv).unwrap().outcome(),
            Some(Outcome::Win(!position.side_to_move()))
        );
    }
}

#[test]
fn a_tie_with_fourteen_stones_is_proved_after_a_search_that_was_cut_short() {
    let position: Position = "....../.b.wb./...bw./.bwww./.w.w../.b.bb. w".parse().unwrap();
    let fresh = || TieProver::new(CodePath::chosen(), 1 << 22).unwrap();
    let (prover, stop) = (fresh(), Stop::default());
    let budget = Budget::new(&Default::default(), &stop);
    assert_eq!(prover.opponent_holds(&position, &budget.capped(100)), Err(Undecided));
    assert_eq!(prover.opponent_holds(&position, &budget), Ok(true));
    assert!(prover.mover_holds(&position, &budget).unwrap().is_some());
    stop.request();
    assert_eq!(fresh().mover_holds(&position, &budget), Err(Undecided));
}
