//! Turns and boards as text.

mod marked;

use std::io::{IsTerminal, stdout};

use console::{Alignment, Style, pad_str};
use pentago_coach::prose::wrap;
use pentago_core::game::{Cell, Color, Move, Position, draw};
use pentago_core::text::printable;

use marked::{Marks, cell_key, draw_marked};

const SCREEN_WIDTH: usize = 80;
/// Between the boards in a row.
const GAP_WIDTH: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardStyle {
    /// For files and pipes: one board under another, and no escape codes.
    Plain,
    /// Boards side by side with marks and the cell numbers, so that two turns fit 80×24.
    Terminal { use_color: bool },
}

impl BoardStyle {
    pub fn of_stdout() -> BoardStyle {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let declines_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if stdout().is_terminal() && !is_dumb {
            // Asking a Windows console also makes it act on colour codes, where it would print them.
            let shows_color = cfg!(unix) || console::Term::stdout().features().colors_supported();
            BoardStyle::Terminal { use_color: shows_color && !declines_color }
        } else {
            BoardStyle::Plain
        }
    }

    pub fn is_terminal(self) -> bool {
        self != BoardStyle::Plain
    }

    /// Boards with their marks on a terminal, and elsewhere with their captions.
    fn boards(self, boards: &[(String, Position, Marks)]) -> String {
        let BoardStyle::Terminal { use_color } = self else {
            return boards
                .iter()
                .map(|(caption, position, _)| format!("{caption}\n{}\n", draw(position)))
                .collect();
        };
        let mut rows = vec![String::new(); marked::HEIGHT];
        for (index, (_, position, marks)) in boards.iter().enumerate() {
            let twist = boards.get(index + 1).and_then(|(.., next)| next.twist);
            for (row, line) in draw_marked(position, *marks, use_color).iter().enumerate() {
                let between = match twist {
                    Some(twist) if row + 1 == marked::HEIGHT / 2 => twist.to_string(),
                    Some(_) if row == marked::HEIGHT / 2 => "-->".to_owned(),
                    _ => String::new(),
                };
                rows[row] +=
                    &format!("{line}{}", pad_str(&between, GAP_WIDTH, Alignment::Center, None));
            }
        }
        rows.into_iter().zip(cell_key(use_color)).map(|(row, key)| row + &key + "\n").collect()
    }

    pub fn board(self, position: &Position, last: Option<Move>) -> String {
        let marks = last.map(marks_after).unwrap_or_default();
        self.boards(&[("The board:".to_owned(), *position, marks)])
    }

    pub fn placement(self, before: &Position, cell: Cell) -> String {
        self.boards(&[placed(before, cell)])
    }

    /// A heading, the board after the placement unless that `was_shown`, and the one after the twist.
    pub fn turn(self, heading: &str, before: &Position, mv: Move, was_shown: bool) -> String {
        let is_bold = self == BoardStyle::Terminal { use_color: true };
        let heading = Style::new().bold().force_styling(is_bold).apply_to(heading);
        let placement = (!was_shown || self.is_terminal()).then(|| placed(before, mv.cell));
        let twist = mv
            .twist
            .map(|twist| (format!("After the twist {twist}:"), before.after(mv), marks_after(mv)));
        format!("{heading}\n{}", self.boards(&Vec::from_iter(placement.into_iter().chain(twist))))
    }

    /// Some moves, of which the first has this number, and the board that they lead to.
    pub fn line(self, title: &str, number: usize, start: &Position, moves: &[Move]) -> String {
        let end = moves.iter().fold(*start, |position, &mv| position.after(mv));
        let board = self.board(&end, moves.last().copied());
        format!("{title}\n{}{board}", move_list(number, start, moves))
    }
}

/// Moves in rows of four, with their colours, and numbered from `number`.
pub(crate) fn move_list(number: usize, start: &Position, moves: &[Move]) -> String {
    let sides = [start.side_to_move(), !start.side_to_move()].into_iter().cycle();
    let entry = |((number, side), mv): ((usize, Color), &Move)| {
        format!("{number:>3}. {side} {:<7}", mv.to_string())
    };
    let entries = Vec::from_iter((number..).zip(sides).zip(moves).map(entry));
    entries.chunks(4).map(|row| row.join("  ").trim_end().to_owned() + "\n").collect()
}

/// Sentences as lines that fit the screen.
pub(crate) fn paragraph(text: &str) -> String {
    wrap(&printable(text), SCREEN_WIDTH).join("\n") + "\n"
}

fn placed(before: &Position, cell: Cell) -> (String, Position, Marks) {
    let placement = Move::placement(cell);
    (format!("After the placement {cell}:"), before.after(placement), marks_after(placement))
}

fn marks_after(mv: Move) -> Marks {
    Marks { last_stone: Some(mv.landing()), twist: mv.twist }
}
