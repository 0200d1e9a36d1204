//! Heuristics by name or from a file.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use super::{Evaluator, Network, Term, Terms, custom};
use crate::support::error::BadFile;
use crate::support::input::{self, Lines};

/// The heuristics that have names.
pub(super) const SHELF: [&str; 6] = ["lines", "none", "cells", "runs", "twists", "learned"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WeightsFile {
    version: Option<u32>,
    lines: Option<Vec<i64>>,
    twist_lines: Option<Vec<i64>>,
    threats: Option<Vec<i64>>,
    runs: Option<Vec<i64>>,
    tempo: Option<i64>,
    cells: Option<Vec<Vec<i64>>>,
}

#[derive(Clone)]
pub(crate) struct Loaded {
    pub evaluator: Evaluator,
    /// The weights as a file in standard form, unless the heuristic is one of the shelf.
    pub file: Option<Arc<[u8]>>,
}

impl Evaluator {
    /// The heuristic with this name, or else the file at this path from `base`.
    pub fn load(name: &str, base: Option<&Path>) -> Result<Loaded> {
        let mut registered = custom::registered();
        if let Some(heuristic) = registered.remove(&name.to_lowercase()[..]) {
            return Ok(Loaded { evaluator: Evaluator::Custom(heuristic), file: None });
        }
        if let Some(path) = input::locate("weights", &name.to_lowercase()) {
            // The network is large, and every engine of a run would build its own.
            static LOADED: Mutex<BTreeMap<String, Evaluator>> = Mutex::new(BTreeMap::new());
            let mut loaded = crate::support::threads::lock(&LOADED);
            let evaluator = loaded.get(name).cloned().map_or_else(|| read(&path), Ok)?;
            loaded.insert(name.to_owned(), evaluator.clone());
            return Ok(Loaded { evaluator, file: None });
        }
        let path = input::resolve(Path::new(name), base, "weights");
        ensure!(
            path.exists() || path.extension().is_some(),
            "unknown heuristic {name:?}: give a weights file or one of {}",
            Vec::from_iter(SHELF.into_iter().chain(registered.into_keys())).join(", ")
        );
        let evaluator = read(&path).map_err(BadFile)?;
        Ok(Loaded { file: evaluator.to_file().map(Arc::from), evaluator })
    }

    /// The file that [`Evaluator::load`] reads back, unless this is Rust code.
    pub fn to_file(&self) -> Option<Vec<u8>> {
        match self {
            Evaluator::Network(network) => Some(network.to_bytes()),
            _ => self.terms().map(|terms| to_toml(&terms).into_bytes()),
        }
    }
}

fn read(path: &Path) -> Result<Evaluator> {
    let bytes = input::read_bytes(path)?;
    let named = || path.display().to_string();
    if Network::is_network_file(&bytes) {
        return Ok(Evaluator::Network(Arc::new(Network::from_bytes(&bytes).with_context(named)?)));
    }

    let file: WeightsFile = input::parse_toml(Lines::new(path, Cursor::new(bytes))?)?;
    input::check_version(path, file.version)?;
    let is_grid = |rows: &Vec<Vec<i64>>| rows.len() == 6 && rows.iter().all(|row| row.len() == 6);
    ensure!(
        file.cells.as_ref().is_none_or(is_grid),
        "{}: cells takes six rows of six weights",
        named()
    );
    let (tempo, cells) =
        (file.tempo.map(|tempo| vec![tempo]), file.cells.map(|rows| rows.concat()));
    let weights = [file.lines, file.twist_lines, file.threats, file.runs, tempo, cells];
    let present =
        Term::ALL.into_iter().zip(weights).filter_map(|(term, weights)| Some((term, weights?)));
    Ok(Evaluator::from_terms(
        Terms::new(present.collect()).map_err(|reason| anyhow!("{}: {reason}", named()))?,
    ))
}

fn to_toml(terms: &Terms) -> String {
    let mut text = "version = 1\n".to_owned();
    for (term, weights) in terms.weights() {
        let value = match term {
            Term::Tempo => weights[0].to_string(),
            Term::Cells => {
                weights
                    .chunks(6)
                    .fold("[\n".to_owned(), |rows, row| format!("{rows}    {row:?},\n"))
                    + "]"
            }
            _ => format!("{weights:?}"),
        };
        let _ = writeln!(text, "{} = {value}", term.key());
    }
    text
}
