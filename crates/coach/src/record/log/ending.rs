//! Makes the record of a game that has been followed to its end, and checks what the log says of
//! its players and its result.

use std::collections::HashMap;

use pentago_core::game::{Color, Notation, Outcome};

use super::players::Players;
use super::reading::Reading;
use super::start;
use super::tokens::{Kind, Token};
use super::words::{RESIGNS, WINS, Words};
use crate::record::game_record::Record;
use crate::record::line::{Line, LineList, Result};

const MAX_CLOSING_LINES: usize = 8;

pub(super) fn notation(tokens: &[Token]) -> Option<Notation> {
    tokens.iter().find_map(|token| match token.kind {
        Kind::Notation(notation) => Some(notation),
        _ => None,
    })
}

/// `is_guessed` says that nothing in the log settles who began.
pub(super) fn conclude(reading: Reading, tokens: &[Token], is_guessed: bool) -> Result<Record> {
    let movers = movers(&reading, tokens);
    check_turns(&reading, &movers, tokens)?;
    let labels = movers.iter().zip(&reading.sources).enumerate().map(|(index, (names, source))| {
        (index % 2, &names[..], tokens[source.token].as_move().is_some_and(|mv| mv.is_prompt))
    });
    let sides = Sides {
        players: Players::new(labels),
        first: reading.game.start().side_to_move(),
        heading: &start::heading(tokens),
    };
    let mut record = Record {
        notes: notes(&reading, tokens),
        boards_checked: tokens.iter().filter_map(Token::as_board).count(),
        ..Record::anonymous(reading.game)
    };
    let last_move = tokens.iter().rposition(|token| token.as_move().is_some()).unwrap_or(0);
    let closing = tokens[last_move..].iter().filter_map(|it| Some((it.line, it.as_words()?)));
    let closing =
        Vec::from_iter(closing.filter(|(_, words)| words.ends_a_game()).take(MAX_CLOSING_LINES));
    check_result(&mut record, &closing, &sides, is_guessed)?;
    Ok(record)
}

/// What was assumed or passed over.
fn notes(reading: &Reading, tokens: &[Token]) -> Vec<String> {
    let lines = |is_wanted: &dyn Fn(&Token) -> bool, tokens: &[Token]| {
        LineList::from_iter(tokens.iter().filter(|it| is_wanted(it)).map(|it| it.line.number))
    };
    let first_move = tokens.iter().position(|token| token.as_move().is_some()).unwrap_or(0);
    let last_move = tokens.iter().rposition(|token| token.as_move().is_some()).unwrap_or(0);
    let last_board = tokens.iter().rposition(|token| token.as_board().is_some()).unwrap_or(0);
    let unchecked = tokens.get(first_move.max(last_board)..last_move).unwrap_or_default();
    let is_prose = |token: &Token| token.as_words().is_some() && !token.line.text.starts_with('#');
    let notes = [
        notation(tokens).map(|notation| notation.assumption().to_owned()),
        lines(&|token| matches!(token.kind, Kind::Example), tokens)
            .note("an example of a move, not played"),
        lines(&|token| token.is_remark, tokens)
            .note("not played, as the players' moves are written another way"),
        reading.examples.note("not played, as the board below is empty"),
        reading.repeats.note("an earlier move, written again"),
        reading.slips.note("a slip that the program did not play"),
        LineList::from_iter(reading.unwritten().map(|index| tokens[index].line.number))
            .note("no move is written, so one that leads to this board was worked out"),
        lines(&is_prose, unchecked).note("among the moves, but read as words"),
    ];
    notes.into_iter().flatten().collect()
}

/// The names of whoever made each move. A move with no label is announced by the line above it,
/// if that gives the game just two players.
fn movers(reading: &Reading, tokens: &[Token]) -> Vec<Vec<String>> {
    let label = |at: usize| {
        let Some(logged) = tokens[at].as_move() else { return Vec::new() };
        // A move that is typed again is the first one's player's, whatever the new prompt says.
        let since = reading.sources.iter().map(|source| source.token + 1).filter(|&it| it <= at);
        let mut above = tokens[since.max().unwrap_or(0)..at].iter().filter_map(Token::as_move);
        above.find(|mv| mv.was_refused).unwrap_or(logged).player.clone()
    };
    let labels = Vec::from_iter(reading.sources.iter().map(|source| label(source.token)));
    let announced = Vec::from_iter(reading.sources.iter().zip(&labels).map(|(source, label)| {
        let above = tokens[..source.token].last().and_then(Token::as_words);
        above.filter(|_| label.is_empty()).map_or(label.clone(), |words| words.names(|_| true))
    }));
    let mut counts = HashMap::new();
    announced.iter().for_each(|names| *counts.entry(names).or_insert(0) += 1);
    let has_two = counts.len() == 2 && counts.iter().all(|(it, &n)| !it.is_empty() && n > 1);
    if has_two { announced } else { labels }
}

/// Refuses a game in which a player has both colours. Its boards alone may well look right.
fn check_turns(reading: &Reading, movers: &[Vec<String>], tokens: &[Token]) -> Result<()> {
    // A label that hardly ever gives way to another is a prompt that both players share.
    let changes = movers.windows(2).filter(|two| two[0] != two[1]).count();
    let are_players = changes > 1 || (changes == 1 && movers.len() <= 3);
    for (index, ((before, _), source)) in reading.game.turns().zip(&reading.sources).enumerate() {
        let (token, names, number) = (&tokens[source.token], &movers[index], index + 1);
        let (due, other) = (before.side_to_move().name(), (!before.side_to_move()).name());
        let has_played_other = movers[..index].iter().rev().step_by(2).any(|it| it == names);
        // Below a board, a colour may be that of the next move.
        let label_color = token.as_move().filter(|_| !source.is_below).and_then(|mv| mv.color);
        let player = match label_color {
            Some(color) if color != before.side_to_move() && names.len() == 1 => other.to_owned(),
            _ if are_players && has_played_other && !names.is_empty() => {
                format!("{:?}, who played {other}", names.join(" "))
            }
            _ => continue,
        };
        return Err(token
            .line
            .error(format!("move {number} is given to {player}, but {due} is to move")));
    }
    Ok(())
}

/// What is known of who has which colour.
struct Sides<'a> {
    players: Players,
    first: Color,
    heading: &'a start::Heading<'a>,
}

impl Sides<'_> {
    /// The colours that some words stand for: a player's, and one that is named outright.
    fn colors(&self, words: &Words) -> Vec<Color> {
        let by_moves = self.players.named_in(words).first().map(|&(_, player)| player == 0);
        let by_moves = by_moves.map(|is_first| if is_first { self.first } else { !self.first });
        let by_heading = || {
            let named = Players::only(words.names(|_| true).first()?);
            let mut colors =
                start::colors_of_first(self.heading, &named).into_iter().map(|it| it.0);
            colors.next().filter(|&first| colors.all(|color| color == first))
        };
        let outright = self.players.colors_in(words).first().map(|&(_, color)| color);
        by_moves.or_else(by_heading).into_iter().chain(outright).collect()
    }

    /// The colours of whoever a line says one of the `verbs` of. `None` if it says no such thing.
    fn subject(&self, line: &Line, verbs: &[&str]) -> Option<Vec<Color>> {
        let mut clauses = line.text.split(['.', ',', ';', ':', '!', '?']).map(Words::of);
        let (before, mut after) = clauses.by_ref().find_map(|clause| clause.split_at(verbs))?;
        if after.names(|_| true).is_empty() && !after.starts_with_a_number() {
            after = clauses.next().unwrap_or_default();
        }
        // `Wins: 3` and `White: 2 wins` are tallies.
        let is_counted = before.names(|word| word.parse::<Color>().is_err()).is_empty()
            && before.numbers().next().is_some();
        if after.starts_with_a_number() || is_counted {
            return None;
        }
        let mut colors = self.colors(&before);
        let whole = Words::of(&line.text);
        if colors.is_empty() && !whole.has(&["win", "wins", "won", "resigns", "resigned"]) {
            colors = self.colors(&after);
        }
        Some(if colors.is_empty() { Vec::from_iter(whole.color()) } else { colors })
    }
}

/// Checks the `closing` lines, which speak of the game's end, and takes a resignation from them.
fn check_result(
    record: &mut Record,
    closing: &[(&Line, &Words)],
    sides: &Sides,
    is_guessed: bool,
) -> Result<()> {
    let (mut claims, mut unknown) = (Vec::<(&Line, Outcome)>::new(), None);
    for &(line, words) in closing {
        // A result further down is that of the match.
        if claims.last().is_some_and(|(last, _)| last.number + 1 < line.number) {
            break;
        }
        match sides.subject(line, &WINS) {
            Some(winners) if !winners.is_empty() => {
                claims.extend(winners.into_iter().map(|winner| (line, Outcome::Win(winner))))
            }
            _ if words.says_tie() => claims.push((line, Outcome::Tie)),
            winners => unknown = unknown.or(winners.map(|_| line.number)),
        }
    }
    let resigner =
        closing.iter().find_map(|(line, _)| sides.subject(line, &RESIGNS)?.first().copied());
    let on_the_board = record.game.position().outcome();
    if on_the_board.is_none() {
        record.concession = resigner.map(|loser| (loser, "resigns".to_owned()));
    }
    let outcome = record.outcome();
    let Some(&(line, claim)) = claims.iter().find(|(_, claim)| Some(*claim) != outcome) else {
        let remark = "this winner is not a known player, so the result is not checked";
        let unknown = unknown.filter(|_| claims.is_empty());
        record.notes.extend(unknown.map(|line| format!("line {line}: {remark}")));
        return Ok(());
    };
    let given = format!("the result is given as \"{}\"", claim.phrase());
    let Some(outcome) = outcome else {
        record.notes.push(format!("line {}: {given}, but the game is not over", line.number));
        return Ok(());
    };
    let how = if on_the_board.is_some() { "on the board" } else { "by the resignation" };
    let mut reason = format!("{given}, but {how} it is \"{}\"", outcome.phrase());
    if Words::of(&line.text).color().is_none() {
        reason += &format!(" (the line says {:?})", line.text.chars().take(60).collect::<String>());
    } else if is_guessed && ![claim, outcome].contains(&Outcome::Tie) {
        reason += &format!("; if {} began, say so with --first", (!sides.first).name());
    }
    Err(line.error(reason))
}
