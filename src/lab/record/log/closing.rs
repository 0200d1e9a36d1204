//! Makes the record of a game that has been followed to its end.

use anyhow::Result;

use super::clues::{Clue, Evidence};
use super::reading::Reading;
use crate::lab::record::game_record::Record;
use crate::lab::record::line::LineList;

pub(super) fn notation(clues: &[Clue]) -> Option<&'static str> {
    clues.iter().find_map(|clue| match clue.evidence {
        Evidence::Notation(notation) => Some(notation.assumption()),
        _ => None,
    })
}

/// Holds the closing lines against the game, and says what was passed over.
pub(super) fn conclude(reading: Reading, clues: &[Clue]) -> Result<Record> {
    let lines = |is_wanted: &dyn Fn(&Clue) -> bool, clues: &[Clue]| {
        LineList::from_iter(
            clues.iter().filter(|clue| is_wanted(clue)).map(|clue| clue.line.number),
        )
    };
    let first_move = clues.iter().position(|clue| clue.as_move().is_some()).unwrap_or(0);
    let last_move = clues.iter().rposition(|clue| clue.as_move().is_some()).unwrap_or(0);
    let last_board = clues.iter().rposition(|clue| clue.as_board().is_some()).unwrap_or(0);
    let unchecked = clues.get(first_move.max(last_board)..last_move).unwrap_or_default();
    let is_prose = |clue: &Clue| clue.as_words().is_some() && !clue.line.text.starts_with('#');
    let notes = [
        notation(clues).map(str::to_owned),
        lines(&|clue| matches!(clue.evidence, Evidence::Example), clues)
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
        boards_checked: clues.iter().filter_map(Clue::as_board).count(),
        ..Record::anonymous(reading.game)
    };

    let closing =
        || clues[last_move..].iter().rev().filter_map(|clue| Some((clue.line, clue.as_words()?)));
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
