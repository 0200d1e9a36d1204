//! The shards of `selfplay` as one run.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pentago_core::limits::Stop;
use pentago_core::text::TomlText;

use super::shards::check_complete;
use crate::files;
use crate::report::Report;
use crate::run::{
    Destination, GameRow, LogRow, Manifest, MoveRow, RunFolder, Shard, WrittenFiles, read_rows,
    rows_of,
};
use crate::tournament::{GameNumbering, Schedule, Standings, TournamentFile, check_size, report};

/// The memory for the rows of a sorted shard that are read before their turn.
const MAX_EARLY_BYTES: usize = 1 << 30;

/// About how much memory a row takes.
fn bytes_of(row: &GameRow) -> usize {
    let texts = row.names.iter().chain([&row.forfeit_reason, &row.forfeit_error]);
    2000 + texts.map(String::len).sum::<usize>()
}

pub(super) fn merge(
    manifest: Manifest,
    shards: &[&Path],
    destination: &Destination,
    stop: &Stop,
) -> Result<Report> {
    let schedule = Schedule::of(&manifest)?;
    let games = games_per_pairing(&schedule, shards)?;
    let mut folder = RunFolder::claim(destination, manifest)?;
    let mut earlier = Standings::new(&schedule);
    drop(folder.open_log(|row: GameRow| earlier.add(&row))?);
    ensure!(
        earlier.games_per_pairing() <= games,
        "{} has more games than the shards. Choose another --out, or add --force to replace it",
        folder.path().display()
    );
    folder.copy_record(shards[0])?;

    let mut standings = Standings::new(&schedule);
    let open =
        |shard: &&Path| Ok((rows_of::<GameRow>(&shard.join(GameRow::FILE))?, BTreeMap::new()));
    let mut sources = shards.iter().map(open).collect::<Result<Vec<_>>>()?;
    folder.replace_log(|write| {
        let mut held = 0;
        for number in GameNumbering::new(&schedule).numbers(games) {
            stop.check()?;
            // Rows come in order, unless somebody has sorted the file.
            let (rows, early) =
                &mut sources[Shard::of_game(number, shards.len() as u64).number as usize - 1];
            let row = loop {
                if let Some(row) = early.remove(&number) {
                    held -= bytes_of(&row);
                    break row;
                }
                let gone = || format!("game {number} has gone from its shard");
                let row = rows.next().with_context(gone)??;
                held += bytes_of(&row);
                ensure!(
                    held <= MAX_EARLY_BYTES,
                    "too many games are out of order to merge: sort each shard's {} by game",
                    GameRow::FILE
                );
                early.insert(row.number, row);
            };
            standings.add(&row)?;
            write(&row)?;
        }
        Ok(())
    })?;
    merge_moves(shards, &mut folder)?;
    folder.publish(report(&standings, folder.manifest(), folder.path())?)
}

/// Joins the logs of moves of the shards that kept one, shard after shard.
fn merge_moves(shards: &[&Path], folder: &mut RunFolder) -> Result<()> {
    let logged =
        Vec::from_iter(shards.iter().filter(|shard| WrittenFiles::open(shard).has(MoveRow::FILE)));
    if logged.is_empty() {
        return Ok(());
    }
    folder.replace_log::<MoveRow>(|write| {
        logged.iter().try_for_each(|shard| read_rows(&shard.join(MoveRow::FILE), |row| write(&row)))
    })
}

/// The games for each pairing, once every shard is seen to have all of its own.
fn games_per_pairing(schedule: &Schedule, shards: &[&Path]) -> Result<u64> {
    let mut games = 0;
    for folder in shards {
        let toml = TomlText::new(files::read_lines(&folder.join(RunFolder::EXPERIMENT))?)?;
        games = games.max(toml.parse::<TournamentFile>()?.games.unwrap_or(0));
    }
    check_size(games, schedule.pairings().len(), 0)?;
    let mut missing = Vec::new();
    for (number, folder) in (1..).zip(shards) {
        let shard = Shard { number, count: shards.len() as u64 };
        let schedule = Schedule { shard: Some(shard), ..schedule.clone() };
        let mut standings = Standings::new(&schedule);
        read_rows(&folder.join(GameRow::FILE), |row| standings.add(&row))?;
        missing.push(standings.unplayed(games));
    }
    check_complete(shards, &missing, "game", &format!("--games {games}"))?;
    Ok(games)
}
