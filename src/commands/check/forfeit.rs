//! Questions that a program does not answer, as it crashes, stalls or gives no legal move.

use anyhow::Result;
use pentago_coach::check::model::Model;
use pentago_coach::check::problem::empty_cells;
use pentago_core::engine::Fault;
use pentago_core::game::{Position, Verdict};

use super::result::Counterexample;
use crate::program::has_stalled;
use crate::program::ugi::ADAPTER_HINT;

/// Turns a program's fault into a [`Counterexample`]. Any other error is ours, and is left as it is.
pub(super) fn diagnose(error: anyhow::Error, question: Option<(Position, u8)>) -> anyhow::Error {
    let Some(Fault(fault)) = error.downcast_ref() else { return error };
    let mut lines = fault.lines().map(str::to_owned);
    let mut got = lines.next().unwrap_or_default();
    let (expected, explanation) = match (question, got.strip_suffix(ADAPTER_HINT)) {
        (None, Some(reason)) => {
            got = reason.trim().to_owned();
            let explanation = format!(
                "It does not answer the checker's first word, \"ugi\", so it may lack an adapter. {ADAPTER_HINT}."
            );
            ("the answer \"ugiok\"", explanation)
        }
        (None, None) if got.contains("EOFError") => {
            let explanation = "It asks for input as it starts. If that is a game which an adapter \
                               imports, put the lines that start it under: if __name__ == \"__main__\":";
            ("a program that starts", explanation.to_owned())
        }
        (None, None) => ("a program that starts", "It could not be started.".to_owned()),
        (Some((position, depth)), _) => {
            ("a legal move", circumstances(&got, &position, depth).to_owned())
        }
    };
    let example = Counterexample {
        question,
        expected: expected.to_owned(),
        got,
        is_forfeit: true,
        errors: lines.collect(),
        ..Counterexample::default()
    };
    example.explained(explanation).into()
}

/// `None` in place of a crash or an illegal move. A stall stays an error, as asking again would
/// cost the whole wait once more.
pub(super) fn unless_forfeit<T>(answer: Result<T>) -> Result<Option<T>> {
    let is_quick = |example: &Counterexample| example.is_forfeit && !has_stalled(&example.got);
    match answer {
        Err(error) if error.downcast_ref().is_some_and(is_quick) => Ok(None),
        answer => answer.map(Some),
    }
}

fn circumstances(fault: &str, position: &Position, depth: u8) -> &'static str {
    let empty = empty_cells(position);
    if has_stalled(fault) {
        "It gave no answer in time. If it is only slow, give it longer with --timeout, or with \
         timeout= in its spec."
    } else if fault.contains("fill in ") {
        "Its adapter has yet to be filled in, at the three places marked FILL IN."
    } else if fault.contains("MemoryError") {
        "It runs out of memory here."
    } else if fault.contains("is taken") {
        "It plays on a stone. The position comes row by row across the whole board, but a move \
         names a block and a cell in that block: check how it gets from one to the other."
    } else if Model::default().result(position, depth.min(empty)) == Some(Verdict::Loss) {
        "It gives no legal move here, where every move loses. If the best score starts at that of \
         a loss, no move ever beats it: start lower, or with the first move."
    } else if depth > empty {
        "It gives no legal move here, where the board fills up before the depth is reached. A full \
         board ends the game, and must be scored before its moves are looked at."
    } else {
        "It gives no legal move here."
    }
}
