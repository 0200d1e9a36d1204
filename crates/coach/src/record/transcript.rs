//! The lines of a transcript that say what happened, written and read back.
//!
//! Each begins with fixed words. No other line does: names and typed text never start a line.

use anyhow::{Context, anyhow, ensure};
use pentago_core::engine::EngineSpec;
use pentago_core::game::{Color, Game, Move, Position};
use pentago_core::text::printable;

use super::game_record::{Record, Role};
use super::line::{self, Line, Result};
use super::names::Names;

const FORMAT: &str = "Pentago transcript, format ";

pub fn header(
    names: &Names,
    engines: &[Option<EngineSpec>; 2],
    seed: u64,
    start: &Position,
) -> String {
    let mut text = format!("{FORMAT}1\n");
    for (number, color) in [(1, start.side_to_move()), (2, !start.side_to_move())] {
        text += &format!("Player {number}: {}\n", names.of(color));
        text.extend(
            engines[color.index()].iter().map(|engine| format!("Engine ({color}): {engine}\n")),
        );
    }
    text + &format!("Seed: {seed}\nStart: {start}\n")
}

pub fn move_line(number: usize, player: &str, mv: Move) -> String {
    format!("Move {number}: {player} plays {mv}")
}

pub fn undo_line(moves_left: usize) -> String {
    format!("Undo: back to move {}", moves_left + 1)
}

pub fn resignation_line(color: Color) -> String {
    format!("Resignation: {}", color.name())
}

/// Each transcript in the lines, or `None` if there is none.
pub(super) fn read(lines: &[Line]) -> Option<Vec<Result<Record>>> {
    let is_first = |line: &Line| line.text.to_lowercase().starts_with(&FORMAT.to_lowercase());
    let transcripts = lines[lines.iter().position(is_first)?..].chunk_by(|_, next| !is_first(next));
    Some(transcripts.map(|lines| read_game(&lines[0], &lines[1..])).collect())
}

/// Whether a kill or a full disk could have left this of a line that is written whole.
fn is_cut_short(line: &Line) -> bool {
    let text = line.text.to_lowercase();
    let ends_in_a_twist = matches!(text.as_bytes(), [.., b'0'..=b'9', b'l' | b'r']);
    !(text.starts_with("move") && ends_in_a_twist)
}

fn read_game(first: &Line, lines: &[Line]) -> Result<Record> {
    let version = first.text.rsplit(' ').next().unwrap_or_default();
    first.ensure(
        version == "1",
        format!("this transcript has format {version}, but this pentago reads format 1"),
    )?;
    let mut record = Record {
        roles: [Role::Person, Role::Person],
        ..Record::anonymous(Game::new(Position::start(Color::White)))
    };
    let mut has_start = false;
    for (index, line) in lines.iter().enumerate() {
        let Some((label, text)) = line.text.split_once(':') else { continue };
        let label = label.to_lowercase();
        let label = Vec::from_iter(label.split_whitespace());
        match read_line(&label, text.trim(), &mut record) {
            Ok(()) => has_start |= label == ["start"],
            Err(_) if index + 1 == lines.len() && is_cut_short(line) => {
                record.notes.push(format!("line {}: cut short, so left out", line.number))
            }
            Err(error) => return Err(line.error(format!("{error:#}"))),
        }
    }
    first.ensure(has_start, "this transcript ends before its game starts")?;
    Ok(record)
}

/// `label` is the words before the line's first colon, and `text` is what follows it.
fn read_line(label: &[&str], text: &str, record: &mut Record) -> anyhow::Result<()> {
    let color = |text: &str| text.trim_matches(['(', ')']).parse::<Color>();
    match *label {
        ["start"] => record.game = Game::new(text.parse()?),
        ["move", number] if number.parse::<usize>().is_ok() => {
            let due = record.game.moves().len() + 1;
            ensure!(number == due.to_string(), "move {number} stands where move {due} is due");
            let text = text.to_lowercase().rsplit("plays").next().unwrap_or("").to_uppercase();
            line::play(&mut record.game, text.trim(), text.parse()).map_err(|it| anyhow!(it))?;
        }
        ["player", "1" | "2"] => {
            let (name, token) =
                text.rsplit_once('(').context("expected a name and then (w) or (b)")?;
            record.names.0[color(token)?.index()] = printable(name.trim());
        }
        ["engine", token] => {
            record.roles[color(token)?.index()] = Role::Engine(Some(text.to_owned()))
        }
        ["seed"] => record.seed = Some(text.parse()?),
        ["undo"] => {
            let number: usize = text.rsplit(' ').next().unwrap_or_default().parse()?;
            let numbers = 1..=record.game.moves().len() + 1;
            ensure!(numbers.contains(&number), "there is no such move to go back to");
            record.game.truncate(number - 1);
            record.concession = None;
        }
        ["resignation"] => record.concession = Some((color(text)?, "resigns".to_owned())),
        _ => {}
    }
    Ok(())
}
