//! The board as lines of text.

use super::{Cell, Color, Position};

const TOP_LABELS: &str = " Block 1 Block 2";
const BOTTOM_LABELS: &str = " Block 3 Block 4";

/// The labelled board in plain text.
pub fn draw(position: &Position) -> String {
    draw_with(|cell| position.stone(cell).map_or('.', Color::token).to_string()).join("\n")
}

/// The labelled frame, with a symbol for each cell.
pub fn draw_with(symbol: impl Fn(Cell) -> String) -> Vec<String> {
    let border = || "+-------+-------+".to_owned();
    let row = |row: usize| {
        let half = |from: usize| [0, 1, 2].map(|i| symbol(Cell::on_grid(row, from + i))).join(" ");
        format!("| {} | {} |", half(0), half(3))
    };
    let mut lines = vec![TOP_LABELS.to_owned(), border()];
    lines.extend((0..3).map(row).chain([border()]).chain((3..6).map(row)));
    lines.extend([border(), BOTTOM_LABELS.to_owned()]);
    lines
}
