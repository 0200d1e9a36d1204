//! Turns, boards and results as text.

use std::io::{IsTerminal, stdout};

use console::{Alignment, pad_str};

use crate::game::{
    Cell, Color, Ending, Marks, Move, Outcome, Position, cell_key, draw, draw_marked,
};

/// The width of a marked board with the gap after it.
const PANEL_WIDTH: usize = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// For files and pipes: one board under another, and no escape codes.
    Plain,
    /// Boards side by side with marks and the cell numbers, so that a turn fits 80×24.
    Terminal { use_color: bool },
}

impl Look {
    pub fn of_stdout() -> Look {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let declines_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if stdout().is_terminal() && !is_dumb {
            Look::Terminal { use_color: !declines_color }
        } else {
            Look::Plain
        }
    }

    pub fn is_terminal(self) -> bool {
        self != Look::Plain
    }

    /// Boards, each with its caption and marks.
    fn boards(self, boards: &[(String, Position, Marks)]) -> String {
        let Look::Terminal { use_color } = self else {
            return boards
                .iter()
                .map(|(caption, position, _)| format!("{caption}\n{}\n", draw(position)))
                .collect();
        };
        let panel = |(caption, position, marks): &(String, Position, Marks)| {
            [vec![caption.clone()], draw_marked(position, *marks, use_color)].concat()
        };
        let mut panels: Vec<Vec<String>> = boards.iter().map(panel).collect();
        panels.push([vec!["Positions:".to_owned()], cell_key(use_color)].concat());
        let line = |row: usize| {
            let line: String = panels
                .iter()
                .map(|panel| pad_str(&panel[row], PANEL_WIDTH, Alignment::Left, None))
                .collect();
            line.trim_end().to_owned() + "\n"
        };
        (0..panels[0].len()).map(line).collect()
    }

    pub fn board(self, position: &Position, last: Option<Move>) -> String {
        self.boards(&[(
            "The board:".to_owned(),
            *position,
            last.map(marks_after).unwrap_or_default(),
        )])
    }

    pub fn placement(self, before: &Position, cell: Cell) -> String {
        self.boards(&[placed(before, cell)])
    }

    /// The board after the placement, unless that `was_shown`, and after the twist.
    pub fn turn(self, before: &Position, mv: Move, was_shown: bool) -> String {
        let placement = (!was_shown || self.is_terminal()).then(|| placed(before, mv.cell));
        let twist = mv
            .twist
            .map(|twist| (format!("After the twist {twist}:"), before.after(mv), marks_after(mv)));
        self.boards(&Vec::from_iter(placement.into_iter().chain(twist)))
    }
}

fn placed(before: &Position, cell: Cell) -> (String, Position, Marks) {
    let placement = Move::placement(cell);
    (format!("After the placement {cell}:"), before.after(placement), marks_after(placement))
}

fn marks_after(mv: Move) -> Marks {
    Marks {
        last_stone: Some(mv.twist.map_or(mv.cell, |twist| twist.carry(mv.cell))),
        twist: mv.twist,
    }
}

/// `Human (w)`, by colour.
#[derive(Clone, Debug)]
pub(super) struct Names(pub [String; 2]);

impl Names {
    pub fn of(&self, color: Color) -> String {
        format!("{} ({color})", self.0[color.index()])
    }

    /// Who won and why, if the game is over. `last` is the move that led to the position.
    pub fn result(&self, position: &Position, last: Option<Move>) -> Option<String> {
        let ending = last.and_then(|last| position.ending(last));
        Some(match (position.outcome()?, ending) {
            (Outcome::Win(winner), Some(Ending::Placement)) => {
                format!("{} wins with five in a row by the placement.", self.of(winner))
            }
            (Outcome::Win(winner), Some(Ending::LosingTwist)) => {
                format!(
                    "{} wins: the twist by {} gave it five in a row.",
                    self.of(winner),
                    self.of(!winner)
                )
            }
            (Outcome::Win(winner), Some(_)) => {
                format!("{} wins with five in a row after the twist.", self.of(winner))
            }
            (Outcome::Win(winner), None) => format!("{} wins with five in a row.", self.of(winner)),
            (Outcome::Tie, _) if position.stones(Color::White).has_five() => {
                "a tie: both sides have five in a row.".to_owned()
            }
            (Outcome::Tie, _) => {
                "a tie: the board is full and nobody has five in a row.".to_owned()
            }
        })
    }
}
