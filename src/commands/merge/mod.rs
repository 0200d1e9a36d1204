//! Joins the shards of a run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::lab::report::Report;
use crate::lab::run::{
    Destination, GameRow, Ledger, LogRow, Manifest, MoveRow, RowLog, RunFolder, Shard, note,
    read_rows, rows_of,
};
use crate::lab::tournament::{
    Calendar, Schedule, Standings, TournamentFile, check_size, report_of,
};
use crate::support::files::keep_copy;
use crate::support::input;
use crate::support::limits::Stop;

/// Writes the games of all shards, in order, as the run that they are parts of.
pub(crate) fn merge(folders: &[PathBuf], destination: &Destination, stop: &Stop) -> Result<Report> {
    let (manifest, shards) = survey(folders)?;
    let schedule = Schedule::of(&manifest)?;
    let games = check_complete(&schedule, &shards)?;
    let is_a_shard = |out: &Path| {
        shards.iter().any(|shard| shard.canonicalize().ok() == out.canonicalize().ok())
    };
    ensure!(
        !destination.folder.as_deref().is_some_and(is_a_shard),
        "--out is one of the shards: choose another folder"
    );
    let mut folder = RunFolder::claim(destination, manifest)?;
    let mut earlier = Standings::new(&schedule);
    drop(folder.open_log(|row: GameRow| earlier.add(&row))?);
    ensure!(
        earlier.games_per_pairing() <= games,
        "{} has more games than the shards. Choose another --out, or add --force to replace it",
        folder.path().display()
    );
    if earlier.game_count() > 0
        && let Some(copy) = keep_copy(&folder.path().join(GameRow::FILE))?
    {
        note(&format!("the earlier games are kept as {}", copy.display()));
    }
    folder.copy_record(shards[0])?;

    let mut standings = Standings::new(&schedule);
    let mut sources = shards
        .iter()
        .map(|shard| Ok((rows_of::<GameRow>(&shard.join(GameRow::FILE))?, BTreeMap::new())))
        .collect::<Result<Vec<_>>>()?;
    RowLog::write_whole(&folder.path().join(GameRow::FILE), |write| {
        for number in Calendar::new(&schedule).numbers(games) {
            stop.check()?;
            // Rows come in order, unless somebody has sorted the file.
            let (rows, early) =
                &mut sources[Shard::of_game(number, shards.len() as u64).number as usize - 1];
            let row = loop {
                if let Some(row) = early.remove(&number) {
                    break row;
                }
                let row = rows
                    .next()
                    .with_context(|| format!("game {number} has gone from its shard"))??;
                early.insert(row.number, row);
            };
            standings.add(&row)?;
            write(&row)?;
        }
        Ok(())
    })?;
    merge_moves(&shards, &mut folder)?;
    folder.publish(report_of(&standings, folder.manifest())?)
}

/// Joins the logs of moves of the shards that kept one, shard after shard.
fn merge_moves(shards: &[&Path], folder: &mut RunFolder) -> Result<()> {
    let logged =
        Vec::from_iter(shards.iter().filter(|shard| Ledger::open(shard).has(MoveRow::FILE)));
    if logged.is_empty() {
        return Ok(());
    }
    folder.open_log(|_: MoveRow| Ok(()))?;
    RowLog::<MoveRow>::write_whole(&folder.path().join(MoveRow::FILE), |write| {
        logged.iter().try_for_each(|shard| read_rows(&shard.join(MoveRow::FILE), |row| write(&row)))
    })
}

/// The manifest of the whole run, and the folder of each shard in order.
fn survey(folders: &[PathBuf]) -> Result<(Manifest, Vec<&Path>)> {
    let mut whole: Option<(Manifest, u64)> = None;
    let mut by_number = BTreeMap::new();
    for folder in folders {
        let (mut manifest, name) = (Manifest::read(folder)?, folder.display());
        let shard = Schedule::of(&manifest).with_context(|| name.to_string())?.shard;
        let shard = shard.with_context(|| format!("{name} is a whole run, not a shard"))?;
        manifest.identity.insert("shard".to_owned(), serde_json::Value::Null);
        let (first, count) = whole.get_or_insert_with(|| (manifest.clone(), shard.count));
        let other_count = (shard.count != *count)
            .then(|| format!("it is one of {} shards, not of {count}", shard.count));
        if let Some(difference) = manifest.difference(first).or(other_count) {
            bail!(
                "{name} is a foreign shard, of another run than {}: {difference}",
                folders[0].display()
            );
        }
        manifest.continue_from(first);
        *first = manifest;
        if let Some(twin) = by_number.insert(shard.number, folder.as_path()) {
            bail!("shard {shard} is repeated: it is in {} and in {name}", twin.display());
        }
    }
    let (manifest, count) = whole.context("no shards were given")?;
    let missing: Vec<String> = (1..=count)
        .filter(|number| !by_number.contains_key(number))
        .map(|number| Shard { number, count }.to_string())
        .collect();
    ensure!(missing.is_empty(), "missing shards: {}", missing.join(", "));
    Ok((manifest, by_number.into_values().collect()))
}

/// The games for each pairing, once every shard is seen to have all of its own.
fn check_complete(schedule: &Schedule, shards: &[&Path]) -> Result<u64> {
    let mut games = 0;
    for folder in shards {
        games = games.max(
            input::read_toml::<TournamentFile>(&folder.join(RunFolder::EXPERIMENT))?
                .games
                .unwrap_or(0),
        );
    }
    check_size(games, schedule.pairings().len(), 0)?;
    let mut unfinished = Vec::new();
    for (number, folder) in (1..).zip(shards) {
        let shard = Shard { number, count: shards.len() as u64 };
        let schedule = Schedule { shard: Some(shard), ..schedule.clone() };
        let mut standings = Standings::new(&schedule);
        read_rows(&folder.join(GameRow::FILE), |row| standings.add(&row))?;
        let lacking = Calendar::new(&schedule)
            .numbers(games)
            .filter(|&number| !standings.played().contains(number))
            .count();
        unfinished.extend(
            (lacking > 0)
                .then(|| format!("shard {shard} in {} lacks {lacking} games", folder.display())),
        );
    }
    ensure!(
        unfinished.is_empty(),
        "{}: run it again with --games {games} to finish it",
        unfinished.join("; ")
    );
    Ok(games)
}
