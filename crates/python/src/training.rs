//! What arrays for training are made from.

use std::path::PathBuf;

use numpy::{PyArray1, PyArray4};
use pentago::embed::games_of;
use pentago_core::game::{Cell, Move, Symmetry, Twist};
use pyo3::prelude::*;

use crate::arrays::{planes, stacked};
use crate::call::{Place, interruptible};

/// For each move: the planes before it, its action, the result for its side, and its game's number.
type Moves<'py> = (
    Bound<'py, PyArray4<i8>>,
    Bound<'py, PyArray1<i64>>,
    Bound<'py, PyArray1<i8>>,
    Bound<'py, PyArray1<i64>>,
);

/// A game that was forfeited is left out, as its result says nothing of its positions.
#[pyfunction]
pub fn read_games(py: Python<'_>, path: PathBuf) -> PyResult<Moves<'_>> {
    let (mut boards, mut actions, mut results, mut numbers) = (vec![], vec![], vec![], vec![]);
    interruptible(py, Place::Here, |stop| {
        for numbered in games_of(&path)? {
            stop.check()?;
            let (number, game) = numbered?;
            let Some(outcome) = game.position().outcome() else { continue };
            for (position, mv) in game.turns() {
                boards.push(position.board());
                actions.push(mv.action() as i64);
                results.push(outcome.verdict_for(position.side_to_move()) as i8 - 1);
                numbers.push(number as i64);
            }
        }
        Ok(())
    })?;
    let (actions, numbers) = (PyArray1::from_vec(py, actions), PyArray1::from_vec(py, numbers));
    Ok((stacked(py, planes(boards.into_iter())), actions, PyArray1::from_vec(py, results), numbers))
}

/// For each symmetry, where it carries each cell, row by row, and each action. The first is the
/// identity.
#[pyfunction]
pub fn symmetry_tables() -> (Vec<Vec<usize>>, Vec<Vec<usize>>) {
    let tables = |symmetry: Symmetry| {
        let image = |mv: Move| {
            let twist = mv.twist.map(|twist| symmetry.twist(twist));
            Move { cell: symmetry.cell(mv.cell), twist }.action()
        };
        let actions = Vec::from_iter((0..Move::ACTIONS).filter_map(Move::from_action).map(image));
        let cell = |index: usize| actions[index * Twist::ALL.len()] / Twist::ALL.len();
        (Vec::from_iter((0..Cell::COUNT).map(cell)), actions)
    };
    Symmetry::ALL.into_iter().map(tables).unzip()
}
