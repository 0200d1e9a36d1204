//! The engines that the page may choose from, by their index in a list. It cannot describe an
//! engine itself, so it cannot name a program or a file.

use anyhow::{Context, Result};
use pentago_core::engine::EngineSpec;
use serde_json::{Value as Json, json};

use crate::play::level::{Level, built_in_engine};

struct Opponent {
    /// Stands for it in a link and in a stored game.
    key: String,
    name: String,
    description: &'static str,
    spec: String,
    /// A level's spec is parsed only when it is to play, as that loads its network.
    given: Option<EngineSpec>,
}

pub struct Opponents(Vec<Opponent>);

impl Opponents {
    /// The levels, and then any other engine that the command line has `given`.
    pub fn new<'a>(given: impl IntoIterator<Item = &'a EngineSpec>) -> Opponents {
        let levels = Level::all().map(|Level { name: key, spec, description }| {
            let name = match key.parse::<u8>() {
                Ok(number) => format!("Level {number}"),
                Err(_) => key[..1].to_uppercase() + &key[1..],
            };
            Opponent { key: key.to_owned(), name, description, spec: spec.to_owned(), given: None }
        });
        let others = given.into_iter().zip(1..).map(|(engine, number)| Opponent {
            key: format!("engine{number}"),
            name: engine.name().to_owned(),
            description: "from the command line",
            spec: engine.to_string(),
            given: Some(engine.clone()),
        });
        let mut opponents = Opponents(Vec::new());
        for opponent in levels.chain(others) {
            if opponents.index_of(&opponent.spec).is_none() {
                opponents.0.push(opponent);
            }
        }
        opponents
    }

    pub(super) fn index_of(&self, spec: &str) -> Option<usize> {
        self.0.iter().position(|opponent| opponent.spec == spec)
    }

    pub fn key_of(&self, engine: &EngineSpec) -> Option<String> {
        Some(self.0[self.index_of(&engine.to_string())?].key.clone())
    }

    pub(super) fn engine(&self, index: usize) -> Result<EngineSpec> {
        let Opponent { spec, given, .. } =
            self.0.get(index).context("there is no such opponent")?;
        given.clone().map_or_else(|| built_in_engine(spec), Ok)
    }

    pub fn engine_by_key(&self, key: &str) -> Result<EngineSpec> {
        let index = self.0.iter().position(|opponent| opponent.key == key);
        self.engine(index.with_context(|| format!("there is no level {key:?}"))?)
    }

    /// The one to play against where nothing says which.
    pub(super) fn usual(&self) -> Option<usize> {
        self.index_of(Level::default().spec)
    }

    pub(super) fn to_json(&self) -> Json {
        let entry = |Opponent { key, name, description, spec, .. }: &Opponent| json!({ "key": key, "name": name, "description": description, "spec": spec });
        json!({ "list": Json::from_iter(self.0.iter().map(entry)), "usual": self.usual() })
    }
}
