//! Shows a game from a file, or gives a verdict on each of many.

mod review;
mod step;
mod text;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use pentago_coach::record::Record;
use pentago_core::error::require;
use pentago_core::game::{Color, Move};
use pentago_core::limits::Stop;
use pentago_core::text::printable;
use pentago_core::words::counted;
use serde_json::{Value as Json, json};

use crate::files::check_writable;
use crate::record_files;
use crate::report::has_extension;
use crate::run::{Output, note, write_result};
use crate::terminal::dialogue::Dialogue;
use crate::terminal::view::BoardStyle;
use step::Stepper;

/// Show a game from a file, check its moves, and find its mistakes
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago replay Output.txt --review
  pentago replay Output.txt --step
  pentago replay moves.txt --first b --json
  pentago replay class/*/Output.txt
  pentago replay results/match/games.csv --game 7")]
pub(crate) struct ReplayArgs {
    /// A transcript, saved game, list of moves, other program's log, or games.csv; several get a verdict each
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Who moves first, where no board or colour shows it; this overrules a heading [default: w]
    #[arg(long, value_name = "w|b")]
    first: Option<Color>,
    /// The game to take from a file of several
    #[arg(long, value_name = "N")]
    game: Option<u64>,
    /// Mark the moves that threw away a win or a tie, and give better ones
    #[arg(long)]
    review: bool,
    /// Go one move at a time, see mistakes punished, and try other moves
    #[arg(long, conflicts_with = "json")]
    step: bool,
    /// Also draw the review's evaluation, as .svg or .png
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(mut args: ReplayArgs, stop: &Stop) -> Result<()> {
    let is_picture = |path: &PathBuf| has_extension(path, "svg") || has_extension(path, "png");
    require!(
        args.chart.as_ref().is_none_or(is_picture),
        "--chart needs a file name that ends in .svg or .png"
    );
    args.review |= args.chart.is_some();
    require!(!args.review || args.files.len() == 1, "a review is of one game, so give one file");
    require!(!args.step || args.files.len() == 1, "--step is for one game, so give one file");
    args.chart.as_deref().map_or(Ok(()), check_writable)?;
    let (mut count, mut refused) = (0, 0);
    for file in &args.files {
        stop.check()?;
        let mut games = record_files::read(file, args.first, args.game)
            .unwrap_or_else(|error| vec![Err(error)]);
        let is_one_of_many = games.len() > 1;
        if !is_one_of_many && args.files.len() == 1 {
            return show(file, &games.remove(0)?, &args, stop);
        }
        require!(
            !args.review && !args.step,
            "{} holds {} games: choose one to {} with --game N",
            file.display(),
            games.len(),
            if args.review { "review" } else { "step through" }
        );
        let path = file.display().to_string();
        for (number, game) in (args.game.unwrap_or(1)..=u64::MAX).zip(games) {
            let name = if is_one_of_many { format!("{path}, game {number}") } else { path.clone() };
            // The line that is printed names the file already.
            let game = game.map_err(|error| {
                let text = format!("{error:#}");
                text.strip_prefix(&format!("{path}, ")).unwrap_or(&text).to_owned()
            });
            if args.json {
                let mut object =
                    game.as_ref().map_or_else(|error| json!({ "error": error }), to_json);
                object["file"] = json!(path);
                object["game"] = json!(number);
                writeln!(Output, "{object}")?;
            } else {
                writeln!(Output, "{}", printable(&format!("{name}: {}", verdict(&game))))?;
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

fn show(file: &Path, record: &Record, args: &ReplayArgs, stop: &Stop) -> Result<()> {
    let review = args.review.then(|| text::review(&record.game, stop)).transpose()?;
    if let (Some(review), Some(path)) = (&review, &args.chart) {
        write_result(path, &review::chart(review).to_bytes(path)?)?;
    }
    if args.step {
        say_notes(&file.display().to_string(), record);
        return Stepper { record, dialogue: Dialogue::new(stop)?, review }.run();
    } else if args.json {
        let mut object = to_json(record);
        if let Some(review) = &review {
            object["review"] = review.to_json();
        }
        writeln!(Output, "{object}")?;
    } else {
        write!(Output, "{}", text::whole_game(record, review.as_ref(), BoardStyle::of_stdout()))?;
    }
    // Last, so that they have not scrolled away.
    say_notes(&file.display().to_string(), record);
    Ok(())
}
