//! The arguments of `replay`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pentago_core::error::require;
use pentago_core::game::Color;
use pentago_core::limits::Stop;

use crate::commands::replay::{ReplayOptions, replay};
use crate::run::Output;

/// Show a game from a file, check its moves, and find its mistakes
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago replay Output.txt --review
  pentago replay Output.txt --step
  pentago replay moves.txt --first b --json
  pentago replay class/*/Output.txt
  pentago replay results/match/games.csv --game 7")]
pub(super) struct ReplayArgs {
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

pub(super) fn run(args: ReplayArgs, stop: &Stop) -> Result<()> {
    let ReplayArgs { files, first, game, review, step, chart, json } = args;
    let is_picture = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case("svg") || extension.eq_ignore_ascii_case("png")
    };
    require!(
        chart.as_ref().is_none_or(is_picture),
        "--chart needs a file name that ends in .svg or .png"
    );
    let review = review || chart.is_some();
    let options = ReplayOptions { files, first, game, json, step, review, chart };
    replay(&options, &mut Output, stop)
}
