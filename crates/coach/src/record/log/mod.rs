//! Games in the files of other programs: anything from a bare list of moves to a console's whole
//! output, with its prompts, slips and drawn boards.
//!
//! The lines are sorted into [`tokens`], and those are split into [`games`]. The labels of a game's
//! moves show its [`players`], and which lines may be [`remarks`]. Each choice of remarks and of
//! notation is then [`follow`]ed, and the rules and the boards say which one is right.

mod diagnosis;
mod ending;
mod follow;
mod games;
mod mismatch;
mod players;
mod reading;
mod remarks;
mod start;
mod tokens;
mod words;

use anyhow::{Result, ensure};
use pentago_core::game::{Color, MentionKind, Notation};

use super::game_record::Record;
use super::line::{Fault, Line, LineList};
use follow::{Attempt, Follower, MAX_GAMES};
use tokens::{Kind, Token};

/// Each game in the lines, or what is wrong with it. `first` is the user's word on who began.
pub(super) fn read(lines: &[Line], first: Option<Color>) -> Result<Vec<Result<Record>>> {
    let (mut tokens, mut records) = (tokens::tokenize(lines)?, Vec::new());
    let (mut follower, letters) = (Follower::new(first), named_letters(&tokens));
    let Some(file) = lines.first().map(|line| line.file) else { return Ok(records) };
    let too_many = format!("{} holds more than the limit of {MAX_GAMES} games", file);
    let ranges = games::split(&tokens);
    ensure!(ranges.len() <= MAX_GAMES, too_many);
    for range in ranges {
        let tokens = &mut tokens[range];
        let attempt = match ending::notation(tokens) {
            Some(Notation::OpenSpiel) => with_either_letters(tokens, letters, &mut follower),
            _ => without_remarks(tokens, &mut follower),
        };
        records.extend(attempt.records.into_iter().map(Ok));
        records.extend(attempt.fault.map(|fault| Err(fault.in_file(file))));
        ensure!(records.len() <= MAX_GAMES, too_many);
        ensure!(!follower.is_exhausted(), "{} can be read in too many ways: split it up", file);
    }
    Ok(records)
}

/// The program that the heading names, of the two that write moves such as `c6s`.
fn named_letters(tokens: &[Token]) -> Option<Notation> {
    let heading = || tokens.iter().take_while(|token| !token.is_play()).filter_map(Token::as_words);
    match ["openspiel", "pentagod"].map(|name| heading().any(|words| words.has(&[name]))) {
        [true, false] => Some(Notation::OpenSpiel),
        [false, true] => Some(Notation::Pentagod),
        _ => None,
    }
}

/// OpenSpiel's first letter is a column, and pentagod's is a row.
fn with_either_letters(
    tokens: &mut [Token],
    named: Option<Notation>,
    follower: &mut Follower,
) -> Attempt {
    let open_spiel = without_remarks(tokens, follower);
    for token in tokens.iter_mut() {
        match &mut token.kind {
            Kind::Notation(notation @ Notation::OpenSpiel) => *notation = Notation::Pentagod,
            Kind::Move(logged) => {
                if let MentionKind::OpenSpiel(mv) = &mut logged.meaning {
                    *mv = Notation::as_pentagod_means(*mv);
                }
            }
            _ => {}
        }
    }
    let pentagod = without_remarks(tokens, follower);
    let is_open = |attempt: &Attempt| attempt.fault.is_none() && !attempt.is_confirmed;
    match named {
        Some(Notation::Pentagod) => pentagod,
        Some(_) => open_spiel,
        // Neither reading has a result.
        None if is_open(&open_spiel) && is_open(&pentagod) => open_spiel,
        None => settle(vec![open_spiel, pentagod], |one, other| {
            let result = |attempt: &Attempt| {
                let outcome = attempt.records.last().and_then(Record::outcome);
                outcome.map_or("unfinished", |outcome| outcome.phrase())
            };
            let (one, other) = (result(one), result(other));
            tokens[0].line.fault(format!(
                "these may be OpenSpiel's moves ({one}) or pentagod's ({other}); \
                 write the program's name on a line above them"
            ))
        }),
    }
}

/// Leaves out the lines that only mention a move, as `Best so far: 3/8 1R` does.
fn without_remarks(tokens: &mut [Token], follower: &mut Follower) -> Attempt {
    let whole = follower.attempt(tokens, &[]);
    if whole.fault.is_none() && whole.is_confirmed {
        return whole;
    }
    let (mut attempts, mut passed_over) = (Vec::new(), Vec::new());
    let choices = remarks::choices(tokens);
    if choices.iter().all(|choice| choice.remarks.is_empty()) {
        return whole;
    }
    for choice in choices {
        let attempt = follower.attempt(tokens, &choice.remarks);
        let is_legal = attempt.fault.is_none();
        let is_long = attempt.records.iter().all(|record| record.game.moves().len() > 2);
        // A move that is worked out from a board may be one that a "remark" gave wrongly.
        let hides_a_move = choice.drops_whole_moves && attempt.has_unwritten;
        if !hides_a_move && (!choice.needs_proof || (is_legal && attempt.is_confirmed && is_long)) {
            attempts.push(attempt);
        } else if is_legal {
            passed_over.extend(attempt.remarks);
        }
    }
    let is_same = |attempt: &Attempt| attempt.fault.is_none() && attempt.has_games_of(&whole);
    if attempts.is_empty() || (whole.fault.is_none() && attempts.iter().all(is_same)) {
        attempts = vec![whole];
    }
    let mut attempt = settle(attempts, |one, other| {
        let describe = |attempt: &Attempt| {
            let lines = LineList::from_iter(attempt.remarks.iter().copied());
            lines.note("not played").unwrap_or("every move is played".to_owned())
        };
        let line = one.remarks.iter().chain(&other.remarks).min().copied();
        let reason = format!(
            "this log can be read in two ways ({}; or {}), and no board tells which; \
             put # before the lines that only mention a move",
            describe(one),
            describe(other)
        );
        Fault { line: line.unwrap_or(tokens[0].line.number), reason }
    });
    if let Some(fault) = attempt.fault.as_mut().filter(|fault| passed_over.contains(&fault.line)) {
        fault.reason += "; if the line is only a remark, put # before it";
    }
    attempt
}

/// The legal attempt, or of several the one that the boards or the end of the game confirm.
/// If none is legal, it is the one that came furthest.
fn settle(attempts: Vec<Attempt>, tie: impl Fn(&Attempt, &Attempt) -> Fault) -> Attempt {
    let rank = |attempt: &Attempt| match &attempt.fault {
        Some(fault) => (false, fault.line),
        None => (true, usize::from(attempt.is_confirmed)),
    };
    let best_rank = attempts.iter().map(rank).max();
    let mut best = attempts.into_iter().filter(|attempt| Some(rank(attempt)) == best_rank);
    let first = best.next().unwrap_or_default();
    match best.find(|other| first.fault.is_none() && !other.has_games_of(&first)) {
        Some(other) => Attempt { fault: Some(tie(&first, &other)), ..Attempt::default() },
        None => first,
    }
}
