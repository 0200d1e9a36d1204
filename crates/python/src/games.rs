//! `pentago.Games`: many boards that step together.

use std::sync::LazyLock;

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyArray4, PyUntypedArray};
use pentago_core::game::{Board, Color, Move, Position, Score};
use pentago_core::search::play;
use pentago_core::simd::{CodePath, Cpu, Node, Portable, with_cpu};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arrays::{self, shape_text, shaped, stacked};
use crate::position::PyPosition;

/// Their masks alone take 1.2 GB at each step.
const MOST_GAMES: usize = 1 << 22;

static BY_ACTION: LazyLock<Vec<Move>> =
    LazyLock::new(|| (0..).map_while(Move::from_action).collect());

type Planes<'py> = Bound<'py, PyArray4<i8>>;
type Masks<'py> = Bound<'py, PyArray2<bool>>;
type Step<'py> = (Planes<'py>, Masks<'py>, Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>);

/// Many games at once, for reinforcement learning. One that has ended starts again at once.
///
/// Every call returns new arrays, with a row for each game. Planes and masks are those of
/// `Position`, so they are always seen from the side to move.
#[pyclass(module = "pentago")]
pub struct Games {
    nodes: Vec<Node>,
}

fn start() -> Node {
    Node::new(Portable, Board::default())
}

/// Plays a move on each board, and returns the rewards and which games have ended.
fn advance(cpu: impl Cpu, nodes: &mut [Node], moves: &[Move]) -> (Vec<f32>, Vec<bool>) {
    let (mut rewards, mut done, start) =
        (vec![0.0; nodes.len()], vec![false; nodes.len()], start());
    cpu.enter(
        #[inline(always)]
        || {
            for (game, (node, &mv)) in nodes.iter_mut().zip(moves).enumerate() {
                *node = play(cpu, node, mv);
                if let Some(score) = node.final_score(cpu) {
                    rewards[game] = f32::from(Score::TIE.cmp(&score) as i8);
                    (done[game], *node) = (true, start);
                }
            }
        },
    );
    (rewards, done)
}

#[pymethods]
impl Games {
    #[new]
    fn new(count: i128) -> PyResult<Games> {
        match usize::try_from(count) {
            Ok(count @ 1..=MOST_GAMES) => Ok(Games { nodes: vec![start(); count] }),
            _ => {
                Err(PyValueError::new_err(format!("expected 1 to {MOST_GAMES} games, not {count}")))
            }
        }
    }

    /// Empties every board, and returns (planes, masks).
    fn reset<'py>(&mut self, py: Python<'py>) -> (Planes<'py>, Masks<'py>) {
        self.nodes.fill(start());
        self.observe(py)
    }

    /// Plays one action in each game, and returns (planes, masks, rewards, done).
    ///
    /// A reward is for the side that has just moved: 1 for a win, -1 for a loss, and otherwise 0.
    /// Where `done` is true, the planes and the mask are already those of the next game. If any
    /// action is illegal, this raises ValueError and changes no board.
    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<Step<'py>> {
        let (py, moves) = (actions.py(), self.legal_moves(actions)?);
        let (rewards, done) =
            with_cpu!(CodePath::chosen(), |cpu| advance(cpu, &mut self.nodes, &moves));
        let (planes, masks) = self.observe(py);
        Ok((planes, masks, PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, done)))
    }

    /// The position of each game. White begins.
    #[getter]
    fn positions(&self) -> Vec<PyPosition> {
        let side = |node: &Node| Color::BOTH[usize::from(node.stones % 2)];
        self.nodes.iter().map(|node| PyPosition(Position::new(node.board, side(node)))).collect()
    }

    fn __len__(&self) -> usize {
        self.nodes.len()
    }

    fn __repr__(&self) -> String {
        format!("Games({})", self.nodes.len())
    }
}

impl Games {
    fn observe<'py>(&self, py: Python<'py>) -> (Planes<'py>, Masks<'py>) {
        let boards = self.nodes.iter().map(|node| node.board);
        let (planes, masks) =
            (arrays::planes(boards.clone()), arrays::masks(boards.map(Board::empty)));
        (stacked(py, planes), shaped(py, [self.nodes.len(), Move::ACTIONS], masks))
    }

    fn legal_moves(&self, actions: &Bound<'_, PyAny>) -> PyResult<Vec<Move>> {
        let given = actions.py().import("numpy")?.call_method1("asarray", (actions,))?;
        let (array, count) = (given.cast::<PyUntypedArray>()?, self.nodes.len());
        if array.shape() != [count] {
            let shape = shape_text(array.shape());
            let text = format!("expected actions of shape ({count},), not {shape}");
            return Err(PyValueError::new_err(text));
        }
        if !matches!(array.dtype().kind(), b'i' | b'u') {
            return Err(PyTypeError::new_err(format!(
                "actions are integers, not {}",
                array.dtype()
            )));
        }
        let (actions, mut moves) = (arrays::convert::<i64>(&given)?, Vec::with_capacity(count));
        let by_action = &BY_ACTION[..];
        for (game, (node, &action)) in self.nodes.iter().zip(actions.as_slice()?).enumerate() {
            let reason = match usize::try_from(action).ok().and_then(|action| by_action.get(action))
            {
                Some(&mv) if node.board.empty().contains(mv.cell) => {
                    moves.push(mv);
                    continue;
                }
                Some(mv) => format!("cell {} is taken", mv.cell),
                None => "actions are 0 to 287".to_owned(),
            };
            let text = format!("action {action} cannot be played in game {game}: {reason}");
            return Err(PyValueError::new_err(text));
        }
        Ok(moves)
    }
}
