//! A heuristic of your own in Rust, matched against `lines`:
//! `cargo run --profile bench --example heuristic`; `--release` would not optimise this file.

use pentago::{Cell, EngineSpec, Error, Heuristic, Position, play_match};

/// Values a stone by how many of its neighbours in its own block are friends, as no twist can
/// part those.
struct Neighbours;

impl Heuristic for Neighbours {
    fn evaluate(&self, position: &Position) -> i32 {
        let mut total = 0;
        for cell in Cell::all() {
            let Some(color) = position.stone(cell) else { continue };
            let beside =
                [Cell::at(cell.row() + 1, cell.column()), Cell::at(cell.row(), cell.column() + 1)];
            let is_friend = |other: &Cell| {
                other.block() == cell.block() && position.stone(*other) == Some(color)
            };
            let friends = beside.into_iter().flatten().filter(is_friend).count() as i32;
            total += if color == position.side_to_move() { friends } else { -friends };
        }
        total
    }

    fn is_symmetric(&self) -> bool {
        true
    }
}

fn main() -> Result<(), Error> {
    let lines: EngineSpec = "pvs:depth=2,name=lines".parse()?;
    let mine = lines.clone().with_heuristic("neighbours", Neighbours)?;
    let result = play_match(&mine, &lines, 200, 1)?;
    println!(
        "{} wins, {} ties, {} losses. {}",
        result.wins, result.ties, result.losses, result.verdict
    );
    Ok(())
}
