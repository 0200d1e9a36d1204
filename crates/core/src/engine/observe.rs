//! A tree search that somebody watches.

use anyhow::{Result, ensure};

use super::player::{Analysis, Player, Request};
use super::spec::EngineSpec;
use super::tree::TreePlayer;
use crate::error::UsageError;
use crate::game::Position;
use crate::limits::Stop;
use crate::search::{ALGORITHMS, Observer};

/// One search on empty tables, with an observer.
pub fn observe(
    spec: &EngineSpec,
    position: &Position,
    seed: u64,
    stop: &Stop,
    observer: &mut dyn Observer,
) -> Result<Analysis> {
    let (Some(config), Some(evaluator)) = (&spec.plan.tree, spec.evaluator()) else {
        let known = Vec::from_iter(ALGORITHMS.iter().map(|algorithm| algorithm.name)).join(", ");
        return Err(
            UsageError(format!("{} cannot be traced: use one of {known}", spec.name())).into()
        );
    };
    if let Some(key) = config.untraceable_key() {
        return Err(UsageError(format!("a search with {key} cannot be traced")).into());
    }
    ensure!(position.outcome().is_none(), "the game is over in {position}");
    let mut player = TreePlayer::new(config, evaluator)?;
    player.new_game(seed);
    Ok(player
        .search(&Request { position, limits: spec.limits(), stop, excluded: &[] }, Some(observer)))
}
