//! Makes the record of a game that has been followed to its end.

use anyhow::Result;

use super::reading::Reading;
use super::tokens::{Kind, Token};
use crate::lab::record::game_record::Record;
use crate::lab::record::line::LineList;

pub(super) fn notation(tokens: &[Token]) -> Option<&'static str> {
    tokens.iter().find_map(|token| match token.kind {
        Kind::Notation(notation) => Some(notation.assumption()),
        _ => None,
    })
}

/// Holds the closing lines against the game, and says what was passed over.
pub(super) fn conclude(reading: Reading, tokens: &[Token]) -> Result<Record> {
    let lines = |is_wanted: &dyn Fn(&Token) -> bool, tokens: &[Token]| {
        LineList::from_iter(
            tokens.iter().filter(|token| is_wanted(token)).map(|token| token.line.number),
        )
    };
    let first_move = tokens.iter().position(|token| token.as_move().is_some()).unwrap_or(0);
    let last_move = tokens.iter().rposition(|token| token.as_move().is_some()).unwrap_or(0);
    let last_board = tokens.iter().rposition(|token| token.as_board().is_some()).unwrap_or(0);
    let unchecked = tokens.get(first_move.max(last_board)..last_move).unwrap_or_default();
    let is_prose = |token: &Token| token.as_words().is_some() && !token.line.text.starts_with('#');
    let notes = [
        notation(tokens).map(str::to_owned),
        lines(&|token| matches!(token.kind, Kind::Example), tokens)
            .remark("an example of a move, not played"),
        reading.examples.remark("not played, as the board below is empty"),
        reading.repeats.remark("an earlier move, written again"),
        reading.slips.remark("a slip that the program did not play"),
        LineList::from_iter(reading.unwritten.iter().map(|&(_, line)| line))
            .remark("no move is written, so one that leads to this board was worked out"),
        lines(&is_prose, unchecked).remark("among the moves, but read as words"),
    ];
    let mut record = Record {
        notes: notes.into_iter().flatten().collect(),
        boards_checked: tokens.iter().filter_map(Token::as_board).count(),
        ..Record::anonymous(reading.game)
    };

    let closing = || {
        tokens[last_move..].iter().rev().filter_map(|token| Some((token.line, token.as_words()?)))
    };
    let claim = closing().find_map(|(line, words)| Some((line, words.result()?)));
    let resigner = closing().find_map(|(_, words)| words.resigner());
    match (record.game.position().outcome(), claim, resigner) {
        (Some(outcome), Some((line, claim)), _) if claim != outcome => {
            let (said, true_result) = (claim.phrase(), outcome.phrase());
            return Err(line.error(format!(
                "the result is given as \"{said}\", but on the board it is \"{true_result}\""
            )));
        }
        (None, _, Some(loser)) => record.concession = Some((loser, "resigns".to_owned())),
        (None, Some((line, claim)), None) => record.notes.push(format!(
            "line {}: the result is given as \"{}\", but the game is not over",
            line.number,
            claim.phrase()
        )),
        _ => {}
    }
    Ok(record)
}
