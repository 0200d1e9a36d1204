use anyhow::Result;

use crate::engine::EngineSpec;

/// How hard the AI plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Level {
    Easy,
    Medium,
    Hard,
    Best,
}

impl Level {
    pub fn engine(self) -> Result<EngineSpec> {
        let spelling = match self {
            Level::Easy => "alphabeta:depth=1,ties=random",
            Level::Medium => "alphabeta:depth=4,killers=on,ties=random",
            Level::Hard => "pvs:depth=5,heuristic=twists,ties=random",
            Level::Best => "best:time=1s,threads=all,ties=random",
        };
        EngineSpec::parse(spelling, None)
    }
}
