//! Boards as numpy arrays, and the arrays that callbacks return.

use numpy::ndarray::{Array, Dimension, IntoDimension};
use numpy::prelude::*;
use numpy::{Element, PyArray, PyArray4, PyArrayDyn, PyReadonlyArrayDyn};
use pentago_core::game::{Board, Stones};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// Rows, columns, and then the mover's stone and the opponent's.
pub const PLANES: [usize; 3] = [6, 6, 2];
/// The ways to choose cells of a row.
pub const ROW_PATTERNS: usize = 64;

/// For each choice of a row's cells, the row's twelve bytes with the mover's stones on them.
static SPREAD: [[u32; 3]; ROW_PATTERNS] = {
    let (mut table, mut index) = ([[0; 3]; ROW_PATTERNS], 0);
    while index < 6 * ROW_PATTERNS {
        let (bits, column) = (index / 6, index % 6);
        table[bits][column / 2] |= ((bits as u32 >> column) & 1) << (column % 2 * 16);
        index += 1;
    }
    table
};

/// For each choice of a row's cells, their actions among the row's.
static ACTIONS: [[bool; 48]; ROW_PATTERNS] = {
    let (mut table, mut index) = ([[false; 48]; ROW_PATTERNS], 0);
    while index < 48 * ROW_PATTERNS {
        let (bits, action) = (index / 48, index % 48);
        table[bits][action] = (bits >> (action / 8)) & 1 == 1;
        index += 1;
    }
    table
};

/// The cells of a row as six bits, from the left. [`Stones`] has a drawing of its layout.
#[inline(always)]
pub fn row_pattern(stones: Stones, row: usize) -> usize {
    let from_the_row = (stones.bits() >> (row / 3 * 32 + row % 3 * 3)) as usize;
    (from_the_row & 0o07) | ((from_the_row >> 13) & 0o70)
}

pub fn planes(boards: impl Iterator<Item = Board>) -> Vec<i8> {
    let of_board = |Board { mover, opponent }| {
        let mut words = [[0_u32; 3]; 6];
        for (row, words) in words.iter_mut().enumerate() {
            let (own, other) =
                (SPREAD[row_pattern(mover, row)], SPREAD[row_pattern(opponent, row)]);
            for (index, word) in words.iter_mut().enumerate() {
                *word = (own[index] | (other[index] << 8)).to_le();
            }
        }
        bytemuck::cast::<_, [i8; 72]>(words)
    };
    Vec::from_iter(boards.map(of_board)).into_flattened()
}

/// For each set of cells, all of their actions.
pub fn masks(sets: impl Iterator<Item = Stones>) -> Vec<bool> {
    // A whole mask at a time would be put together on the stack, and then copied.
    let rows = Vec::from_iter(sets.map(|cells| {
        let row = |row| row_pattern(cells, row) as u8;
        [row(0), row(1), row(2), row(3), row(4), row(5)]
    }));
    let actions = rows.as_flattened().iter().map(|&row| ACTIONS[usize::from(row) % ROW_PATTERNS]);
    Vec::from_iter(actions).into_flattened()
}

pub fn shaped<T: Element, D: Dimension>(
    py: Python<'_>,
    shape: impl IntoDimension<Dim = D>,
    items: Vec<T>,
) -> Bound<'_, PyArray<T, D>> {
    let array = Array::from_shape_vec(shape.into_dimension(), items);
    PyArray::from_owned_array(py, array.expect("the items fill the shape"))
}

/// The result of [`planes`] as an array.
pub fn stacked(py: Python<'_>, planes: Vec<i8>) -> Bound<'_, PyArray4<i8>> {
    let [rows, columns, sides] = PLANES;
    shaped(py, [planes.len() / (rows * columns * sides), rows, columns, sides], planes)
}

/// Anything that numpy can read, as a contiguous array of `T`.
pub fn convert<'py, T: Element>(given: &Bound<'py, PyAny>) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = given.py();
    let array = match given.cast::<PyArrayDyn<T>>() {
        Ok(array) if array.is_c_contiguous() => array.clone(),
        _ => {
            let convert = AS_ARRAY.import(py, "numpy", "asarray")?;
            convert.call1((given, numpy::dtype::<T>(py), "C"))?.cast_into()?
        }
    };
    Ok(array.try_readonly()?)
}

/// A shape as Python writes it.
pub fn shape_text(shape: &[usize]) -> String {
    let sizes = Vec::from_iter(shape.iter().map(usize::to_string)).join(", ");
    format!("({sizes}{})", if shape.len() == 1 { "," } else { "" })
}
