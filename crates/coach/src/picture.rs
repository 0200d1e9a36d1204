//! A board as SVG, for a notebook or a page of feedback.

use std::fmt::Write;

use pentago_core::game::{Block, Cell, Color, Position};

const CELL: usize = 34;
const BLOCK: usize = 3 * CELL + 8;
/// Between the blocks, and around them.
const GAP: usize = 6;
const SIDE: usize = 2 * BLOCK + 3 * GAP;
const CAPTION: usize = 22;
const BLUE: &str = "#0072c6";

/// It has a background of its own, so that it reads on a dark page too. After a move, a dot marks
/// the `new_stone` and a frame the block that `turned`.
pub fn board(
    position: &Position,
    caption: &str,
    new_stone: Option<Cell>,
    turned: Option<Block>,
) -> String {
    let height = SIDE + CAPTION;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{SIDE}' height='{height}' \
         viewBox='0 0 {SIDE} {height}' role='img' font-family='sans-serif' text-anchor='middle'>\
         <title>{position}</title><rect width='{SIDE}' height='{height}' rx='8' fill='#f4efe6'/>"
    );
    let corner = |half: usize| GAP + half * (BLOCK + GAP);
    for block in Block::ALL {
        let (x, y) = (corner(block.index() % 2), corner(block.index() / 2));
        let frame = if turned == Some(block) { BLUE } else { "none" };
        let _ = write!(
            svg,
            "<rect x='{x}' y='{y}' width='{BLOCK}' height='{BLOCK}' rx='8' fill='#d2a968' \
             stroke='{frame}' stroke-width='4'/>"
        );
    }
    let fives = position.board().mover.fives() | position.board().opponent.fives();
    let centre = |line: usize| corner(line / 3) + BLOCK / 2 + line % 3 * CELL - CELL;
    for cell in Cell::all() {
        let (x, y) = (centre(cell.column()), centre(cell.row()));
        let _ = match position.stone(cell) {
            Some(color) => {
                let fill = if color == Color::White { "#fff" } else { "#1c1e21" };
                let (stroke, width) =
                    if fives.contains(cell) { ("#b3261e", 3) } else { ("#1c1e21", 1) };
                write!(
                    svg,
                    "<circle cx='{x}' cy='{y}' r='14' fill='{fill}' stroke='{stroke}' stroke-width='{width}'/>"
                )
            }
            None => write!(
                svg,
                "<text x='{x}' y='{}' font-size='10' fill='#5c4218'>{cell}</text>",
                y + 4
            ),
        };
        if new_stone == Some(cell) {
            let _ = write!(svg, "<circle cx='{x}' cy='{y}' r='5' fill='{BLUE}'/>");
        }
    }
    let (x, y) = (SIDE / 2, height - 9);
    svg + &format!("<text x='{x}' y='{y}' font-size='13' fill='#1c1e21'>{caption}</text></svg>")
}
