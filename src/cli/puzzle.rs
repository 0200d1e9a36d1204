//! The arguments of `puzzle`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use pentago_coach::puzzle::{Grade, Theme};
use pentago_core::game::Color;
use pentago_core::limits::Stop;

use crate::commands::puzzle::{PuzzleOptions, puzzle};

#[derive(Clone, Copy, ValueEnum)]
enum ThemeArg {
    /// Force five in a row
    Win,
    /// Find the only move that does not lose
    Defence,
}

/// Solve puzzles: win by force, or find the only defence
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago puzzle
  pentago puzzle --theme win --grade 3 --seed 7
  pentago puzzle --from Output.txt
  pentago puzzle --count 20 --json")]
pub(super) struct PuzzleArgs {
    /// What to look for [default: some of each]
    #[arg(long, ignore_case = true)]
    theme: Option<ThemeArg>,
    /// The length: a win in 1, 3, 5, 7 or 9, counting both sides' moves [default: 2; with --from, any]
    #[arg(long, value_name = "1-5", value_parser = grade)]
    grade: Option<Grade>,
    /// The first puzzle's seed; the next has the next number [default: a new one]
    #[arg(long, value_name = "N", conflicts_with = "from")]
    seed: Option<u64>,
    /// How many puzzles [default: 5; with --from, all]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1_000_000))]
    count: Option<usize>,
    /// Take the puzzles from the games in a transcript, saved game, log, list of moves or games.csv
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The game to take from a file of several
    #[arg(long, value_name = "N", requires = "from", conflicts_with = "seed")]
    game: Option<u64>,
    /// Who moves first, where the file does not show it [default: w]
    #[arg(long, value_name = "w|b", requires = "from", conflicts_with = "seed")]
    first: Option<Color>,
    /// Print a line of JSON for each puzzle, with its solution, and ask nothing
    #[arg(long)]
    json: bool,
}

fn grade(text: &str) -> Result<Grade, &'static str> {
    text.parse().ok().and_then(Grade::new).ok_or("expected a grade from 1 to 5")
}

pub(super) fn run(args: PuzzleArgs, stop: &Stop) -> Result<()> {
    let PuzzleArgs { theme, grade, seed, count, from, game, first, json } = args;
    let theme = theme.map(|theme| match theme {
        ThemeArg::Win => Theme::Win,
        ThemeArg::Defence => Theme::Defence,
    });
    puzzle(&PuzzleOptions { theme, grade, seed, count, from, game, first, json }, stop)
}
