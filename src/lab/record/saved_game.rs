//! The course's format for a saved game: two names, their colours, who is next, six rows, the moves.

use anyhow::{Context, Result, bail, ensure};

use super::game_record::{Record, Role};
use super::line::Line;
use super::move_list;
use super::names::Names;
use crate::game::{Board, Cell, Color, Game, Position};
use crate::support::input::printable;

pub(crate) fn write(game: &Game, names: &Names) -> String {
    let (first, position) = (game.start().side_to_move(), game.position());
    let mut lines = vec![names.0[first.index()].clone(), names.0[(!first).index()].clone()];
    lines.extend([first, !first].map(|color| color.to_string().to_uppercase()));
    lines.push(if position.side_to_move() == first { "1" } else { "2" }.to_owned());
    lines.extend(position.rows().split('/').map(str::to_owned));
    // The format has no start position, so moves from any other would be misread.
    if game.start().board() == Board::default() {
        lines.extend(game.moves().iter().map(ToString::to_string));
    }
    lines.join("\n") + "\n"
}

/// `None` if the lines are not in this format at all.
pub(super) fn read(lines: &[Line]) -> Option<Result<Record>> {
    let color = |index: usize| lines.get(index)?.text.parse::<Color>().ok();
    // A player may be called W or B, so the colours are the last two of their kind in a row.
    let start = (0..lines.len().min(20)).find(|&index| {
        color(index).is_some() && color(index + 1).is_some() && color(index + 2).is_none()
    })?;
    let (header, rest) = lines.split_at(start + 2);
    Some(read_body(header, [color(start)?, color(start + 1)?], rest))
}

fn read_body(header: &[Line], colors: [Color; 2], rest: &[Line]) -> Result<Record> {
    let colors_place = &header[header.len() - 1].place;
    ensure!(colors[0] != colors[1], "{colors_place}: both players are {}", colors[0].name());
    let Some(([next_line, rows @ ..], moves)) = rest.split_first_chunk::<7>() else {
        bail!("{colors_place}: the colours must be followed by who is next, 1 or 2, and six rows")
    };
    let next = match next_line.text.as_str() {
        "1" => colors[0],
        "2" => colors[1],
        other => bail!("{}: who is next must be 1 or 2, not {other:?}", next_line.place),
    };
    let grid = read_grid(rows)?;
    let game = if moves.is_empty() {
        let text = grid.iter().map(|stone| stone.map_or('.', Color::token)).collect::<String>();
        let finished = text.parse().ok().filter(|position: &Position| position.outcome().is_some());
        Game::new(
            finished
                .map_or_else(|| format!("{text} {next}").parse(), Ok)
                .with_context(|| rows[0].place.clone())?,
        )
    } else {
        let game = replay(moves, &grid, colors[0], rows)?;
        let (position, count) = (game.position(), game.moves().len());
        let agrees = position.side_to_move() == next || position.outcome().is_some();
        ensure!(
            agrees,
            "{}: this says that {} is next, but after move {count} it is {}",
            next_line.place,
            next.name(),
            (!next).name()
        );
        game
    };
    let mut record = Record::anonymous(game);
    if let [.., first, second, _, _] = header {
        let names = [first, second].map(|line| printable(&line.text));
        let is_engine =
            names.clone().map(|name| ["ai", "computer"].contains(&name.to_lowercase().as_str()));
        for (player, name) in names.into_iter().enumerate() {
            record.names.0[colors[player].index()] = name;
            if is_engine[0] != is_engine[1] {
                record.roles[colors[player].index()] =
                    if is_engine[player] { Role::Engine(None) } else { Role::Person };
            }
        }
    }
    Ok(record)
}

/// The stones by rows from the top.
fn read_grid(rows: &[Line]) -> Result<Vec<Option<Color>>> {
    let mut grid = Vec::new();
    for line in rows {
        let cells = crate::game::parse_row(&line.text)
            .map_err(crate::game::ParsePositionError::Character)
            .with_context(|| line.place.clone())?;
        ensure!(
            cells.len() == 6,
            "{}: a row of the board has 6 cells, not {}",
            line.place,
            cells.len()
        );
        grid.extend(cells.iter().map(|mark| mark.to_string().parse::<Color>().ok()));
    }
    Ok(grid)
}

/// Plays the moves and holds them against the board. Some programs let the second player begin.
fn replay(moves: &[Line], grid: &[Option<Color>], first: Color, rows: &[Line]) -> Result<Game> {
    let differences = |position: Position| -> Vec<Cell> {
        Cell::all()
            .filter(|&cell| position.stone(cell) != grid[cell.row() * 6 + cell.column()])
            .collect()
    };
    let from = |first: Color| move_list::read(moves, Game::new(Position::start(first)), false);
    let (game, swapped) = (from(first)?, from(!first)?);
    let game = if differences(swapped.position()).len() < differences(game.position()).len() {
        swapped
    } else {
        game
    };
    let Some(&cell) = differences(game.position()).first() else { return Ok(game) };
    if let Some(count) = game.turns().position(|(position, _)| differences(position).is_empty()) {
        bail!(
            "{}: the board is as it was after move {count}, but {} moves are listed",
            rows[0].place,
            game.moves().len()
        );
    }
    let describe = |stone: Option<Color>| stone.map_or("empty", Color::name);
    let (stated, played) =
        (describe(grid[cell.row() * 6 + cell.column()]), describe(game.position().stone(cell)));
    bail!(
        "{}: the board and the moves disagree at cell {cell}: the board has it {stated}, and the moves leave it {played}",
        rows[cell.row()].place
    )
}
