//! Python code that a spec names: a heuristic, a network for `mcts`, or a whole player.
//!
//! This crate runs no Python. The bindings supply a [`Loader`], and without them such a spec is
//! refused. A value that ends in `.py` is a file, and one that begins with `python:` is an object of
//! the running interpreter.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};

use super::custom::CustomPlayer;
use super::kind::{DEPTH, Kind, NAME, NODES, Plan, Source, TIME};
use super::player::Player;
use super::registry;
use crate::error::BadFile;
use crate::fingerprint::digest;
use crate::heuristic::Heuristic;
use crate::search::mcts::Predictor;
use crate::spec_text::{Key, SpecText};
use crate::text::Files;

/// The keys that may name Python code.
const KEYS: [&str; 4] = ["heuristic", "prior", "network", "player"];
const OBJECT_PREFIX: &str = "python:";
/// The algorithm of a player that is written in Python.
pub(super) const ALGORITHM: &str = "python";

/// Loaded code. Only the part that suits its key is called.
pub trait Code: Heuristic + Predictor {
    fn new_player(&self) -> Result<Box<dyn Player>>;

    /// A fingerprint of the code and of the data that it uses.
    fn version(&self) -> String;
}

/// Takes the key, the name of a file or an object, and the text of a file.
pub type Loader = fn(&str, &str, Option<&[u8]>) -> Arc<dyn Code>;

static LOADER: OnceLock<Loader> = OnceLock::new();

/// Lets every spec that this process reads from now on name Python code.
pub fn set_loader(loader: Loader) {
    LOADER.get_or_init(|| loader);
    let player = Key::new("player", "FILE.py", "", "a file with a class Player");
    let plan = |source: &Source| {
        let code = Arc::clone(&source.script.context("python needs player=FILE.py")?.code);
        let start = move |_: &_| Ok(CustomPlayer(code.new_player()?));
        Ok(Plan { uses_chance: true, ..Plan::new(start) })
    };
    registry::add(Kind {
        name: ALGORITHM,
        help: "a player that is written in Python",
        keys: vec![player, DEPTH, NODES, TIME, NAME],
        plan: Arc::new(plan),
    });
}

/// The Python code of one spec.
pub struct Script {
    pub(super) key: &'static str,
    pub(super) code: Arc<dyn Code>,
    origin: Origin,
    recorded_name: OnceLock<String>,
}

enum Origin {
    File(Vec<u8>),
    Object(String),
}

impl Script {
    pub(super) fn named_in(spec_text: &SpecText, files: &dyn Files) -> Result<Option<Script>> {
        let is_python =
            |name: &&str| name.starts_with(OBJECT_PREFIX) || name.to_lowercase().ends_with(".py");
        let named = |key| Some((key, spec_text.get(key).filter(is_python)?));
        let Some((key, name)) = KEYS.into_iter().find_map(named) else { return Ok(None) };
        let load = LOADER.get().with_context(|| {
            format!(
                "{key}={name} is Python, which only the pentago command that pip installs can \
                 run: see docs/python.md"
            )
        })?;
        let (code, origin) = if name.starts_with(OBJECT_PREFIX) {
            (load(key, name, None), Origin::Object(name.to_owned()))
        } else {
            let (path, text) = files.read(name).map_err(BadFile)?;
            (load(key, &path, Some(&text)), Origin::File(text))
        };
        Ok(Some(Script { key, code, origin, recorded_name: OnceLock::new() }))
    }

    /// What a run calls it. That follows from its version, so no run is continued with another.
    pub(super) fn recorded_name(&self) -> &str {
        self.recorded_name.get_or_init(|| {
            let version = self.code.version();
            match &self.origin {
                Origin::File(text) => {
                    format!("weights-{}.py", digest(&[text, version.as_bytes()].concat()))
                }
                Origin::Object(name) => {
                    format!("{}@{version}", name.rsplit_once('@').map_or(&name[..], |pair| pair.0))
                }
            }
        })
    }

    pub(super) fn file(&self) -> Option<&[u8]> {
        if let Origin::File(text) = &self.origin { Some(text) } else { None }
    }
}

struct Raised(anyhow::Error);

/// Ends a search from within its heuristic, which has no way to return an error. It unwinds to the
/// nearest [`catch`], so the search stores no made-up value and pays for no check.
pub fn raise(error: anyhow::Error) -> ! {
    resume_unwind(Box::new(Raised(error)))
}

/// Runs `work`, and returns any error that is raised in it.
pub fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| match payload.downcast() {
        Ok(raised) => {
            let Raised(error) = *raised;
            Err(error)
        }
        Err(panic) => resume_unwind(panic),
    })
}
