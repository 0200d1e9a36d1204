//! Games in the files of other programs: anything from a bare list of moves to a console's whole
//! output, with its prompts, slips and drawn boards.
//!
//! The lines become [`tokens`], which are split into [`games`]. A move's label is the text before
//! it on its line. The labels show who the [`players`] are, and which lines may be mere [`remarks`].
//! Each choice of remarks and of notation is then replayed by [`follow`], and the rules and the
//! drawn boards decide which is right.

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

use pentago_core::game::{Color, MentionKind, Notation};

use super::game_record::Record;
use super::line::{Line, LineError, LineList, Result};
use follow::{Attempt, Follower, MAX_GAMES};
use tokens::{Kind, Token};

/// Each game in the lines, or what is wrong with it. `first` is the value of `--first`.
pub(super) fn read(lines: &[Line], first: Option<Color>) -> Result<Vec<Result<Record>>> {
    let (mut tokens, mut records) = (tokens::tokenize(lines)?, Vec::new());
    let (mut follower, notation) = (Follower::new(first), named_notation(&tokens));
    let too_many = format!("the file holds more than the limit of {MAX_GAMES} games");
    let ranges = games::split(&tokens);
    if let Some(range) = ranges.get(MAX_GAMES) {
        return Err(tokens[range.start].line.error(too_many));
    }
    for range in ranges {
        let tokens = &mut tokens[range];
        let attempt = match ending::notation(tokens) {
            Some(Notation::OpenSpiel) => read_in_both_notations(tokens, notation, &mut follower),
            _ => read_without_remarks(tokens, &mut follower),
        };
        records.extend(attempt.records.into_iter().map(Ok));
        records.extend(attempt.error.map(Err));
        let line = tokens[0].line;
        line.ensure(records.len() <= MAX_GAMES, &too_many)?;
        line.ensure(
            !follower.is_exhausted(),
            "the file can be read in too many ways: split it up",
        )?;
    }
    Ok(records)
}

/// The program that the heading names, of the two that write moves such as `c6s`.
fn named_notation(tokens: &[Token]) -> Option<Notation> {
    let heading = || tokens.iter().take_while(|token| !token.is_play()).filter_map(Token::as_words);
    match ["openspiel", "pentagod"].map(|name| heading().any(|words| words.has(&[name]))) {
        [true, false] => Some(Notation::OpenSpiel),
        [false, true] => Some(Notation::Pentagod),
        _ => None,
    }
}

/// Tries both meanings of a move such as `c6s`: OpenSpiel's first letter is a column, and
/// pentagod's is a row.
fn read_in_both_notations(
    tokens: &mut [Token],
    named: Option<Notation>,
    follower: &mut Follower,
) -> Attempt {
    let open_spiel = read_without_remarks(tokens, follower);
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
    let pentagod = read_without_remarks(tokens, follower);
    let is_open = |attempt: &Attempt| attempt.error.is_none() && !attempt.is_confirmed;
    match named {
        Some(Notation::Pentagod) => pentagod,
        Some(_) => open_spiel,
        // Neither reading has a result.
        None if is_open(&open_spiel) && is_open(&pentagod) => open_spiel,
        None => choose_best(vec![open_spiel, pentagod], |one, other| {
            let result = |attempt: &Attempt| {
                let outcome = attempt.records.last().and_then(Record::outcome);
                outcome.map_or("unfinished", |outcome| outcome.phrase())
            };
            let (one, other) = (result(one), result(other));
            tokens[0].line.error(format!(
                "these may be OpenSpiel's moves ({one}) or pentagod's ({other}); \
                 write the program's name on a line above them"
            ))
        }),
    }
}

/// Leaves out the lines that only mention a move, as `Best so far: 3/8 1R` does.
fn read_without_remarks(tokens: &mut [Token], follower: &mut Follower) -> Attempt {
    let whole = follower.attempt(tokens, &[]);
    if (whole.error.is_none() && whole.is_confirmed) || follower.is_exhausted() {
        return whole;
    }
    let (mut attempts, mut passed_over) = (Vec::new(), Vec::new());
    let choices = remarks::choices(tokens);
    if choices.iter().all(|choice| choice.remarks.is_empty()) {
        return whole;
    }
    for choice in choices {
        let attempt = follower.attempt(tokens, &choice.remarks);
        let is_legal = attempt.error.is_none();
        let is_proved =
            is_legal && attempt.is_confirmed && attempt.records.iter().all(is_long_enough);
        // A move that is worked out from a board may be one that a "remark" gave wrongly.
        let hides_a_move = choice.drops_whole_moves && attempt.has_unwritten;
        if !hides_a_move && (!choice.needs_proof || is_proved) {
            attempts.push(attempt);
        } else if is_legal {
            passed_over.push(attempt);
        }
    }
    let is_same = |attempt: &Attempt| attempt.error.is_none() && attempt.has_games_of(&whole);
    if attempts.is_empty() || (whole.error.is_none() && attempts.iter().all(is_same)) {
        attempts = vec![whole];
    }
    let mut attempt = choose_best(attempts, |one, other| {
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
        LineError { line: line.unwrap_or(tokens[0].line.number), reason }
    });
    // The error may be only the effect of a remark that was played.
    if let Some(error) = &mut attempt.error {
        let remarks = passed_over.iter().flat_map(|other| {
            let fits_boards = other.is_confirmed && !other.has_unwritten;
            let at = error.line;
            other.remarks.iter().filter(move |&&line| line == at || (fits_boards && line < at))
        });
        if let Some(line) = remarks.max() {
            error.reason += &format!("; if line {line} is only a remark, put # before it");
        }
    }
    attempt
}

/// Whether a game is too long to fit its boards or its ending by chance, once lines are left out.
fn is_long_enough(record: &Record) -> bool {
    let moves = record.game.moves().len();
    moves > 2 || (moves == 2 && record.boards_checked >= 2)
}

/// Chooses a legal attempt, and prefers one that the boards or the end of the game confirm. If none
/// is legal, it chooses the one that came furthest. `tie` gives the error for two equally good ones.
fn choose_best(attempts: Vec<Attempt>, tie: impl Fn(&Attempt, &Attempt) -> LineError) -> Attempt {
    let rank = |attempt: &Attempt| match &attempt.error {
        Some(error) => (false, error.line),
        None => (true, usize::from(attempt.is_confirmed)),
    };
    let best_rank = attempts.iter().map(rank).max();
    let mut best = attempts.into_iter().filter(|attempt| Some(rank(attempt)) == best_rank);
    let first = best.next().unwrap_or_default();
    match best.find(|other| first.error.is_none() && !other.has_games_of(&first)) {
        Some(other) => Attempt { error: Some(tie(&first, &other)), ..Attempt::default() },
        None => first,
    }
}

#[cfg(test)]
mod tests {
    use pentago_core::text::Lines;

    use super::*;

    const BOARDS: [&str; 2] =
        ["....../.w..../....../....../....../......", "....../.w..b./....../....../....../......"];

    fn read(log: String) -> anyhow::Result<Record> {
        Record::parse_last(Lines::new("log", std::io::Cursor::new(log))?, None)
    }

    #[test]
    fn two_boards_show_that_a_remark_among_two_bare_moves_was_not_played() {
        let [one, two] = BOARDS;
        for log in [
            format!("1/5 1L\n{one}\nIdea: 3/8 1R\n2/5 1L\n{two}"),
            format!("Idea: 3/8 1R\n1/5 1L\n{one}\n2/5 1L\n{two}"),
        ] {
            assert_eq!(read(log).unwrap().game.position().rows(), two);
        }
    }

    #[test]
    fn a_saved_game_with_far_too_many_moves_is_refused_before_they_are_read() {
        let header = format!("Ann\nBen\nW\nB\n1\n{}", "......\n".repeat(6));
        let moves = format!("{}\n", "1/5 1L ".repeat(1000)).repeat(200);
        assert!(read(header + &moves).err().unwrap().to_string().contains("1 MiB"));
    }

    #[test]
    fn a_log_that_is_too_short_to_tell_is_refused_with_the_line_of_its_remark() {
        let error = read(format!("Idea: 3/8 1R\n1/5 1L\n{}", BOARDS[0])).err().unwrap();
        assert!(error.to_string().contains("if line 1 "), "{error}");
    }
}
