//! The arguments of `play`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pentago_coach::play::level::Level;
use pentago_core::game::{Color, Position};
use pentago_core::limits::{Stop, parse_time};

use super::options::{Choice, Mode, PlayOptions, Seat};
use super::{browser, terminal};
use crate::commands::flags;

/// Play a game, in the terminal or in your browser
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago play --browser
  pentago play --level easy
  pentago play --color w --first human --engine minimax:depth=2
  pentago play --resume Output.txt
  pentago play --resume Output.txt --after 12
  pentago play --two-players --name Ann --name Ben
  pentago play --watch --level hard --level best")]
pub(crate) struct PlayArgs {
    /// Play on a page with a board, analysis, review and puzzles
    #[arg(long)]
    browser: bool,
    /// The page's port on this machine [default: a free one]
    #[arg(long, value_name = "N", requires = "browser")]
    port: Option<u16>,
    /// Print the page's address without opening it
    #[arg(long, requires = "browser")]
    no_open: bool,
    /// Your token; with --two-players or --watch, the first player's
    #[arg(long, value_name = "w|b|random", value_parser = color_choice)]
    color: Option<Choice<Color>>,
    /// Who moves first
    #[arg(long, value_name = "human|ai|random", value_parser = seat_choice, conflicts_with_all = ["two_players", "watch"])]
    first: Option<Choice<Seat>>,
    /// How hard the AI plays [default: medium]
    #[arg(long, ignore_case = true, value_parser = level(), conflicts_with = "engine")]
    level: Vec<Level>,
    /// The engine that plays the AI, such as minimax:depth=2
    #[arg(long, value_name = "E")]
    engine: Vec<String>,
    /// Two people play at one keyboard; the first --name begins
    #[arg(long, conflicts_with = "watch")]
    two_players: bool,
    /// Watch two engines; give --level or --engine once for both or once for each
    #[arg(long)]
    watch: bool,
    /// Your name; given again, your opponent's
    #[arg(long)]
    name: Vec<String>,
    /// Decides everything random, so that a game can be played again [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The transcript; an earlier one is kept under another name
    #[arg(long, value_name = "FILE", default_value = "Output.txt")]
    output: PathBuf,
    /// Start from this position, or from the one after these moves
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = flags::position, conflicts_with = "resume")]
    position: Option<Position>,
    /// Continue an unfinished game from any file that replay reads
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Resume after move N, also in a game that is over
    #[arg(long, value_name = "N", requires = "resume")]
    after: Option<usize>,
    /// The least time between moves when watching on a terminal or a page
    #[arg(long, value_name = "T", default_value = "1s", value_parser = parse_time)]
    delay: Duration,
}

fn color_choice(text: &str) -> Result<Choice<Color>, &'static str> {
    match text.parse() {
        Ok(color) => Ok(Choice::Fixed(color)),
        Err(_) if text.eq_ignore_ascii_case("random") => Ok(Choice::Random),
        Err(_) => Err("expected w, b or random"),
    }
}

fn seat_choice(text: &str) -> Result<Choice<Seat>, &'static str> {
    match text.to_lowercase().as_str() {
        "human" => Ok(Choice::Fixed(Seat::Human)),
        "ai" => Ok(Choice::Fixed(Seat::Ai)),
        "random" => Ok(Choice::Random),
        _ => Err("expected human, ai or random"),
    }
}

fn level() -> impl TypedValueParser<Value = Level> {
    let names = Level::all().map(|level| PossibleValue::new(level.name).help(level.description));
    PossibleValuesParser::new(names).try_map(|name| Level::named(&name).ok_or("no such level"))
}

pub(crate) fn run(args: PlayArgs, stop: &Stop) -> Result<()> {
    let levels = args.level.into_iter().map(Level::engine);
    let engines = args.engine.iter().map(|spec| flags::engine(spec));
    let options = PlayOptions {
        mode: args.two_players.then_some(Mode::TwoPeople).or(args.watch.then_some(Mode::Watch)),
        color: args.color,
        first: args.first,
        engines: levels.chain(engines).collect::<Result<_>>()?,
        names: args.name,
        seed: args.seed,
        position: args.position,
        resume: args.resume,
        after: args.after,
        output: args.output,
        delay: args.delay,
    };
    if !args.browser {
        return terminal::play(&options, stop);
    }
    browser::play(&options, args.port, !args.no_open, stop)
}
