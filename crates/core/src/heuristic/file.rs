//! Heuristics by name or from a file.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::io::Cursor;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::pattern::PatternList;
use super::term::{TERMS, Term, WeightLayout};
use super::{Evaluator, Network, Terms, custom};
use crate::error::BadFile;
use crate::text::{Files, Lines, TomlText, check_version};

/// A network would be most of a browser's download, so there its file is left empty.
macro_rules! built_in {
    ($($name:literal $extension:literal),+) => {
        [$(($name, match $extension.as_bytes() {
            b"net" if cfg!(target_family = "wasm") => &[],
            _ => include_bytes!(concat!("../../weights/", $name, ".", $extension)),
        })),+]
    };
}

/// Gives the file of a built-in network by its name.
type NetworkSource = fn(&str) -> Result<Vec<u8>>;

static NETWORK_SOURCE: OnceLock<NetworkSource> = OnceLock::new();

/// The heuristics that have names, with their files.
pub(super) static BUILT_IN: [(&str, &[u8]); 7] = built_in![
    "lines" "toml", "none" "toml", "cells" "toml", "runs" "toml", "twists" "toml",
    "learned" "net", "seasoned" "net"
];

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
                        WeightLayout::Number => vec![map.next_value()?],
                        WeightLayout::List(_) => map.next_value()?,
                        WeightLayout::Board => map.next_value::<BoardWeights>()?.0,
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
pub struct Loaded {
    pub evaluator: Evaluator,
    /// The weights as a file in standard form, unless the heuristic is built in.
    pub file: Option<Arc<[u8]>>,
}

impl Evaluator {
    /// The heuristic with this name, or else the file at this path.
    pub fn load(name: &str, files: &dyn Files) -> Result<Loaded> {
        let mut registered = custom::registered();
        if let Some(heuristic) = registered.remove(&name.to_lowercase()[..]) {
            return Ok(Loaded { evaluator: Evaluator::Custom(heuristic), file: None });
        }
        if let Some(evaluator) = built_in(&name.to_lowercase())? {
            return Ok(Loaded { evaluator, file: None });
        }
        ensure!(
            files.exists(name) || name.contains('.'),
            "unknown heuristic {name:?}: give a weights file or one of {}",
            Vec::from_iter(BUILT_IN.iter().map(|file| file.0).chain(registered.into_keys()))
                .join(", ")
        );
        let read = files.read(name).and_then(|(name, bytes)| parse(&name, &bytes));
        let evaluator = read.map_err(BadFile)?;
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
    /// Says where WebAssembly gets a network when it is first needed.
    pub fn set_source(source: NetworkSource) {
        NETWORK_SOURCE.get_or_init(|| source);
    }

    /// `learned`, even where another heuristic has taken that name over.
    pub fn shipped() -> Result<Arc<Network>> {
        match built_in("learned")? {
            Some(Evaluator::Network(network)) => Ok(network),
            _ => unreachable!("the network is built in"),
        }
    }
}

/// A network is large, and every engine of a run would build its own.
fn built_in(name: &str) -> Result<Option<Evaluator>> {
    static LOADED: Mutex<BTreeMap<&str, Evaluator>> = Mutex::new(BTreeMap::new());
    let Some(&(name, bytes)) = BUILT_IN.iter().find(|file| file.0 == name) else { return Ok(None) };
    let mut loaded = crate::threads::lock(&LOADED);
    let evaluator = match (loaded.get(name), NETWORK_SOURCE.get()) {
        (Some(evaluator), _) => evaluator.clone(),
        (None, Some(source)) if bytes.is_empty() => parse(name, &source(name)?)?,
        (None, _) => parse(name, bytes)?,
    };
    Ok(Some(loaded.entry(name).or_insert(evaluator).clone()))
}

fn parse(name: &str, bytes: &[u8]) -> Result<Evaluator> {
    if Network::is_network_file(bytes) {
        let network = Network::from_bytes(bytes).with_context(|| name.to_owned())?;
        return Ok(Evaluator::Network(Arc::new(network)));
    }
    let file: WeightsFile =
        TomlText::new(Lines::new(name, Cursor::new(bytes.to_vec()))?)?.parse()?;
    check_version(name, file.version)?;
    let terms = Terms::new(|term| file.weights.get(term.key).cloned(), file.patterns.0);
    Ok(Evaluator::from_terms(terms.map_err(|reason| anyhow!("{name}: {reason}"))?))
}

fn to_toml(terms: &Terms) -> String {
    let mut text = "version = 1\n".to_owned();
    for (term, weights) in &terms.terms {
        let value = match term.form {
            WeightLayout::Number => weights[0].to_string(),
            WeightLayout::Board => {
                weights
                    .chunks(6)
                    .fold("[\n".to_owned(), |rows, row| format!("{rows}    {row:?},\n"))
                    + "]"
            }
            WeightLayout::List(_) => format!("{weights:?}"),
        };
        let _ = writeln!(text, "{} = {value}", term.key);
    }
    terms.patterns.iter().fold(text, |text, pattern| format!("{text}\n{pattern}"))
}
