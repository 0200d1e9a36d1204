//! Puzzles held against alpha-beta, which shares no code with the solver that made them.

use pentago_core::engine::Engine;
use pentago_core::game::{Game, Move, Outcome, Position, Value};
use pentago_core::limits::Stop;

use super::*;

/// The value for the side to move, looking `plies` ahead.
fn searched(position: &Position, plies: u8) -> Value {
    match position.outcome() {
        Some(Outcome::Win(winner)) if winner == position.side_to_move() => Value::WinIn(0),
        Some(Outcome::Win(_)) => Value::LossIn(0),
        None if plies > 0 => {
            let spec = format!("alphabeta:depth={plies},heuristic=none").parse().unwrap();
            Engine::new(&spec).unwrap().search(position).unwrap().value
        }
        _ => Value::Estimate(0),
    }
}

fn seeded(theme: Theme, grade: u8, seed: u64) -> Puzzle {
    Puzzle::from_seed(theme, Grade::new(grade).unwrap(), seed, &Stop::default()).unwrap()
}

#[test]
fn every_winning_move_is_accepted_and_the_defence_is_the_longest() {
    for (grade, seed) in [(1, 1), (2, 1), (2, 2)] {
        let puzzle = seeded(Theme::Win, grade, seed);
        assert_eq!(searched(&puzzle.position, puzzle.plies), Value::WinIn(2 * grade - 1));
        for mv in puzzle.position.legal_moves() {
            let mut attempt = Attempt::new(puzzle);
            let wins =
                matches!(searched(&puzzle.position.after(mv), puzzle.plies - 1), Value::LossIn(_));
            match attempt.play(mv, &Stop::default()).unwrap() {
                MoveResult::Wrong { .. } => assert!(!wins && attempt.game().moves().is_empty()),
                MoveResult::Solved => assert!(wins && grade == 1),
                MoveResult::Right { .. } => {
                    assert!(wins && searched(&attempt.game().position(), 1) == Value::WinIn(1))
                }
            }
        }
    }
}

#[test]
fn a_solution_takes_exactly_the_stated_length() {
    for grade in 1..=4 {
        let (mut attempt, stop) = (Attempt::new(seeded(Theme::Win, grade, 3)), Stop::default());
        while let Some(&mv) = attempt.solution(&stop).unwrap().first() {
            assert!(!matches!(attempt.play(mv, &stop).unwrap(), MoveResult::Wrong { .. }));
        }
        let (game, side) = (attempt.game(), attempt.puzzle().position.side_to_move());
        assert_eq!(game.moves().len(), usize::from(2 * grade - 1));
        assert_eq!(game.position().outcome(), Some(Outcome::Win(side)));
    }
}

#[test]
fn a_defence_is_the_only_one_and_every_other_move_is_punished() {
    for grade in [1, 2] {
        let puzzle @ Puzzle { position, plies, .. } = seeded(Theme::Defence, grade, 1);
        let mut defences = Vec::new();
        for mv in position.legal_moves() {
            let loses = matches!(searched(&position.after(mv), plies - 1), Value::WinIn(_));
            match Attempt::new(puzzle).play(mv, &Stop::default()).unwrap() {
                MoveResult::Wrong { refutation, .. } => {
                    let end =
                        refutation.iter().fold(position.after(mv), |p, &m| p.play(m).unwrap());
                    assert!(loses && end.outcome() == Some(Outcome::Win(!position.side_to_move())));
                }
                result => {
                    assert!(!loses && result == MoveResult::Solved);
                    defences.push(mv);
                }
            }
        }
        assert_eq!(position.group_equivalent_moves(&defences).len(), 1);
    }
}

#[test]
fn a_game_gives_its_missed_win_and_a_win_that_was_carried_out_once() {
    let (puzzle, stop) = (seeded(Theme::Win, 3, 1), Stop::default());
    let found = |moves: &[Move]| {
        let mut game = Game::new(puzzle.position);
        assert!(moves.iter().all(|&mv| game.play(mv).is_ok()));
        let puzzles = Puzzle::from_game(&game, &stop, &|| ()).unwrap();
        Vec::from_iter(puzzles.iter().map(|x| (x.plies, x.in_game.unwrap().was_missed)))
    };
    assert_eq!(found(&Attempt::new(puzzle).solution(&stop).unwrap()), [(5, false)]);
    let is_wrong =
        |&mv: &Move| matches!(Attempt::new(puzzle).play(mv, &stop), Ok(MoveResult::Wrong { .. }));
    assert_eq!(
        found(&[puzzle.position.legal_moves().into_iter().find(is_wrong).unwrap()]),
        [(5, true)]
    );
}
