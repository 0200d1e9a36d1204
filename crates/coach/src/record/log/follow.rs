//! Follows a log's games from their [`start`] in every possible [`Reading`], until one is left.

use std::collections::HashSet;

use pentago_core::game::{Color, Diagram, Position};

use super::reading::{Context, Reading};
use super::tokens::{Kind, Token, ends_in_a_board};
use super::{diagnosis, ending, games, players, start};
use crate::record::game_record::Record;
use crate::record::line::{LineError, Result};

/// No real log has this many readings at once. It bounds the work on one that is all repeats.
const MAX_READINGS: usize = 64;
pub(super) const MAX_GAMES: usize = 100_000;
/// The limit on the work for one file. A step is one token, taken in by one reading.
const MAX_STEPS: usize = 3_000_000;
/// Trying a choice of remarks takes about this much work, however short the game is.
const STEPS_PER_CHOICE: usize = 50;

/// The result of reading some tokens with one choice of remarks.
#[derive(Default)]
pub(super) struct Attempt {
    pub records: Vec<Record>,
    /// What is wrong with the game after those.
    pub error: Option<LineError>,
    /// Each game is over, or has a board after its last move.
    pub is_confirmed: bool,
    /// A move was worked out from a board.
    pub has_unwritten: bool,
    /// The lines that were left out as remarks.
    pub remarks: Vec<usize>,
}

impl Attempt {
    pub fn has_games_of(&self, other: &Attempt) -> bool {
        let theirs = other.records.iter().map(|record| &record.game);
        self.records.iter().map(|record| &record.game).eq(theirs)
    }
}

pub(super) struct Follower {
    /// The value of `--first`.
    first: Option<Color>,
    steps: usize,
}

impl Follower {
    pub fn new(first: Option<Color>) -> Follower {
        Follower { first, steps: 0 }
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps > MAX_STEPS
    }

    /// Reads the tokens without the moves whose indices are in `remarks`, which is sorted.
    pub fn attempt(&mut self, tokens: &mut [Token], remarks: &[usize]) -> Attempt {
        self.steps += tokens.len() + if remarks.is_empty() { 0 } else { STEPS_PER_CHOICE };
        if self.is_exhausted() {
            return Attempt::default();
        }
        for (index, token) in tokens.iter_mut().enumerate() {
            token.is_remark = remarks.binary_search(&index).is_ok();
        }
        players::identify(tokens);
        let remarks = Vec::from_iter(remarks.iter().map(|&index| tokens[index].line.number));
        let mut attempt = Attempt { is_confirmed: true, remarks, ..Attempt::default() };
        let mut plays = tokens.iter().filter(|token| token.is_play());
        let has_boards = plays.next().is_some() && plays.any(|token| token.as_board().is_some());
        let mut rest = &*tokens;
        while !rest.is_empty() && attempt.records.len() <= MAX_GAMES {
            match self.read_game(rest, has_boards, &mut attempt) {
                Ok(length) => rest = &rest[length..],
                Err(mut error) => {
                    // The notation may well be the cause.
                    let notation = ending::notation(rest).map(|notation| notation.assumption());
                    error.reason.extend(notation.map(|assumption| format!(" ({assumption})")));
                    attempt.error = Some(error);
                    break;
                }
            }
        }
        attempt
    }

    /// Adds the first game in the tokens to the attempt, and returns how many of them it takes.
    fn read_game(
        &mut self,
        tokens: &[Token],
        has_boards: bool,
        attempt: &mut Attempt,
    ) -> Result<usize> {
        let start = start::find(tokens, self.first)?;
        let (readings, length) = self.follow(tokens, &start.positions, has_boards)?;
        let tokens = &tokens[..length];
        let reading = only_reading(readings)?;
        attempt.is_confirmed &=
            ends_in_a_board(tokens) || reading.game.position().outcome().is_some();
        attempt.has_unwritten |= reading.unwritten().next().is_some();
        let mut record = ending::conclude(reading, tokens, start.is_guessed)?;
        record.notes.extend(start.note);
        attempt.records.extend((record.game.position().stone_count() > 0).then_some(record));
        Ok(length)
    }

    /// The readings of the first game in the tokens, and how many tokens it takes.
    fn follow(
        &mut self,
        tokens: &[Token],
        starts: &[Position],
        has_boards: bool,
    ) -> Result<(Vec<Reading>, usize)> {
        let mut readings = Vec::from_iter(starts.iter().copied().map(Reading::new));
        let mut boards =
            tokens.iter().take_while(|_| has_boards).filter_map(Token::as_board).peekable();
        let mut plays = tokens.iter().enumerate().filter(|(_, token)| token.is_play()).peekable();
        let first_line = plays.peek().map_or(0, |(_, token)| token.line.number);
        let mut previous: Option<&Token> = None;
        while let Some((index, token)) = plays.next() {
            self.steps += readings.len();
            if self.is_exhausted() {
                break;
            }
            boards.next_if(|_| token.as_board().is_some());
            let (previous_move, next_board) =
                (previous.and_then(Token::as_move), boards.peek().copied());
            let context = Context { tokens, index, previous_move, next_board, has_boards };
            let (line, position) = (token.line.number, readings[0].game.position());
            let is_over = position.outcome().is_some() && line > first_line;
            readings = match &token.kind {
                Kind::Move(logged) => {
                    // A move straight after the end is illegal. One that is set apart begins a game.
                    let is_apart = previous.is_some_and(|last| match line - last.line.number {
                        1 => last.line.number == first_line,
                        lines => lines > 1,
                    });
                    if is_over && is_apart && !has_boards {
                        return Ok((readings, games::heading_of(tokens, index)));
                    }
                    previous = Some(token);
                    let outcomes = Vec::from_iter(
                        readings.iter().map(|reading| reading.after_move(logged, context)),
                    );
                    if outcomes.iter().all(Result::is_err) {
                        let reason = outcomes.into_iter().find_map(Result::err);
                        return Err(token.line.error(reason.unwrap_or_default()));
                    }
                    likeliest_first(outcomes.into_iter().flatten().flatten())
                }
                Kind::Board(board, _) => {
                    let fitting = likeliest_first(
                        readings.iter().filter_map(|reading| reading.after_board(*board, context)),
                    );
                    if !fitting.is_empty() {
                        fitting
                    } else if is_over
                        && plays.peek().is_some()
                        && begins_new_game(*board, &position)
                    {
                        return Ok((readings, games::heading_of(tokens, index)));
                    } else {
                        return Err(diagnosis::explain_board(&readings, *board, context));
                    }
                }
                Kind::BadBoard(reason) => return Err(token.line.error(reason)),
                Kind::Example | Kind::Words(_) | Kind::Notation(_) => continue,
            };
        }
        Ok((readings, tokens.len()))
    }
}

/// Whether a board below a finished game begins another. With as many stones or one more, it is
/// more likely a wrong drawing of this game.
fn begins_new_game(board: Diagram, end: &Position) -> bool {
    !(end.stone_count()..=end.stone_count() + 1).contains(&board.stone_count())
}

/// Sorts the readings. Of those that have come to the same point, it keeps the one that assumes least.
fn likeliest_first(readings: impl Iterator<Item = Reading>) -> Vec<Reading> {
    let (mut readings, mut seen) = (Vec::from_iter(readings), HashSet::new());
    readings.sort_by_cached_key(|reading| {
        (reading.unanswered_slip.is_some(), reading.unwritten().count(), reading.slips.len())
    });
    readings.retain(|reading| {
        seen.insert((reading.game.position(), reading.recap, reading.unanswered_slip.is_some()))
    });
    readings.truncate(MAX_READINGS);
    readings
}

/// The best finished reading, unless another is as good.
fn only_reading(mut readings: Vec<Reading>) -> Result<Reading> {
    let unfinished = readings[0].unanswered_slip.clone().unwrap_or_else(|| LineError {
        line: readings[0].last_skipped,
        reason: "this lists only some of the moves again".to_owned(),
    });
    readings.retain(|reading| reading.recap.is_none() && reading.unanswered_slip.is_none());
    let mut readings = readings.into_iter();
    let best = readings.next().ok_or(unfinished)?;
    let is_rival = |other: &Reading| {
        other.game.start() == best.game.start()
            && other.unwritten().count() == best.unwritten().count()
    };
    let reason =
        "this move may have been played, or be an echo or a slip; no board follows to tell";
    match readings.find(is_rival) {
        Some(rival) => Err(LineError {
            line: rival.last_skipped.max(best.last_skipped),
            reason: reason.into(),
        }),
        None => Ok(best),
    }
}
