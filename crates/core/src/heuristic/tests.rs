use super::*;
use crate::game::lines::LINES;
use crate::game::{Board, Stones, Symmetry, Twist};
use crate::random::Random;
use crate::simd::{CodePath, with_cpu};
use crate::text::NoFiles;

fn positions() -> impl Iterator<Item = Position> {
    let mut random = Random::new(7, 0);
    (0..720_u16).map(move |round| random.position((round % 36) as u8))
}

fn from_weights(key: &str, weights: &[i64]) -> Result<Evaluator, String> {
    Terms::new(|term| (term.key == key).then(|| weights.to_vec()), Vec::new())
        .map(Evaluator::from_terms)
}

fn naive_lines(board: Board, weights: [i64; 4]) -> i32 {
    let worth = |own: Stones, other: Stones, line: Stones| match (
        (own & line).count(),
        (other & line).count(),
    ) {
        (stones @ 1..=4, 0) => weights[usize::from(stones) - 1] as i32,
        _ => 0,
    };
    LINES
        .iter()
        .map(|&line| {
            worth(board.mover, board.opponent, line) - worth(board.opponent, board.mover, line)
        })
        .sum()
}

fn naive_longest_run(stones: Stones) -> i32 {
    let length = |start: Cell, (down, right): (isize, isize)| {
        let at = |step: isize| {
            Cell::at(
                start.row().checked_add_signed(step * down)?,
                start.column().checked_add_signed(step * right)?,
            )
        };
        (0..4).take_while(|&step| at(step).is_some_and(|cell| stones.contains(cell))).count() as i32
    };
    Cell::all()
        .flat_map(|cell| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| length(cell, way)))
        .max()
        .unwrap()
}

#[test]
fn terms_match_their_definitions() {
    for position in positions() {
        let board = position.board();
        let value = |term, weights: &[i64]| from_weights(term, weights).unwrap().value(&position);
        for weights in [[2, 4, 8, 16], [-127, 127, 0, 5], [128, -128, 30_000, -30_000]] {
            assert_eq!(value("lines", &weights), naive_lines(board, weights));
        }
        let twisted: i32 = Twist::ALL
            .iter()
            .map(|&twist| naive_lines(board.twisted(twist), [1, 5, 300, 900]))
            .sum();
        assert_eq!(value("twist_lines", &[1, 5, 300, 900]), twisted);
        assert_eq!(
            value("runs", &[1, 2, 3, 4]),
            naive_longest_run(board.mover) - naive_longest_run(board.opponent)
        );
        let wins =
            |mv| position.after(mv).outcome() == Some(crate::Outcome::Win(position.side_to_move()));
        assert_eq!(value("threats", &[1, 0]) == 1, position.legal_moves().into_iter().any(wins));
        let numbered = |stones: Stones| {
            stones.cells().map(|cell| (cell.row() * 6 + cell.column()) as i32).sum::<i32>()
        };
        assert_eq!(
            value("cells", &(0..36).collect::<Vec<_>>()),
            numbered(board.mover) - numbered(board.opponent)
        );
    }
}

#[test]
fn each_built_in_heuristic_is_symmetric_explained_in_full_and_the_same_on_both_paths() {
    let fastest = CodePath::available()[0];
    for name in file::BUILT_IN.map(|(name, _)| name) {
        let evaluator = Evaluator::load(name, &NoFiles).unwrap().evaluator;
        assert!(evaluator.is_symmetric());
        for position in positions().step_by(5) {
            let value = evaluator.value(&position);
            assert_eq!(
                evaluator.explain(&position).iter().map(|part| part.points).sum::<i32>(),
                value,
                "{name}"
            );
            for symmetry in Symmetry::ALL {
                let image = symmetry.board(position.board());
                let rooted = evaluator.rooted_at(&position);
                let score = with_cpu!(fastest, |cpu| rooted.evaluate(cpu, &Node::new(cpu, image)));
                assert_eq!(score.points(), value, "{name} {position} {symmetry:?}");
            }
        }
    }
}

#[test]
fn dangerous_weights_are_refused_and_asymmetric_ones_noticed() {
    let refusal = |term, weights: &[i64]| from_weights(term, weights).err().unwrap();
    assert!(refusal("lines", &[1, 2, 3, i64::MIN]).contains("overflow"));
    assert!(refusal("twist_lines", &[1, 2, 3, 20_000]).contains("taken for a win"));
    assert!(refusal("runs", &[1]).contains("takes 4 weights"));
    assert!(!from_weights("cells", &(0..36).collect::<Vec<_>>()).unwrap().is_symmetric());
}
