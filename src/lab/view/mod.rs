//! Turns and boards as text.

mod marked;

use std::io::{IsTerminal, stdout};

use console::{Alignment, pad_str};

use crate::game::{Cell, Move, Position, draw};
use marked::{Marks, cell_key, draw_marked};

/// The width of a marked board with the gap after it.
const PANEL_WIDTH: usize = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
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
