//! How hard the AI plays: ten numbered levels, and four names.

use anyhow::{Result, anyhow};
use pentago_core::engine::EngineSpec;
use pentago_core::text::NoFiles;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    pub name: &'static str,
    pub(crate) spec: &'static str,
    pub description: &'static str,
}

const BEST: &str = "best:time=1s,threads=all,ties=random";

/// From the weakest to the strongest.
const LEVELS: [(&str, &str, &str); 14] = [
    ("1", "novice:twists=0,diagonals=10,defence=10", "hardly ever blocks, and foresees no twist"),
    ("2", "novice:twists=0,diagonals=40,defence=45", "blocks now and then, and foresees no twist"),
    ("3", "novice:twists=0,diagonals=70,defence=75", "mostly blocks, but foresees no twist"),
    ("4", "novice:twists=25,diagonals=80,defence=85", "misses most twists, and some diagonals"),
    (
        "easy",
        "alphabeta:depth=1,ties=random",
        "between 4 and 5; takes a win, but misses threats that need a twist",
    ),
    ("5", "novice:twists=50", "always looks, but misses half of the twists"),
    ("6", "pvs:depth=1,heuristic=twists,hash=0,ties=random", "minds the twists, but plans nothing"),
    ("7", "pvs:depth=2,heuristic=twists,hash=0,ties=random", "also weighs each of your replies"),
    (
        "medium",
        "alphabeta:depth=4,killers=on,ties=random",
        "about level 7; looks two moves of each side ahead",
    ),
    (
        "8",
        "pvs:depth=1,heuristic=learned,hash=0,ties=random",
        "has an expert's eye, but does not look ahead",
    ),
    (
        "hard",
        "pvs:depth=5,heuristic=twists,ties=random",
        "about level 8; looks further, and minds the twists",
    ),
    ("9", "best:nodes=10000,solver=off,ties=random", "the strongest engine, at a glance"),
    ("10", BEST, "the strongest engine, with a second for each move"),
    ("best", BEST, "the same as 10"),
];

impl Level {
    pub fn all() -> impl Iterator<Item = Level> {
        LEVELS.into_iter().map(|(name, spec, description)| Level { name, spec, description })
    }

    pub fn named(name: &str) -> Option<Level> {
        Level::all().find(|level| level.name.eq_ignore_ascii_case(name))
    }

    pub fn engine(self) -> Result<EngineSpec> {
        built_in_engine(self.spec)
    }
}

/// A spec of our own fails only if its network cannot be had. The error does not quote the spec,
/// which the player has never seen.
pub(crate) fn built_in_engine(spec: &str) -> Result<EngineSpec> {
    EngineSpec::parse(spec, &NoFiles).map_err(|error| anyhow!("{}", error.root_cause()))
}

impl Default for Level {
    fn default() -> Level {
        Level::named("medium").expect("it is in the table")
    }
}
