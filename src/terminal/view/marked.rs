//! The board for a terminal, with colour and marks.

use console::Style;
use pentago_core::game::{Block, Cell, Color, Position, Stones, Twist, draw_with};

/// The lines of a marked board, and of the key beside it.
pub(super) const HEIGHT: usize = 9;

/// What to point out on a drawing. Each mark is a character as well as a colour.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    /// In round brackets.
    pub last_stone: Option<Cell>,
    /// Its block is framed with `=`.
    pub twist: Option<Twist>,
}

/// The board for a terminal, with five in a row in capitals.
pub(super) fn draw_marked(position: &Position, marks: Marks, use_color: bool) -> Vec<String> {
    let fives: Stones =
        position.stones(Color::White).fives() | position.stones(Color::Black).fives();
    let paint =
        |text: String, style: Style| style.force_styling(use_color).apply_to(text).to_string();
    let stone = |cell: Cell| {
        let Some(color) = position.stone(cell) else {
            return paint(" . ".into(), Style::new().dim());
        };
        let mut style = [Style::new().yellow(), Style::new().cyan()][color.index()].clone().bold();
        let mut token = color.token();
        if fives.contains(cell) {
            (style, token) = (style.reverse(), token.to_ascii_uppercase());
        }
        let is_last = marks.last_stone == Some(cell);
        paint(if is_last { format!("({token})") } else { format!(" {token} ") }, style)
    };
    // The outer borders hold the blocks' numbers, which saves two lines of the screen.
    let border = |touching: &[Block]| {
        let edge = |side: usize| {
            let label = match touching {
                [_, _] => format!(" {} ", touching[side]),
                _ => String::new(),
            };
            let is_twisted = marks
                .twist
                .map(Twist::block)
                .is_some_and(|block| touching.contains(&block) && block.index() % 2 == side);
            match is_twisted {
                true => paint(format!("{label:=^9}"), Style::new().magenta()),
                false => format!("{label:-^9}"),
            }
        };
        format!("+{}+{}+", edge(0), edge(1))
    };
    let row = |row: usize| {
        let half = |from: usize| -> String {
            (from..from + 3).map(|column| stone(Cell::on_grid(row, column))).collect()
        };
        format!("|{}|{}|", half(0), half(3))
    };
    let mut lines = vec![border(&Block::ALL[..2])];
    lines.extend((0..3).map(row).chain([border(&Block::ALL)]).chain((3..6).map(row)));
    lines.push(border(&Block::ALL[2..]));
    lines
}

/// The position numbers in their places.
pub(super) fn cell_key(use_color: bool) -> Vec<String> {
    let dim = Style::new().dim().force_styling(use_color);
    draw_with(|cell| (cell.offset() + 1).to_string())
        .into_iter()
        .filter(|line| !line.contains("Block"))
        .map(|line| dim.apply_to(line).to_string())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marked_board_can_be_pasted_back() {
        let position = "....../...b../....../....../w...../...... w".parse().unwrap();
        let marks = Marks { last_stone: Cell::at(1, 3), twist: Some(Twist::ALL[2]) };
        let pasted = draw_marked(&position, marks, false).join("\r\n") + "\nw";
        assert_eq!(pasted.parse(), Ok(position));
    }
}
