//! The engines that the page may choose from, by their index in a list. It cannot describe an
//! engine itself, so it cannot name a program or a file.

use anyhow::{Context, Result};
use pentago_core::engine::EngineSpec;
use serde_json::{Value as Json, json};

use crate::play::level::Level;

struct Opponent {
    name: String,
    description: &'static str,
    engine: EngineSpec,
}

pub struct Opponents(Vec<Opponent>);

impl Opponents {
    /// The levels, and then any other engine that the command line has `given`.
    pub fn new<'a>(given: impl Iterator<Item = &'a EngineSpec>) -> Result<Opponents> {
        let mut opponents = Opponents(Vec::new());
        for level in Level::all() {
            let name = match level.name.parse::<u8>() {
                Ok(number) => format!("Level {number}"),
                Err(_) => level.name[..1].to_uppercase() + &level.name[1..],
            };
            opponents.add(name, level.description, level.engine()?);
        }
        for engine in given {
            opponents.add(engine.name().to_owned(), "from the command line", engine.clone());
        }
        Ok(opponents)
    }

    fn add(&mut self, name: String, description: &'static str, engine: EngineSpec) {
        if self.index_of(&engine.to_string()).is_none() {
            self.0.push(Opponent { name, description, engine });
        }
    }

    pub(super) fn index_of(&self, spec: &str) -> Option<usize> {
        self.0.iter().position(|opponent| opponent.engine.to_string() == spec)
    }

    pub(super) fn engine(&self, index: usize) -> Result<EngineSpec> {
        Ok(self.0.get(index).context("there is no such opponent")?.engine.clone())
    }

    /// The one to play against where nothing says which.
    pub(super) fn usual(&self) -> Option<usize> {
        self.index_of(&Level::default().engine().ok()?.to_string())
    }

    pub(super) fn to_json(&self) -> Json {
        let entry = |one: &Opponent| json!({ "name": one.name, "description": one.description });
        json!({ "list": Json::from_iter(self.0.iter().map(entry)), "usual": self.usual() })
    }
}
