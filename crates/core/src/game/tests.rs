//! Compares the bitboards with a plain 6×6 array.

use super::*;
use crate::random::Random;

#[derive(Clone, Copy)]
struct PlainBoard([[Option<Color>; 6]; 6]);

impl PlainBoard {
    fn has_five(&self, color: Color) -> bool {
        let owned = |row: i32, column: i32| {
            (0..6).contains(&row)
                && (0..6).contains(&column)
                && self.0[row as usize][column as usize] == Some(color)
        };
        (0..36).any(|start| {
            [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(|(down, right)| {
                (0..5).all(|step| owned(start / 6 + step * down, start % 6 + step * right))
            })
        })
    }

    /// Plays a move from its text, so that nothing is shared with the code under test.
    fn play(&mut self, color: Color, text: &str) -> Option<Outcome> {
        let digit = |at: usize| usize::from(text.as_bytes()[at] - b'1');
        let corner = |block: usize| (block / 2 * 3, block % 2 * 3);
        let (top, left) = corner(digit(0));
        self.0[top + digit(2) / 3][left + digit(2) % 3] = Some(color);
        if self.has_five(color) {
            assert_eq!(text.len(), 3, "a placement that wins has no twist");
            return Some(Outcome::Win(color));
        }
        let (top, left) = corner(digit(4));
        for _ in 0..if text.ends_with('R') { 1 } else { 3 } {
            let before = self.0;
            for (row, column) in (0..9).map(|index| (index / 3, index % 3)) {
                self.0[top + row][left + column] = before[top + 2 - column][left + row];
            }
        }
        match Color::BOTH.map(|color| self.has_five(color)) {
            [true, true] => Some(Outcome::Tie),
            [true, false] => Some(Outcome::Win(Color::White)),
            [false, true] => Some(Outcome::Win(Color::Black)),
            _ => self.0.iter().flatten().all(Option::is_some).then_some(Outcome::Tie),
        }
    }
}

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

#[test]
fn random_games_agree_with_a_plain_array() {
    let mut random = Random::new(1, 0);
    for game in 0..2000 {
        let mut position = Position::start(Color::BOTH[game % 2]);
        let mut grid = PlainBoard([[None; 6]; 6]);
        while let Some(&mv) = random.pick(&position.legal_moves()) {
            let outcome = grid.play(position.side_to_move(), &mv.to_string());
            position = position.play(mv).unwrap();
            assert_eq!(position.outcome(), outcome);
            assert!(
                Cell::all().all(|cell| position.stone(cell) == grid.0[cell.row()][cell.column()])
            );
            assert_eq!(position.to_string().parse(), Ok(position));
            assert_eq!(mv.token().parse(), Ok(mv));
        }
    }
}

#[test]
fn symmetries_commute_with_moves_and_share_a_key() {
    let mut random = Random::new(2, 0);
    for stones in (0..30).cycle().take(200) {
        let before = random.position(stones);
        let mv = *random.pick(&before.legal_moves()).unwrap();
        for symmetry in Symmetry::ALL {
            let image = |position: Position| {
                Position::new(symmetry.board(position.board()), position.side_to_move())
            };
            let mirrored =
                Move { cell: symmetry.cell(mv.cell), twist: mv.twist.map(|t| symmetry.twist(t)) };
            assert_eq!(image(before).after(mirrored), image(before.after(mv)));
            assert_eq!(symmetry.inverse().cell(mirrored.cell), mv.cell);
            let (key, leading) = before.board().canonical_key();
            assert_eq!(image(before).board().canonical_key().0, key);
            assert!(leading != symmetry || image(before).board().key() == key);
        }
    }
}

#[test]
fn unequal_double_fives_are_a_tie() {
    let before = position("w.b.bw/.w.b.w/b.w..w/b....w/...bw./bbb.ww b");
    let mv = "4/1 4L".parse().unwrap();
    assert_eq!(before.play(mv).unwrap().ending(mv), Some(Ending::DoubleFive));
}

#[test]
fn positions_are_read_as_people_write_them() {
    let expected = position("....../...b../....../....../w...../...... w");
    for text in [
        "******/***B**/******/******/W*****/****** W".to_owned(),
        ".........b..............w...........w".to_owned(),
        "...... ...b.. ...... ...... w..... ...... white to move".to_owned(),
        format!("{}\nw", draw(&expected)),
        format!("{}\nw", draw(&expected).replace('.', "-")),
        "------/---b--/------/------/w-----/------ w".to_owned(),
        "______ ___b__ ______ ______ w_____ ______ w".to_owned(),
        "3/8 1R 2/4-3R".to_owned(),
        "start moves 1. w 3/8, 1r; 2. b 2/4 3R".to_owned(),
        "....../....../....../....../....../.w.... b moves 2/4 3R".to_owned(),
    ] {
        assert_eq!(text.parse(), Ok(expected), "{text}");
    }
    assert_eq!(position("w...../....../....../....../....../......").side_to_move(), Color::Black);
}

#[test]
fn the_start_and_other_programs_notations_are_positions() {
    for (text, same) in [
        ("Start", "....../....../....../....../....../...... w"),
        ("start b", "0"),
        ("b 1/5 1L", "....../.b..../....../....../....../...... w"),
        ("274440791932540184", "bww.b./w..b../.bw..b/.b..w./..wbb./.wbww. b"),
        ("https://perfect-pentago.net/#0,81m,81", "b 3/5 1L"),
        ("c6s b1u d6y", "3/9 1L; 1/2 2L; 4/7 3L"),
        ("256, 10, 270", "3/9 1L; 1/2 2L; 4/7 3L"),
    ] {
        assert_eq!(position(text), position(same), "{text}");
    }
}

#[test]
fn impossible_positions_are_refused_with_the_cause() {
    use ParsePositionError::*;
    for (text, error) in [
        ("....../....../....../....../....../......", MissingSide),
        ("ww..../....../....../....../....../...... b", StoneCounts(2, 0)),
        ("w...../....../....../....../....../...... w", WrongSide(Color::White)),
        ("w..../......./....../....../....../...... b", RowLength(1, 5)),
        ("x...../....../....../....../....../...... b", Character('x')),
        ("....../...... w", CellCount(12)),
        ("....../....../....../....../....../..... w", RowLength(6, 5)),
        ("1/5 1L 1/5 2L", Move(2, "cell 1/5 is taken".to_owned())),
        ("1/5 1L; 25; 3/5 1L", Move(2, "\"25\" is not a move".to_owned())),
        ("65535", Number(65535)),
        ("81m", PendingTwist),
    ] {
        assert_eq!(text.parse::<Position>(), Err(error), "{text}");
    }
}

#[test]
fn bad_moves_are_refused_with_the_cause() {
    use ParseMoveError as Error;
    for (text, error) in [
        ("5/1 1L", Error::Block('5')),
        ("1/0 1L", Error::Position('0')),
        ("1/1 1X", Error::Twist),
        ("1/11 1L", Error::Twist),
        ("hello", Error::Shape),
    ] {
        assert_eq!(text.parse::<Move>(), Err(error), "{text}");
    }
}
