//! Python code as a heuristic, a network or a player. `python/pentago/_script.py` finds the code,
//! and this calls it and checks its answers.

use std::sync::Arc;

use anyhow::Result;
use numpy::PyReadonlyArrayDyn;
use numpy::prelude::*;
use pentago_core::engine::script::{Code, raise};
use pentago_core::engine::{Analysis, Player, Reported, Request};
use pentago_core::error::Error;
use pentago_core::game::{Move, Position, Score, Value};
use pentago_core::heuristic::Heuristic;
use pentago_core::search::{Counters, MAX_DEPTH, Prediction, Predictor};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::arrays::{self, planes, shape_text, stacked};
use crate::call::call_back;
use crate::position::PyPosition;

/// What rounding may add to a network's value.
const SLACK: f32 = 1e-3;
const LIMIT: f64 = Score::HEURISTIC_LIMIT as f64;

struct PythonCode {
    /// A `pentago._script.Script`.
    script: Py<PyAny>,
    name: String,
    is_batched: bool,
    is_symmetric: bool,
}

/// For a caller that cannot return an error.
fn or_raise<T>(callback: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
    call_back(callback).unwrap_or_else(|error| raise(error.into()))
}

pub fn load(key: &str, name: &str, text: Option<&[u8]>) -> Arc<dyn Code> {
    or_raise(|py| {
        let script = py.import("pentago._script")?.call_method1("load", (key, name, text))?;
        Ok(Arc::new(PythonCode {
            name: script.getattr("name")?.extract()?,
            is_batched: script.getattr("is_batched")?.extract()?,
            is_symmetric: script.getattr("is_symmetric")?.extract()?,
            script: script.unbind(),
        }))
    })
}

/// A value in points. Rounding one would turn a network's range of −1 to 1 into next to nothing,
/// and clamping would make all large values equal.
fn points(name: &str, value: f64, position: &Position) -> PyResult<i32> {
    if value.abs() <= LIMIT && f64::from(value as i32) == value {
        return Ok(value as i32);
    }
    let advice = if value.abs() <= LIMIT {
        ": scale it and round, as in round(1000 * value)".to_owned()
    } else {
        format!(" from -{LIMIT} to {LIMIT}. The search scores wins and losses itself")
    };
    let text = format!("{name} gave {value} for {position}, but a value is a whole number{advice}");
    Err(PyValueError::new_err(text))
}

fn number(name: &str, given: &Bound<'_, PyAny>, position: &Position) -> PyResult<f64> {
    given.extract().map_err(|_| {
        PyTypeError::new_err(format!("{name} gave {given:?} for {position}, and not a number"))
    })
}

impl PythonCode {
    fn call<'py>(&self, argument: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = argument.py();
        self.script.bind(py).getattr(intern!(py, "function"))?.call1((argument,))
    }

    fn call_on_planes<'py>(
        &self,
        py: Python<'py>,
        all: &[Position],
    ) -> PyResult<Bound<'py, PyAny>> {
        self.call(stacked(py, planes(all.iter().map(Position::board))).into_any())
    }

    /// Reads an answer of this shape. A column counts as a list, as that is what a last layer gives.
    fn array<'py, T: numpy::Element>(
        &self,
        what: &str,
        given: &Bound<'py, PyAny>,
        shape: &[usize],
    ) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
        let array = arrays::convert(given)?;
        if array.shape() == shape || array.shape().strip_suffix(&[1]) == Some(shape) {
            return Ok(array);
        }
        let (name, expected) = (&self.name, shape_text(shape));
        let got = if given.is_none() { "None".to_owned() } else { shape_text(array.shape()) };
        Err(PyValueError::new_err(format!(
            "{name} must give {what} of shape {expected}, not {got}"
        )))
    }

    fn prediction(&self, position: &Position, priors: &[f32], value: f32) -> PyResult<Prediction> {
        let name = &self.name;
        // A network may leave anything where it has masked the illegal actions.
        let is_legal =
            |action| Move::from_action(action).is_some_and(|mv| position.stone(mv.cell).is_none());
        let is_wrong = |&(action, prior): &(usize, &f32)| {
            !(0.0..f32::INFINITY).contains(prior) && is_legal(action)
        };
        if let Some((action, prior)) = priors.iter().enumerate().find(is_wrong) {
            return Err(PyValueError::new_err(format!(
                "{name} gave action {action} the prior {prior} in {position}, but priors are \
                 probabilities, such as the softmax of logits"
            )));
        }
        if !(-1.0 - SLACK..=1.0 + SLACK).contains(&value) {
            return Err(PyValueError::new_err(format!(
                "{name} gave the value {value} for {position}, but a value is from -1 to 1"
            )));
        }
        let priors = priors.try_into().expect("the shape has been checked");
        Ok(Prediction { priors, value: value.clamp(-1.0, 1.0) })
    }
}

impl Heuristic for PythonCode {
    fn evaluate(&self, position: &Position) -> i32 {
        if self.is_batched {
            return self.evaluate_batch(&[*position])[0];
        }
        or_raise(|py| {
            let value = self.call(Bound::new(py, PyPosition(*position))?.into_any())?;
            points(&self.name, number(&self.name, &value, position)?, position)
        })
    }

    fn is_symmetric(&self) -> bool {
        self.is_symmetric
    }

    fn is_batched(&self) -> bool {
        self.is_batched
    }

    fn evaluate_batch(&self, positions: &[Position]) -> Vec<i32> {
        or_raise(|py| {
            let values = self.call_on_planes(py, positions)?;
            let values = self.array::<f64>("values", &values, &[positions.len()])?;
            let mut all = Vec::with_capacity(positions.len());
            for (&value, position) in values.as_slice()?.iter().zip(positions) {
                all.push(points(&self.name, value, position)?);
            }
            Ok(all)
        })
    }
}

impl Predictor for PythonCode {
    fn predict(&self, positions: &[Position]) -> Result<Vec<Prediction>> {
        Ok(call_back(|py| {
            let pair = self.call_on_planes(py, positions)?.extract::<[Bound<'_, PyAny>; 2]>();
            let [priors, values] = pair.map_err(|_| {
                PyTypeError::new_err(format!("{} must give a pair: (priors, values)", self.name))
            })?;
            let priors = self.array::<f32>("priors", &priors, &[positions.len(), Move::ACTIONS])?;
            let values = self.array::<f32>("values", &values, &[positions.len()])?;
            let answers = priors.as_slice()?.chunks(Move::ACTIONS).zip(values.as_slice()?);
            let read = |(position, (priors, &value))| self.prediction(position, priors, value);
            positions.iter().zip(answers).map(read).collect::<PyResult<_>>()
        })?)
    }
}

impl Code for PythonCode {
    fn new_player(&self) -> Result<Box<dyn Player>> {
        let choose = call_back(|py| self.script.call_method0(py, "new_player"))?;
        Ok(Box::new(PythonPlayer { choose, name: self.name.clone(), new_game: None }))
    }

    fn version(&self) -> String {
        or_raise(|py| self.script.bind(py).call_method0("version")?.extract())
    }
}

struct PythonPlayer {
    choose: Py<PyAny>,
    name: String,
    /// The seed of a game that the player has yet to be told of. That can fail, so it waits for the
    /// next move.
    new_game: Option<u64>,
}

type Choice<'py> = (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>, Option<u64>, Option<u64>);

impl Player for PythonPlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let (position, limits) = (*request.position, request.limits);
        let seconds = limits.time.map(|time| time.as_secs_f64());
        let asked =
            (PyPosition(position), self.new_game.take(), limits.depth, limits.nodes, seconds);
        let found = call_back(|py| {
            let (mv, value, depth, nodes): Choice = self.choose.bind(py).call1(asked)?.extract()?;
            let mv = PyPosition(position).legalize(&mv).map_err(|error| {
                let text = format!("{} chose no legal move: {}", self.name, error.value(py));
                PyErr::from_type(error.get_type(py), text)
            })?;
            // It is only reported, and a player's own search may count a win as infinite.
            let clamped = |value| {
                let value = number(&self.name, &value, &position)?.clamp(-LIMIT, LIMIT);
                points(&self.name, value, &position)
            };
            let value = value.map(clamped).transpose()?;
            let known =
                Reported { value: value.is_some(), depth: depth.is_some(), nodes: nodes.is_some() };
            let mut counters = Counters::default();
            counters.nodes_visited = nodes.unwrap_or(0);
            let depth = depth.unwrap_or(0).min(MAX_DEPTH.into()) as u8;
            let mut found = Analysis::new(mv, Value::Estimate(value.unwrap_or(0)), depth, counters);
            found.known = known;
            Ok(found)
        });
        found.map_err(|error| Error(error.into()))
    }

    fn new_game(&mut self, seed: u64) {
        self.new_game = Some(seed);
    }
}
