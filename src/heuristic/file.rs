//! Heuristics by name or from a file.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::pattern::PatternList;
use super::term::{Form, TERMS, Term};
use super::{Evaluator, Network, Terms, custom};
use crate::support::error::BadFile;
use crate::support::input::{self, Lines};

/// The heuristics that have names.
pub(super) const SHELF: [&str; 7] =
    ["lines", "none", "cells", "runs", "twists", "learned", "seasoned"];

#[derive(Default)]
struct WeightsFile {
    version: Option<u32>,
    weights: BTreeMap<&'static str, Vec<i64>>,
    patterns: PatternList,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
enum WeightsKey {
    Version,
    Patterns,
    Term(&'static Term),
}

impl TryFrom<String> for WeightsKey {
    type Error = String;

    fn try_from(key: String) -> Result<WeightsKey, String> {
        let known = Vec::from_iter(TERMS.iter().map(|term| term.key)).join(", ");
        match (&key[..], TERMS.iter().find(|term| term.key == key)) {
            ("version", _) => Ok(WeightsKey::Version),
            ("pattern", _) => Ok(WeightsKey::Patterns),
            (_, Some(term)) => Ok(WeightsKey::Term(term)),
            _ => {
                Err(format!("unknown key `{key}`, expected version, [[pattern]] or one of {known}"))
            }
        }
    }
}

impl<'de> Visitor<'de> for WeightsFile {
    type Value = WeightsFile;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("terms with their weights")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<WeightsFile, A::Error> {
        while let Some(key) = map.next_key()? {
            match key {
                WeightsKey::Version => self.version = Some(map.next_value()?),
                WeightsKey::Patterns => self.patterns = map.next_value()?,
                WeightsKey::Term(term) => {
                    let weights = match term.form {
                        Form::Number => vec![map.next_value()?],
                        Form::List(_) => map.next_value()?,
                        Form::Board => map.next_value::<BoardWeights>()?.0,
                    };
                    self.weights.insert(term.key, weights);
                }
            }
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for WeightsFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<WeightsFile, D::Error> {
        deserializer.deserialize_map(WeightsFile::default())
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<Vec<i64>>")]
struct BoardWeights(Vec<i64>);

impl TryFrom<Vec<Vec<i64>>> for BoardWeights {
    type Error = &'static str;

    fn try_from(rows: Vec<Vec<i64>>) -> Result<BoardWeights, &'static str> {
        let is_board = rows.len() == 6 && rows.iter().all(|row| row.len() == 6);
        is_board.then(|| BoardWeights(rows.concat())).ok_or("expected six rows of six weights")
    }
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
            return Ok(Loaded { evaluator: from_shelf(path)?, file: None });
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

impl Network {
    /// `learned`, even where another heuristic has taken that name over.
    pub fn shipped() -> Result<Arc<Network>> {
        match input::locate("weights", "learned").map(from_shelf).transpose()? {
            Some(Evaluator::Network(network)) => Ok(network),
            _ => unreachable!("the network is built in"),
        }
    }
}

/// A network is large, and every engine of a run would build its own.
fn from_shelf(path: PathBuf) -> Result<Evaluator> {
    static LOADED: Mutex<BTreeMap<PathBuf, Evaluator>> = Mutex::new(BTreeMap::new());
    let mut loaded = crate::support::threads::lock(&LOADED);
    let evaluator = loaded.get(&path).cloned().map_or_else(|| read(&path), Ok)?;
    Ok(loaded.entry(path).or_insert(evaluator).clone())
}

fn read(path: &Path) -> Result<Evaluator> {
    let bytes = input::read_bytes(path)?;
    let named = || path.display().to_string();
    if Network::is_network_file(&bytes) {
        return Ok(Evaluator::Network(Arc::new(Network::from_bytes(&bytes).with_context(named)?)));
    }

    let file: WeightsFile = input::parse_toml(Lines::new(path, Cursor::new(bytes))?)?;
    input::check_version(path, file.version)?;
    let terms = Terms::new(|term| file.weights.get(term.key).cloned(), file.patterns.0);
    Ok(Evaluator::from_terms(terms.map_err(|reason| anyhow!("{}: {reason}", named()))?))
}

fn to_toml(terms: &Terms) -> String {
    let mut text = "version = 1\n".to_owned();
    for (term, weights) in &terms.terms {
        let value = match term.form {
            Form::Number => weights[0].to_string(),
            Form::Board => {
                weights
                    .chunks(6)
                    .fold("[\n".to_owned(), |rows, row| format!("{rows}    {row:?},\n"))
                    + "]"
            }
            Form::List(_) => format!("{weights:?}"),
        };
        let _ = writeln!(text, "{} = {value}", term.key);
    }
    terms.patterns.iter().fold(text, |text, pattern| format!("{text}\n{pattern}"))
}
