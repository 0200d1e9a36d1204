//! Games from any text that can hold them.

mod game_record;
mod game_row;
mod line;
mod log;
pub(crate) mod match_log;
mod names;
pub mod saved_game;
pub mod transcript;

use anyhow::{Context, Result, anyhow, ensure};
use pentago_core::game::Color;
use pentago_core::text::Lines;

pub use game_record::{Record, Role};
pub use game_row::{Effort, GameEnd, GameRow};
pub use match_log::game_of_match;
pub use names::Names;

use line::{Line, LineError};

const MAX_LINES: usize = 1_000_000;

impl Record {
    /// Each game in a text, or what is wrong with it. There is at least one.
    /// `first` moves first, where the text leaves that open.
    pub fn parse_all(source: Lines, first: Option<Color>) -> Result<Vec<Result<Record>>> {
        let name = source.name().to_owned();
        let lines = read_lines(&name, source)?;
        let in_file = |LineError { line, reason }| anyhow!("{name}, line {line}: {reason}");
        let games = if let Some(games) = transcript::read(&lines) {
            games
        } else if let Some(game) = saved_game::read(&lines) {
            vec![game]
        } else {
            log::read(&lines, first).map_err(in_file)?
        };
        ensure!(
            !games.is_empty(),
            "{name} holds no game: expected a saved game, a transcript, a log or a list of moves"
        );
        Ok(games.into_iter().map(|game| game.map_err(in_file)).collect())
    }

    /// The last game in a text, with a note if there are others.
    pub fn parse_last(source: Lines, first: Option<Color>) -> Result<Record> {
        let mut games = Record::parse_all(source, first)?;
        let mut record = games.pop().context("there is no game")??;
        if !games.is_empty() {
            record.notes.push(format!("this is the last of {} games", games.len() + 1));
        }
        Ok(record)
    }

    /// One game in a text, counted from 1.
    pub fn parse_one(source: Lines, first: Option<Color>, number: u64) -> Result<Record> {
        let name = source.name().to_owned();
        let games = Record::parse_all(source, first)?;
        let count = games.len();
        let game = (1..).zip(games).find_map(|(found, game)| (found == number).then_some(game));
        game.with_context(|| format!("{name} has no game {number}: it holds {count}"))?
    }
}

fn read_lines(file: &str, mut source: Lines) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    while let Some(text) = source.next().transpose()? {
        // Spreadsheets pad a line with empty cells.
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
        if !text.is_empty() {
            lines.push(Line { number: source.number(), text: text.to_owned() });
        }
        ensure!(lines.len() <= MAX_LINES, "{file} is longer than the limit of {MAX_LINES} lines");
    }
    Ok(lines)
}
