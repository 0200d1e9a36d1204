//! An order of moves that is written out, as `order=` takes it.
//!
//! A list holds whole moves, which come first, and cells and twists, which order the other moves:
//! by cell, and then by twist. `rows` and `blocks` stand for all cells in that order. What is not
//! listed follows in the natural order.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};

use super::action::Action;
use crate::error::BadFile;
use crate::game::{Cell, Move, Twist};
use crate::text::{Files, Lines};

/// The orders that need no list.
pub(super) const NAMES: [&str; 5] = ["natural", "random", "heuristic", "rows", "blocks"];

/// The list that a value of `order=` is, or names as a file, in standard form.
pub(super) fn read(value: &str, files: &dyn Files) -> Result<String> {
    let mut listed = Vec::new();
    if files.exists(value) {
        let mut read_file = || {
            let (name, bytes) = files.read(value)?;
            let mut lines = Lines::new(&name, Cursor::new(bytes))?;
            while let Some(line) = lines.next().transpose()? {
                let text = line.split('#').next().unwrap_or_default();
                let is_title = listed.is_empty() && !text.contains(|c: char| c.is_ascii_digit());
                match entries(text) {
                    Err(_) if is_title => {}
                    found => listed.extend(found.with_context(|| lines.place(lines.number()))?),
                }
            }
            ensure!(!listed.is_empty(), "{name} lists no cells or moves");
            Ok(())
        };
        read_file().map_err(BadFile)?;
    } else {
        listed = entries(value).ok().filter(|listed| !listed.is_empty()).context(
            "expected natural, random, heuristic, rows, blocks, or a list of cells or moves, here or in a file",
        )?;
    }
    Ok(Vec::from_iter(listed.iter().map(|action| action.to_string().replace(' ', "-"))).join(";"))
}

fn entries(text: &str) -> Result<Vec<Action>> {
    let mut listed = Vec::new();
    for part in text.to_lowercase().split(';') {
        let is_gap = |c: char| c.is_whitespace() || ",\"".contains(c);
        let mut words = part.split(is_gap).filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next() {
            let mut cells = Vec::from_iter(Cell::all());
            match (word, word.parse::<Twist>()) {
                ("rows", _) => cells.sort_by_key(|cell| (cell.row(), cell.column())),
                ("blocks", _) => cells.sort_by_key(|cell| cell.block()),
                (_, Ok(twist)) => {
                    listed.push(Action::turn(twist));
                    continue;
                }
                _ => {
                    let mut mv: Move = word.parse().with_context(|| format!("{word:?}"))?;
                    let twist =
                        words.next_if(|word| mv.twist.is_none() && word.parse::<Twist>().is_ok());
                    mv.twist = mv.twist.or(twist.and_then(|twist| twist.parse().ok()));
                    listed.push(mv.into());
                    continue;
                }
            }
            listed.extend(cells.into_iter().map(Action::place));
        }
    }
    Ok(listed)
}

/// Every action of any node, in the order of a list that has been [`read`].
pub(super) fn actions(list: &str) -> Vec<Action> {
    let listed = entries(list).unwrap_or_default();
    let cells = listed.iter().filter_map(|action| action.cell()).chain(Cell::all());
    let twists = listed.iter().filter_map(|action| action.twist()).chain(Twist::ALL);
    let twists = without_repeats(twists.map(Action::turn));
    let others = without_repeats(cells.map(Action::place)).into_iter().flat_map(|placement| {
        twists.iter().filter_map(move |turn| Some(Action::ply(placement.cell()?, turn.twist()?)))
    });
    let moves = listed.iter().copied().filter(|action| action.cell().and(action.twist()).is_some());
    // A placement alone stands where its cell first comes up.
    let with_placement = |mv: Action| [mv.cell().map_or(mv, Action::place), mv];
    without_repeats(moves.chain(others).flat_map(with_placement).chain(twists.iter().copied()))
}

fn without_repeats(actions: impl Iterator<Item = Action>) -> Vec<Action> {
    let mut is_seen = [false; Action::CODES];
    actions
        .filter(|action| !std::mem::replace(&mut is_seen[usize::from(action.code())], true))
        .collect()
}
