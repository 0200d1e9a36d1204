//! Shows a game from a file, or gives a verdict on each of many.

mod review;
mod step;
mod text;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pentago_coach::record::Record;
use pentago_core::error::require;
use pentago_core::game::{Color, Move};
use pentago_core::limits::Stop;
use pentago_core::text::printable;
use pentago_core::words::counted;
use serde_json::{Value as Json, json};

use crate::files::check_writable;
use crate::record_files;
use crate::run::{note, write_result};
use crate::terminal::dialogue::Dialogue;
use crate::terminal::view::BoardStyle;
use step::Stepper;

pub(crate) struct ReplayOptions {
    pub files: Vec<PathBuf>,
    /// Who moves first, where a file leaves that open.
    pub first: Option<Color>,
    /// The game to take from a file of several.
    pub game: Option<u64>,
    pub json: bool,
    pub review: bool,
    /// Show one move at a time, and ask what to do next.
    pub step: bool,
    /// Where to draw the review's evaluation.
    pub chart: Option<PathBuf>,
}

pub(crate) fn replay(options: &ReplayOptions, output: &mut impl Write, stop: &Stop) -> Result<()> {
    require!(
        !options.review || options.files.len() == 1,
        "a review is of one game, so give one file"
    );
    require!(!options.step || options.files.len() == 1, "--step is for one game, so give one file");
    options.chart.as_deref().map_or(Ok(()), check_writable)?;
    let (mut count, mut refused) = (0, 0);
    for file in &options.files {
        stop.check()?;
        let mut games = record_files::read(file, options.first, options.game)
            .unwrap_or_else(|error| vec![Err(error)]);
        let is_one_of_many = games.len() > 1;
        if !is_one_of_many && options.files.len() == 1 {
            return show(file, &games.remove(0)?, options, output, stop);
        }
        require!(
            !options.review && !options.step,
            "{} holds {} games: choose one to {} with --game N",
            file.display(),
            games.len(),
            if options.review { "review" } else { "step through" }
        );
        let path = file.display().to_string();
        for (number, game) in (options.game.unwrap_or(1)..=u64::MAX).zip(games) {
            let name = if is_one_of_many { format!("{path}, game {number}") } else { path.clone() };
            // The line that is printed names the file already.
            let game = game.map_err(|error| {
                let text = format!("{error:#}");
                text.strip_prefix(&format!("{path}, ")).unwrap_or(&text).to_owned()
            });
            if options.json {
                let mut object =
                    game.as_ref().map_or_else(|error| json!({ "error": error }), to_json);
                object["file"] = json!(path);
                object["game"] = json!(number);
                writeln!(output, "{object}")?;
            } else {
                writeln!(output, "{}", printable(&format!("{name}: {}", verdict(&game))))?;
            }
            game.iter().for_each(|record| say_notes(&name, record));
            (count, refused) = (count + 1, refused + usize::from(game.is_err()));
        }
    }
    ensure!(refused == 0, "refused {refused} of {}", counted(count, "game"));
    Ok(())
}

fn verdict(game: &Result<Record, String>) -> String {
    match game {
        Ok(record) => format!(
            "{}; moves: {}, boards checked: {}",
            record.outcome().map_or("unfinished", |outcome| outcome.phrase()),
            record.game.moves().len(),
            record.boards_checked
        ),
        Err(reason) => format!("refused: {reason}"),
    }
}

fn say_notes(source: &str, record: &Record) {
    record.notes.iter().for_each(|remark| note(&format!("note: {source}: {remark}")));
}

fn to_json(record: &Record) -> Json {
    let (game, outcome) = (&record.game, record.outcome());
    json!({
        "final_position": game.position().rows(),
        "result": outcome.map(|outcome| outcome.to_string()),
        "start": game.start().to_string(),
        "moves": Vec::from_iter(game.moves().iter().map(Move::to_string)),
        "side_to_move": outcome.is_none().then(|| game.position().side_to_move().to_string()),
        "boards_checked": record.boards_checked,
        "positions": Vec::from_iter(game.turns().map(|(before, mv)| before.after(mv).to_string())),
    })
}

fn show(
    file: &Path,
    record: &Record,
    options: &ReplayOptions,
    output: &mut impl Write,
    stop: &Stop,
) -> Result<()> {
    let review = options.review.then(|| text::review(&record.game, stop)).transpose()?;
    if let (Some(review), Some(path)) = (&review, &options.chart) {
        write_result(path, &review::chart(review).to_bytes(path)?)?;
    }
    if options.step {
        say_notes(&file.display().to_string(), record);
        return Stepper { record, dialogue: Dialogue::new(stop)?, review }.run();
    } else if options.json {
        let mut object = to_json(record);
        if let Some(review) = &review {
            object["review"] = review.to_json();
        }
        writeln!(output, "{object}")?;
    } else {
        write!(output, "{}", text::whole_game(record, review.as_ref(), BoardStyle::of_stdout()))?;
    }
    // Last, so that they have not scrolled away.
    say_notes(&file.display().to_string(), record);
    Ok(())
}
