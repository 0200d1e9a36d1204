//! Every exported item, with its signature and traits. Most of this is checked by the compiler.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Neg, Not};
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use pentago::{
    Analysis, Block, Cell, Color, Counters, Direction, Engine, EngineSpec, Error, Heuristic,
    IllegalMove, MatchResult, Move, Outcome, ParseColorError, ParseMoveError, ParsePositionError,
    Position, Twist, Value, Verdict, play_match, run_command_line,
};

macro_rules! implements {
    ($($item:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+ + Send + Unpin + 'static>() {}
            $(check::<$item>();)+
        };
    };
}

trait Data: Clone + Debug + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe {}
impl<T: Clone + Debug + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe> Data for T {}

implements!(Block, Cell, Twist, Move, Verdict: Data + Copy + Ord + Hash + Display);
implements!(Color, Outcome, Position, Value: Data + Copy + Eq + Hash + Display);
implements!(Direction: Data + Copy + Eq + Hash);
implements!(IllegalMove: Copy);
implements!(IllegalMove, ParseColorError, ParseMoveError, ParsePositionError: Data + Eq + std::error::Error);
implements!(Error: std::error::Error + Sync);
implements!(Color: Not<Output = Color> + FromStr<Err = ParseColorError>);
implements!(Move, Twist: FromStr<Err = ParseMoveError>);
implements!(Position: FromStr<Err = ParsePositionError>);
implements!(Verdict: Neg<Output = Verdict>);
implements!(EngineSpec: Clone + Debug + Display + Sync + FromStr<Err = Error>);
implements!(Engine: Sized);
implements!(Analysis: Data);
implements!(Counters: Data + Default + Eq);
implements!(MatchResult: Data + PartialEq);

const _: [Block; 4] = Block::ALL;
const _: fn(u8) -> Option<Block> = Block::new;
const _: fn(Block, u8) -> Option<Cell> = Cell::new;
const _: fn(usize, usize) -> Option<Cell> = Cell::at;
const _: [Twist; 8] = Twist::ALL;
const _: fn(Color) -> Position = Position::start;
const _: fn(&Position) -> Color = Position::side_to_move;
const _: fn(&Position, Cell) -> Option<Color> = Position::stone;
const _: fn(&Position) -> u8 = Position::stone_count;
const _: fn(&Position) -> Option<Outcome> = Position::outcome;
const _: fn(&Position) -> Vec<Move> = Position::legal_moves;
const _: fn(&Position, Move) -> Result<Position, IllegalMove> = Position::play;
const _: fn(Value) -> Option<Verdict> = Value::verdict;
const _: fn(&EngineSpec) -> &str = EngineSpec::name;
const _: fn(EngineSpec, &str, Stones) -> Result<EngineSpec, Error> = EngineSpec::with_heuristic;
const _: fn(&EngineSpec) -> Result<Engine, Error> = Engine::new;
const _: fn(&mut Engine, u64) = Engine::new_game;
const _: fn(&mut Engine, &Position) -> Result<Analysis, Error> = Engine::search;
const _: fn(&EngineSpec, &EngineSpec, u64, u64) -> Result<MatchResult, Error> = play_match;
const _: fn() -> ExitCode = run_command_line;

const _: fn(Counters) -> [u64; 4] =
    |counts| [counts.nodes_visited, counts.nodes_expanded, counts.leaves, counts.ordering_evals];
const _: fn(Counters) -> [u64; 2] = |counts| [counts.cutoffs, counts.first_move_cutoffs];
const _: fn(Counters) -> [u64; 3] =
    |counts| [counts.table_probes, counts.table_hits, counts.table_cutoffs];

const fn place_of(cell: Cell) -> (Block, usize, usize) {
    (cell.block(), cell.row(), cell.column())
}

const UNDONE: (Block, Direction) = {
    let twist: Twist = Twist::new(Block::ALL[2], Direction::Left).inverse();
    (twist.block(), twist.direction())
};

/// It implements only what the release required.
struct Stones;

impl Heuristic for Stones {
    fn evaluate(&self, position: &Position) -> i32 {
        position.stone_count().into()
    }
}

#[test]
fn the_game_keeps_its_types() {
    let cell: Cell = Cell::all().nth(30).unwrap();
    assert_eq!(place_of(cell), (Block::ALL[2], 5, 1));
    assert_eq!(UNDONE, (Block::ALL[2], Direction::Right));
    let Move { cell, twist } = Move { cell, twist: Some(Twist::ALL[1]) };
    assert_eq!(format!("{cell} {}", twist.unwrap()), "3/8 1R");
    // These enums are exhaustive, so a new variant would break a user's match.
    let points = |outcome| match outcome {
        Outcome::Win(Color::White) => 2,
        Outcome::Tie => 1,
        Outcome::Win(Color::Black) => 0,
    };
    let sign = |direction| match direction {
        Direction::Left => -1,
        Direction::Right => 1,
    };
    let rank = |verdict| match verdict {
        Verdict::Loss => 0,
        Verdict::Tie => 1,
        Verdict::Win => 2,
    };
    assert_eq!((points(Outcome::Tie), sign(UNDONE.1), rank(-Verdict::Loss)), (1, 1, 2));
    let values = [
        Value::Estimate(-3_i32),
        Value::WinIn(3_u8),
        Value::LossIn(2_u8),
        Value::Proved(Verdict::Tie),
    ];
    assert_eq!(values.map(|value| value.to_string()), ["-3", "win in 3", "loss in 2", "tie"]);
}

#[test]
fn errors_keep_their_variants() {
    let moves = ["x", "1/1 1X", "5/1 1L", "1/0 1L"].map(|text| text.parse::<Move>().unwrap_err());
    let expected = [
        ParseMoveError::Shape,
        ParseMoveError::Twist,
        ParseMoveError::Block('5'),
        ParseMoveError::Position('0'),
    ];
    assert_eq!(moves, expected);
    let empty_rows = "/......".repeat(5);
    for (text, error) in [
        (format!("x.....{empty_rows} w"), ParsePositionError::Character('x')),
        ("...... w".to_owned(), ParsePositionError::CellCount(6)),
        (format!(".......{empty_rows} w"), ParsePositionError::RowLength(1, 7)),
        (format!("ww....{empty_rows} b"), ParsePositionError::StoneCounts(2, 0)),
        (format!("w.....{empty_rows} w"), ParsePositionError::WrongSide(Color::White)),
        (format!("......{empty_rows}"), ParsePositionError::MissingSide),
    ] {
        assert_eq!(text.parse::<Position>(), Err(error));
    }
    let position: Position = "wwww../bbbb../....../....../....../...... w".parse().unwrap();
    let play = |position: Position, text: &str| position.play(text.parse().unwrap());
    assert_eq!(play(position, "1/1 1L"), Err(IllegalMove::Occupied(Cell::at(0, 0).unwrap())));
    assert_eq!(play(position, "4/9"), Err(IllegalMove::MissingTwist(Cell::at(5, 5).unwrap())));
    assert_eq!(play(play(position, "2/2").unwrap(), "4/9 1L"), Err(IllegalMove::GameOver));
}

#[test]
fn results_keep_their_fields() {
    let heuristic: &dyn Heuristic = &Stones;
    assert!(!heuristic.is_symmetric());
    let spec = "minimax:depth=1".parse::<EngineSpec>().unwrap().with_heuristic("stones", Stones);
    let spec = spec.unwrap();
    let Analysis { best_move, value, depth, counters, time, .. } =
        Engine::new(&spec).unwrap().search(&Position::start(Color::Black)).unwrap();
    let _: Duration = time;
    assert_eq!((best_move, value, depth), ("1/1 1L".parse().unwrap(), Value::Estimate(-1), 1_u8));
    assert_eq!(counters.nodes_by_depth, vec![1_u64, 288]);

    let MatchResult { wins, ties, losses, verdict, .. } =
        play_match(&"alphabeta:depth=2".parse().unwrap(), &spec, 40, 1).unwrap();
    assert_eq!((wins, ties, losses), (39_u64, 1_u64, 0_u64));
    let _: &String = &verdict;
    assert!(verdict.contains("alphabeta:depth=2") && verdict.contains("stones"), "{verdict}");
}
