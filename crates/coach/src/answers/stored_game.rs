//! A live game as the static site keeps it in the browser's store, and hands it from one worker to
//! another. So a worker can be ended at any moment, and every tab sees the same game.

use anyhow::{Context, Result, ensure};
use pentago_core::game::Color;
use serde::{Deserialize, Serialize};

use super::frames::MoveList;
use super::live_game::{LiveGame, Progress};
use super::opponents::Opponents;
use crate::play::session::{Command, Session};
use crate::play::setup::Setup;
use crate::record::Names;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredGame {
    version: u32,
    game: MoveList,
    /// White's first, as are the levels.
    names: [String; 2],
    levels: [Option<String>; 2],
    seed: u64,
    is_resigned: bool,
    progress: Progress,
}

pub(super) fn write(game: &LiveGame<()>, opponents: &Opponents) -> Result<String> {
    let Setup { names, engines, seed, .. } = &*game.session.setup;
    Ok(serde_json::to_string(&StoredGame {
        version: VERSION,
        game: MoveList::of(game.session.game()),
        names: names.0.clone(),
        levels: Color::BOTH.map(|color| opponents.key_of(engines[color.index()].as_ref()?)),
        seed: *seed,
        is_resigned: game.session.resigned().is_some(),
        progress: game.progress.clone(),
    })?)
}

/// The page knows this error by its first words, and begins a new game.
pub(super) fn read(text: &str, opponents: &Opponents) -> Result<LiveGame<()>> {
    parse(text, opponents).context("the stored game cannot be read")
}

fn parse(text: &str, opponents: &Opponents) -> Result<LiveGame<()>> {
    let stored: StoredGame = serde_json::from_str(text).ok().context("it is damaged")?;
    ensure!(stored.version == VERSION, "a later version of this site has stored it");
    let [white, black] =
        stored.levels.map(|level| level.map(|key| opponents.engine_by_key(&key)).transpose());
    let (mut session, _) = Session::start(Setup {
        game: stored.game.replay()?,
        names: Names(stored.names),
        engines: [white?, black?],
        seed: stored.seed,
    })?;
    if stored.is_resigned {
        session.handle(Command::Resign);
    }
    Ok(LiveGame::resume(session, stored.progress, ()))
}
