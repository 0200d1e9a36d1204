//! Searches, traces and perft.

use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use numpy::PyArray1;
use pentago::embed::{parse_engine, search_as_json};
use pentago_coach::trace::{Format, Trace, View, render};
use pentago_core::engine::{Engine, EngineSpec};
use pentago_core::game::{Cell, Move};
use pentago_core::search;
use pentago_core::threads::lock;
use pyo3::prelude::*;

use crate::call::{Place, exception, interruptible};
use crate::position::PyPosition;

fn place_for(spec: &EngineSpec) -> Place {
    if spec.key("threads").is_some_and(|threads| threads != "1") {
        Place::Aside
    } else if spec.calls_python() && spec.algorithm() != "pns" {
        // `pns` asks its heuristic only when it has finished.
        Place::WithGil
    } else {
        Place::Here
    }
}

/// An engine with its tables, or its program. It makes one search at a time.
#[pyclass(module = "pentago._native", frozen)]
pub struct RunningEngine {
    engine: Mutex<Engine>,
    place: Place,
    #[pyo3(get)]
    name: String,
}

/// A line of `analyze --json`, the nodes at each depth, and any visits by action.
type Found<'py> = (String, Vec<u64>, Option<Bound<'py, PyArray1<i64>>>);

#[pymethods]
impl RunningEngine {
    #[new]
    fn new(py: Python<'_>, spec: &str) -> PyResult<RunningEngine> {
        let engine =
            interruptible(py, Place::Here, |stop| Engine::start(&parse_engine(spec)?, stop))?;
        let (place, name) = (place_for(engine.spec()), engine.spec().name().to_owned());
        Ok(RunningEngine { engine: Mutex::new(engine), place, name })
    }

    /// With a seed it begins a new game.
    fn search<'py>(
        &self,
        py: Python<'py>,
        position: &PyPosition,
        seed: Option<u64>,
        top: Option<usize>,
        explain: bool,
    ) -> PyResult<Found<'py>> {
        let (line, found) = interruptible(py, self.place, |stop| {
            let engine = &mut *lock(&self.engine);
            seed.inspect(|&seed| engine.new_game(seed));
            search_as_json(engine, position.0, top, explain, stop)
        })?;
        let visits = (!found.visits.is_empty()).then(|| {
            let mut by_action = [0; Move::ACTIONS];
            found.visits.iter().for_each(|&(mv, count)| by_action[mv.action()] += i64::from(count));
            PyArray1::from_slice(py, &by_action)
        });
        Ok((line, found.counters.nodes_by_depth, visits))
    }
}

/// One recorded search, or two that are compared.
#[pyclass(module = "pentago._native", frozen)]
pub struct Traces(Vec<Trace>);

#[pymethods]
impl Traces {
    #[new]
    fn new(
        py: Python<'_>,
        position: &PyPosition,
        specs: Vec<String>,
        seed: u64,
        max_nodes: usize,
    ) -> PyResult<Traces> {
        interruptible(py, Place::Here, |stop| {
            let record = |spec: &String| {
                Trace::record(&parse_engine(spec)?, &position.0, seed, max_nodes, stop)
            };
            let mut traces = specs.iter().map(record).collect::<Result<Vec<_>>>()?;
            Trace::compare(&mut traces);
            Ok(Traces(traces))
        })
    }

    /// `format` is the extension of a file.
    fn render(&self, format: &str, for_mover: bool) -> PyResult<String> {
        let view = if for_mover { View::Mover } else { View::Max };
        Format::of_extension(format)
            .with_context(|| format!("a trace is txt, json, dot, svg or html, not {format:?}"))
            .and_then(|format| render(&self.0, format, view))
            .map_err(exception)
    }
}

#[pyfunction]
pub fn perft(py: Python<'_>, position: &PyPosition, depth: i64) -> PyResult<u64> {
    interruptible(py, Place::Here, |stop| {
        let most = Cell::COUNT as i64;
        ensure!((0..=most).contains(&depth), "a depth is from 0 to {most}, not {depth}");
        Ok(search::perft(&position.0, depth as u8, stop)?)
    })
}
