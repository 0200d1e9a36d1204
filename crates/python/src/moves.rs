//! Moves between Rust and Python, where each is one instance of the class `pentago.Move`.

use pentago_core::game::{Move, Twist};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

/// Reads a move's text or its action number.
pub fn from_python(given: &Bound<'_, PyAny>) -> PyResult<Move> {
    if let Ok(text) = given.cast::<PyString>() {
        let text = text.to_str()?;
        return text.parse().map_err(|error| PyValueError::new_err(format!("{text:?}: {error}")));
    }
    match given.extract::<usize>() {
        Err(error) if !error.is_instance_of::<PyOverflowError>(given.py()) => Err(
            PyTypeError::new_err(format!("a move is a text or an action number, not {given:?}")),
        ),
        action => action.ok().and_then(Move::from_action).ok_or_else(|| {
            PyValueError::new_err(format!("there is no action {given}: actions are 0 to 287"))
        }),
    }
}

/// The instances by action, and then those of the placements that have no twist.
pub struct MoveTable(Vec<Py<PyAny>>);

impl MoveTable {
    pub fn get(py: Python<'_>) -> PyResult<&'static MoveTable> {
        static TABLE: PyOnceLock<MoveTable> = PyOnceLock::new();
        TABLE.get_or_try_init(py, || {
            let class = py.import("pentago._move")?.getattr("Move")?;
            let new = py.get_type::<PyString>().getattr("__new__")?;
            let moves = (0..Move::ACTIONS).filter_map(Move::from_action);
            let cells = moves.clone().step_by(Twist::ALL.len()).map(|mv| mv.cell);
            let make = |mv: Move| Ok(new.call1((&class, mv.to_string()))?.unbind());
            moves
                .chain(cells.map(Move::placement))
                .map(make)
                .collect::<PyResult<_>>()
                .map(MoveTable)
        })
    }

    pub fn object(&self, mv: Move) -> &Py<PyAny> {
        match mv.twist {
            Some(_) => &self.0[mv.action()],
            None => &self.0[Move::ACTIONS + mv.action() / Twist::ALL.len()],
        }
    }
}

#[pyfunction]
#[pyo3(signature = (given, /))]
pub fn read_move(given: &Bound<'_, PyAny>) -> PyResult<&'static Py<PyAny>> {
    Ok(MoveTable::get(given.py())?.object(from_python(given)?))
}

#[pyfunction]
#[pyo3(signature = (given, /))]
pub fn action_of(given: &Bound<'_, PyAny>) -> PyResult<usize> {
    from_python(given).map(Move::action)
}
