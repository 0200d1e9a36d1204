//! `pentago.Position`.

use numpy::prelude::*;
use numpy::{PyArray1, PyArray3};
use pentago_coach::picture;
use pentago_core::game::lines::LINE_CELLS;
use pentago_core::game::{Board, Cell, Color, Diagram, Move, Position, Stones, draw};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use crate::arrays::{self, PLANES, ROW_PATTERNS, row_pattern, shape_text, shaped};
use crate::moves::{self, MoveTable};

/// The stones on the board and the side to move. It is immutable, hashable and picklable.
///
/// `Position()` is the empty board. `Position(text)` reads what `--position` reads: six rows and the
/// side to move, a drawing, or the moves from the start, as in "3/8 1R; 2/4 3R".
///
/// `position[row, column]` is "w", "b" or None, with rows from the top.
#[pyclass(name = "Position", module = "pentago", frozen, eq, hash, mapping)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyPosition(pub Position);

fn invalid(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn letter(py: Python<'_>, color: Color) -> &Bound<'_, PyString> {
    if color == Color::White { intern!(py, "w") } else { intern!(py, "b") }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (text = None))]
    fn new(text: Option<&Bound<'_, PyAny>>) -> PyResult<PyPosition> {
        let Some(given) = text else { return Ok(PyPosition(Position::start(Color::White))) };
        if let Ok(position) = given.cast::<PyPosition>() {
            return Ok(PyPosition(position.get().0));
        }
        let wrong =
            |_| PyTypeError::new_err(format!("expected a position or its text, not {given:?}"));
        given.cast::<PyString>().map_err(wrong)?.to_str()?.parse().map(PyPosition).map_err(invalid)
    }

    /// The position whose `planes()` these are. Where the stones are even, white is to move unless
    /// `side_to_move` says otherwise; where they are not, black is.
    #[staticmethod]
    #[pyo3(signature = (planes, side_to_move = None))]
    fn from_planes(planes: &Bound<'_, PyAny>, side_to_move: Option<&str>) -> PyResult<PyPosition> {
        let planes = arrays::convert::<f64>(planes)?;
        if planes.shape() != PLANES {
            let shape = shape_text(planes.shape());
            return Err(invalid(format!("planes have the shape (6, 6, 2), not {shape}")));
        }
        let mut board = Board::default();
        for (index, pair) in planes.as_slice()?.chunks(2).enumerate() {
            let (row, column) = (index / 6, index % 6);
            match pair {
                [0.0, 0.0] => {}
                [1.0, 0.0] => board.mover = board.mover.with(Cell::on_grid(row, column)),
                [0.0, 1.0] => board.opponent = board.opponent.with(Cell::on_grid(row, column)),
                _ => {
                    return Err(invalid(format!(
                        "planes[{row}, {column}] is {pair:?}, which is no stone and no empty cell"
                    )));
                }
            }
        }
        let usual = Color::BOTH[usize::from(board.stone_count() % 2)];
        let side = side_to_move.map_or(Ok(usual), str::parse).map_err(invalid)?;
        let [white, black] = Color::BOTH.map(|color| Position::new(board, side).stones(color));
        Position::from_diagram(Diagram { white, black }, Some(side))
            .map(PyPosition)
            .map_err(invalid)
    }

    /// "w" or "b".
    #[getter]
    fn side_to_move<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        letter(py, self.0.side_to_move()).clone()
    }

    /// "w", "b" or "tie" once the game is over, and None until then.
    #[getter]
    fn result(&self) -> Option<String> {
        self.0.outcome().map(|outcome| outcome.to_string())
    }

    /// The number of stones on the board.
    #[getter]
    fn stone_count(&self) -> u8 {
        self.0.stone_count()
    }

    /// The six rows from the top, each a string of "w", "b" and ".".
    #[getter]
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Vec::from_iter(self.0.rows().split('/')))
    }

    /// The position after a move, which is a Move, its text or its action number.
    ///
    /// A placement that makes five ends the game, and its twist is ignored. An illegal move raises
    /// ValueError.
    #[pyo3(signature = (r#move))]
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<PyPosition> {
        let mv = self.legalize(r#move)?;
        Ok(PyPosition(self.0.after(mv)))
    }

    /// Every legal move, in the order in which the searches try them. A placement that wins is one
    /// move, with no twist.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let table = MoveTable::get(py)?;
        PyList::new(py, self.0.legal_moves().into_iter().map(|mv| table.object(mv)))
    }

    /// The numbers of the legal actions in rising order: eight for each empty cell, as in OpenSpiel.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        /// By row and pattern. Joining six lists is several times as fast as making the numbers.
        static OF_ROWS: PyOnceLock<Vec<Py<PyList>>> = PyOnceLock::new();
        let of_row = |index: usize| {
            let (row, cells) = (index / ROW_PATTERNS, index % ROW_PATTERNS);
            let actions = (0..48).filter(|action| (cells >> (action / 8)) & 1 == 1);
            Ok(PyList::new(py, Vec::from_iter(actions.map(|action| 48 * row + action)))?.unbind())
        };
        let of_rows = OF_ROWS
            .get_or_try_init(py, || (0..6 * ROW_PATTERNS).map(of_row).collect::<PyResult<_>>())?;
        let (open, all) = (self.open_cells(), PyList::empty(py));
        for row in 0..6 {
            let actions = of_rows[row * ROW_PATTERNS + row_pattern(open, row)].bind(py);
            all.as_sequence().in_place_concat(actions.as_sequence())?;
        }
        Ok(all)
    }

    /// The stones as an int8 array of shape (6, 6, 2): by row and column, the mover's and then the
    /// opponent's.
    fn planes<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray3<i8>> {
        shaped(py, PLANES, arrays::planes([self.0.board()].into_iter()))
    }

    /// A bool array of shape (288,) that is true for each of `legal_actions()`.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_vec(py, arrays::masks([self.open_cells()].into_iter()))
    }

    /// The board as lines of text.
    fn draw(&self) -> String {
        draw(&self.0)
    }

    fn __getitem__<'py>(
        &self,
        py: Python<'py>,
        cell: (isize, isize),
    ) -> PyResult<Option<Bound<'py, PyString>>> {
        let cell = Cell::at(cell.0 as usize, cell.1 as usize).ok_or_else(|| {
            PyIndexError::new_err(format!("there is no cell {cell:?}: rows and columns are 0 to 5"))
        })?;
        Ok(self.0.stone(cell).map(|color| letter(py, color).clone()))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn _repr_svg_(&self) -> String {
        let caption = match self.0.outcome() {
            Some(outcome) => format!("Game over: {}", outcome.phrase()),
            None => format!("{} to move", self.0.side_to_move().title()),
        };
        picture::board(&self.0, &caption, None, None)
    }

    /// It goes by its bits, as a heuristic may be given positions that no text is read as.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (u64, u64, bool))> {
        let (board, side) = (self.0.board(), self.0.side_to_move());
        let restore = py.get_type::<PyPosition>().getattr("_from_bits")?;
        Ok((restore, (board.mover.bits(), board.opponent.bits(), side == Color::Black)))
    }

    #[classmethod]
    fn _from_bits(_class: &Bound<'_, PyType>, mover: u64, opponent: u64, is_black: bool) -> Self {
        let (mover, opponent) = (Stones::from_bits(mover), Stones::from_bits(opponent & !mover));
        PyPosition(Position::new(Board { mover, opponent }, Color::BOTH[usize::from(is_black)]))
    }
}

impl PyPosition {
    pub fn legalize(&self, given: &Bound<'_, PyAny>) -> PyResult<Move> {
        let mv = moves::from_python(given)?;
        let illegal = |reason| invalid(format!("{mv} cannot be played in {}: {reason}", self.0));
        self.0.legalize(mv).map_err(illegal)
    }

    fn open_cells(&self) -> Stones {
        if self.0.outcome().is_none() { self.0.board().empty() } else { Stones::NONE }
    }
}

/// The row and the column of each cell of each line of five.
#[pyfunction]
pub fn lines() -> Vec<[(usize, usize); 5]> {
    LINE_CELLS.map(|line| line.map(|cell| (cell.row(), cell.column()))).to_vec()
}
