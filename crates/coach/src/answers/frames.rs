//! Positions and moves as the page draws them, and as it names them when it sends them back.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result};
use pentago_core::game::lines::{LINE_CELLS, LINES};
use pentago_core::game::{Cell, Color, Game, Move, Position};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Value as Json, json};

/// A value that travels as a string in our notation.
#[derive(Clone, Copy, PartialEq)]
pub struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        String::deserialize(source)?.parse().map(Parsed).map_err(de::Error::custom)
    }
}

impl<T: Display> Serialize for Parsed<T> {
    fn serialize<S: Serializer>(&self, target: S) -> Result<S::Ok, S::Error> {
        target.collect_str(&self.0)
    }
}

/// A start and moves from it, which have yet to be checked.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveList {
    start: Parsed<Position>,
    moves: Vec<Parsed<Move>>,
}

impl MoveList {
    pub fn of(game: &Game) -> MoveList {
        MoveList {
            start: Parsed(game.start()),
            moves: game.moves().iter().copied().map(Parsed).collect(),
        }
    }

    pub fn replay(&self) -> Result<Game> {
        let mut game = Game::new(self.start.0);
        for (number, &Parsed(mv)) in (1..).zip(&self.moves) {
            game.play(mv).with_context(|| format!("move {number}, {mv}"))?;
        }
        Ok(game)
    }
}

/// All that the page needs to show a position and to take a move in it. `last` led here.
pub(super) fn frame(position: &Position, last: Option<Move>) -> Json {
    let is_five = |line| Color::BOTH.iter().any(|&side| position.stones(side).contains_all(line));
    let fives = LINES.into_iter().zip(LINE_CELLS).filter(|&(line, _)| is_five(line));
    let placements = position.legal_moves().into_iter().filter(|mv| mv.twist.is_none());
    json!({
        "position": position.to_string(),
        "side": position.side_to_move().to_string(),
        "stones": Json::from_iter(Cell::all().filter_map(|cell| {
            Some((cell.to_string(), position.stone(cell)?.to_string()))
        })),
        "move": last.map(|mv| mv.to_string()),
        "lastStone": last.map(|mv| mv.landing().to_string()),
        "fives": Json::from_iter(fives.map(|(_, cells)| cells.map(|cell| cell.to_string()))),
        "winningCells": Json::from_iter(placements.map(|mv| mv.to_string())),
        "outcome": position.outcome().map(|outcome| outcome.to_string()),
    })
}

/// The frame after each of the moves.
pub(super) fn after_each(start: &Position, moves: &[Move]) -> Vec<Json> {
    let play = |position: &mut Position, mv: Move| {
        *position = position.after(mv);
        Some(frame(position, Some(mv)))
    };
    start.legal_line(moves.iter().copied()).into_iter().scan(*start, play).collect()
}

/// The frame of the start, and then of each move.
pub(super) fn of_game(game: &Game) -> Vec<Json> {
    [vec![frame(&game.start(), None)], after_each(&game.start(), game.moves())].concat()
}
