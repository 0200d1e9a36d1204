//! The course's format for a saved game: two names, their colours, who is next, six rows, the moves.
//!
//! What that format has no place for follows in comments, such as `# Resignation: black`.

use pentago_core::engine::EngineSpec;
use pentago_core::game::{Board, Color, Diagram, Game, Position, Section, parse_row, sections};
use pentago_core::memory::MIB;
use pentago_core::text::printable;

use super::game_record::{Record, Role};
use super::line::{self, Line, Result};
use super::log;
use super::names::Names;

const START: &str = "# Start:";
const MOVES: &str = "# Moves:";
/// By colour.
const ENGINE: [&str; 2] = ["# Engine (w):", "# Engine (b):"];
const RESIGNATION: &str = "# Resignation:";
const LABELS: [&str; 5] = [START, MOVES, ENGINE[0], ENGINE[1], RESIGNATION];

pub fn write(
    game: &Game,
    names: &Names,
    engines: &[Option<EngineSpec>; 2],
    resigned: Option<Color>,
) -> String {
    let (first, position) = (game.start().side_to_move(), game.position());
    let mut lines = vec![names.0[first.index()].clone(), names.0[(!first).index()].clone()];
    lines.extend([first, !first].map(|color| color.to_string().to_uppercase()));
    lines.push(if position.side_to_move() == first { "1" } else { "2" }.to_owned());
    lines.extend(position.rows().split('/').map(str::to_owned));
    let moves = Vec::from_iter(game.moves().iter().map(ToString::to_string));
    if game.start().board() == Board::default() {
        lines.extend(moves);
    } else if !moves.is_empty() {
        // Other programs would play moves in the usual place from the empty board.
        lines.push(format!("{START} {}", game.start()));
        lines.push(format!("{MOVES} {}", moves.join("; ")));
    }
    for (label, engine) in ENGINE.into_iter().zip(engines) {
        lines.extend(engine.iter().map(|engine| printable(&format!("{label} {engine}"))));
    }
    lines.extend(resigned.map(|color| format!("{RESIGNATION} {}", color.name())));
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
    let is_comment = |line: &Line| LABELS.iter().any(|label| line.text.starts_with(label));
    let (rest, comments) = rest.split_at(rest.iter().position(is_comment).unwrap_or(rest.len()));
    let boards = sections(rest.iter().map(|line| line.text.as_str())).into_iter();
    let mut boards = boards.filter_map(|section| match section {
        Section::Board(index, board) => Some((index, board)),
        Section::Text(_) => None,
    });
    let board = boards.next().map(|(index, board)| (&rest[index..], board));
    // A log may begin as a saved game does, but it goes on to draw more boards.
    if boards.any(|(_, board)| board.is_ok()) {
        return None;
    }
    let colors = [color(start)?, color(start + 1)?];
    let Some((rows, board)) = board else {
        let reason = "the colours must be followed by who is next, 1 or 2, and six rows";
        return Some(Err(header[start + 1].error(reason)));
    };
    let board = board.map_err(|reason| rows[0].error(reason));
    let record = board.and_then(|board| read_body(header, colors, &rest[0], board, rows));
    Some(record.and_then(|record| read_comments(comments, record)))
}

/// Adds what the comments at the end say.
fn read_comments(lines: &[Line], mut record: Record) -> Result<Record> {
    if let Some(line) = lines.iter().find(|line| !line.text.starts_with('#')) {
        return Err(line.error("only comments may follow the comments that end a saved game"));
    }
    let find = |label: &str| {
        lines.iter().find_map(|line| Some((line, line.text.strip_prefix(label)?.trim())))
    };
    if let Some(((start_line, start), (line, moves))) = find(START).zip(find(MOVES)) {
        let mut game = Game::new(start.parse().map_err(|error| start_line.error(error))?);
        for text in moves.split(';').map(str::trim) {
            line::play(&mut game, text, text.parse()).map_err(|reason| line.error(reason))?;
        }
        let is_same = game.position().board() == record.game.position().board();
        line.ensure(is_same, "these moves do not lead to the board above")?;
        record.game = game;
    }
    let engines = ENGINE.map(|label| find(label).map(|(_, spec)| spec.to_owned()));
    if engines.iter().any(Option::is_some) {
        record.roles =
            engines.map(|spec| spec.map_or(Role::Person, |spec| Role::Engine(Some(spec))));
    }
    if let Some((line, color)) = find(RESIGNATION) {
        line.ensure(record.outcome().is_none(), "the game was already over")?;
        let loser = color.parse().map_err(|error| line.error(error))?;
        record.concession = Some((loser, "resigns".into()));
    }
    Ok(record)
}

/// `body` is the lines from the board's first row on.
fn read_body(
    header: &[Line],
    colors: [Color; 2],
    next_line: &Line,
    board: Diagram,
    body: &[Line],
) -> Result<Record> {
    let same_color = format!("both players are {}", colors[0].name());
    header[header.len() - 1].ensure(colors[0] != colors[1], same_color)?;
    let next = match next_line.text.as_str() {
        "1" => colors[0],
        "2" => colors[1],
        other => return Err(next_line.error(format!("who is next must be 1 or 2, not {other:?}"))),
    };
    let is_row = |line: &&Line| parse_row(&line.text).is_ok_and(|marks| marks.len() == 6);
    let rows = Vec::from_iter(body.iter().filter(is_row).take(6));
    body[0].ensure(rows.len() == 6, "a saved game's rows hold nothing but their cells")?;
    let moves = &body[body.partition_point(|line| line.number <= rows[5].number)..];
    // The moves are read once for each colour that may have begun.
    let bytes: usize = moves.iter().map(|line| line.text.len()).sum();
    rows[5].ensure(bytes <= MIB, "the moves below this board exceed the limit of 1 MiB")?;
    let mut record = match replay(moves, board, colors[0], &rows)? {
        Some(record) => record,
        None => {
            let finished = Position::from_diagram(board, None)
                .ok()
                .filter(|position| position.outcome().is_some());
            let start = finished.map_or_else(|| Position::from_diagram(board, Some(next)), Ok);
            Record::anonymous(Game::new(start.map_err(|error| rows[0].error(error))?))
        }
    };
    let (position, count) = (record.game.position(), record.game.moves().len());
    let (stated, other) = (next.name(), (!next).name());
    next_line.ensure(
        position.side_to_move() == next || position.outcome().is_some(),
        format!("this says that {stated} is next, but after move {count} it is {other}"),
    )?;
    if let [.., first, second, _, _] = header {
        record.names.0[colors[0].index()] = printable(&first.text);
        record.names.0[colors[1].index()] = printable(&second.text);
    }
    let is_engine = |name: &String| ["ai", "computer"].contains(&name.to_lowercase().as_str());
    match record.names.0.each_ref().map(is_engine) {
        [true, false] => record.roles = [Role::Engine(None), Role::Person],
        [false, true] => record.roles = [Role::Person, Role::Engine(None)],
        _ => {}
    }
    Ok(record)
}

/// Plays the moves, if there are any, and checks them against the board. Some programs let the
/// second player begin.
fn replay(moves: &[Line], board: Diagram, first: Color, rows: &[&Line]) -> Result<Option<Record>> {
    let differences = |position: Position| Diagram::of(&position).differences(board);
    let from = |first: Color| -> Result<Option<Record>> {
        let mut games = log::read(moves, Some(first))?.into_iter();
        let game = games.next().transpose()?;
        match games.next() {
            Some(_) => Err(moves[0].error("the moves are of more than one game")),
            None => Ok(game),
        }
    };
    let wrong_cells = |record: &Record| differences(record.game.position()).count();
    let record = match (from(first), from(!first)) {
        (Ok(Some(record)), Ok(Some(swapped))) if wrong_cells(&swapped) < wrong_cells(&record) => {
            swapped
        }
        (Ok(Some(record)), _) | (Err(_), Ok(Some(record))) => record,
        (nothing, _) => return nothing,
    };
    let game = &record.game;
    let Some(cell) = differences(game.position()).next() else {
        return Ok(Some(Record { boards_checked: 1, ..record }));
    };
    if let Some(count) = game.turns().position(|(position, _)| Diagram::of(&position) == board) {
        let listed = match game.moves().len() {
            1 => "1 move is".to_owned(),
            many => format!("{many} moves are"),
        };
        let reason = format!("the board is as it was after move {count}, but {listed} listed");
        return Err(rows[0].error(reason));
    }
    Err(rows[cell.row()].error(board.disagreement_at(cell, &game.position())))
}
