//! Games in the files of other programs: anything from a bare list of moves to a console's whole
//! output, with its prompts, slips and drawn boards.
//!
//! The lines are sorted into [`tokens`], and those are split into [`games`]. Each game is then
//! followed from its [`start`] in every [`reading`] that is possible, until one is left.

mod ending;
mod games;
mod reading;
mod start;
mod tokens;
mod words;

use std::collections::HashSet;

use anyhow::{Result, anyhow};

use super::game_record::Record;
use super::line::Line;
use crate::game::{Color, Diagram};
use ending::{conclude, notation};
use reading::{Context, Reading};
use tokens::{Kind, Token};

/// More than a real log ever has at once. It bounds the work on one that is all repeats.
const MOST_READINGS: usize = 64;

/// Each game in the lines, or what is wrong with it. `first` is the user's word on who began.
pub(super) fn read(lines: &[Line], first: Option<Color>) -> Result<Vec<Result<Record>>> {
    let (tokens, mut records) = (tokens::tokenize(lines)?, Vec::new());
    for mut rest in games::split(&tokens) {
        let has_boards = rest
            .iter()
            .filter(|token| token.is_play())
            .skip(1)
            .any(|token| token.as_board().is_some());
        while !rest.is_empty() {
            match follow(rest, has_boards, first) {
                Ok((record, length)) => {
                    records
                        .extend((record.game.position().stone_count() > 0).then_some(Ok(record)));
                    rest = &rest[length..];
                }
                Err(error) => {
                    // The notation may well be the cause.
                    let notation = notation(rest).map(|assumption| format!(" ({assumption})"));
                    records.push(Err(anyhow!("{error:#}{}", notation.unwrap_or_default())));
                    break;
                }
            }
        }
    }
    Ok(records)
}

/// The first game in the tokens, and how many of them it takes.
fn follow(tokens: &[Token], has_boards: bool, first: Option<Color>) -> Result<(Record, usize)> {
    let opening = start::opening(tokens, first)?;
    let mut readings = Vec::from_iter(opening.starts.into_iter().map(Reading::new));
    let mut boards =
        tokens.iter().take_while(|_| has_boards).filter_map(Token::as_board).peekable();
    let first_line =
        tokens.iter().find(|token| token.is_play()).map_or(0, |token| token.line.number);
    let (mut previous, mut length): (Option<&Token>, _) = (None, tokens.len());
    for (index, token) in tokens.iter().enumerate() {
        boards.next_if(|_| token.as_board().is_some());
        let (line, next_board) = (token.line.number, boards.peek().copied());
        let context = Context {
            line,
            previous_move: previous.and_then(Token::as_move),
            next_board,
            has_boards,
        };
        readings = match &token.kind {
            Kind::Move(logged) => {
                // A move straight after the end is illegal. One that is set apart begins a game.
                let is_apart = previous.is_some_and(|previous| match line - previous.line.number {
                    1 => previous.line.number == first_line,
                    lines => lines > 1,
                });
                let is_over = readings[0].game.position().outcome().is_some();
                if is_over && is_apart && !has_boards {
                    length = games::heading_of(tokens, index);
                    break;
                }
                previous = Some(token);
                let outcomes = Vec::from_iter(
                    readings.iter().map(|reading| reading.after_move(logged, context)),
                );
                if outcomes.iter().all(Result::is_err) {
                    return Err(token
                        .line
                        .error(outcomes.into_iter().find_map(Result::err).unwrap_or_default()));
                }
                likeliest_first(outcomes.into_iter().flatten().flatten())
            }
            Kind::Board(board, _) => {
                let fitting = likeliest_first(
                    readings.iter().filter_map(|reading| reading.after_board(*board, context)),
                );
                if fitting.is_empty() {
                    return Err(misfit(&readings, *board, token.line));
                }
                fitting
            }
            Kind::BadBoard(reason) => return Err(token.line.error(reason)),
            Kind::Example | Kind::Words(_) | Kind::Notation(_) => continue,
        };
    }
    let tokens = &tokens[..length];
    let mut record = conclude(the_one_left(readings, tokens)?, tokens)?;
    record.notes.extend(opening.note);
    Ok((record, length))
}

/// Of readings that have come to the same point, the one that assumes least is kept.
fn likeliest_first(readings: impl Iterator<Item = Reading>) -> Vec<Reading> {
    let (mut readings, mut seen) = (Vec::from_iter(readings), HashSet::new());
    readings.sort_by_key(|reading| {
        (reading.open_slip.is_some(), reading.unwritten.len(), reading.slips.len())
    });
    readings.retain(|reading| {
        seen.insert((reading.game.position(), reading.recap, reading.open_slip.is_some()))
    });
    readings.truncate(MOST_READINGS);
    readings
}

/// Why no reading fits a board, told by the one that comes nearest.
fn misfit(readings: &[Reading], board: Diagram, line: &Line) -> anyhow::Error {
    let distance = |reading: &&Reading| {
        let drawn = Diagram::of(&reading.game.position());
        (
            reading.recap.is_some(),
            drawn.stone_count().abs_diff(board.stone_count()),
            drawn.differences(board).count(),
        )
    };
    let nearest = readings.iter().min_by_key(distance).unwrap_or(&readings[0]);
    open_slip(nearest, line).unwrap_or_else(|| line.error(nearest.disagreement(board)))
}

fn open_slip(reading: &Reading, in_file_of: &Line) -> Option<anyhow::Error> {
    reading.open_slip.as_ref().map(|(number, reason)| in_file_of.at(*number).error(reason))
}

fn the_one_left(mut readings: Vec<Reading>, tokens: &[Token]) -> Result<Reading> {
    let line = tokens[tokens.len() - 1].line;
    let unfinished = open_slip(&readings[0], line).unwrap_or_else(|| {
        line.at(readings[0].last_skipped).error("this lists only some of the moves again")
    });
    readings.retain(|reading| reading.recap.is_none() && reading.open_slip.is_none());
    let mut readings = readings.into_iter();
    let best = readings.next().ok_or(unfinished)?;
    let is_rival = |other: &Reading| {
        other.game.start() == best.game.start() && other.unwritten.len() == best.unwritten.len()
    };
    match readings.find(is_rival) {
        Some(rival) => Err(line.at(rival.last_skipped.max(best.last_skipped)).error(
            "this move may have been played, or be an echo or a slip; no board follows to tell",
        )),
        None => Ok(best),
    }
}
