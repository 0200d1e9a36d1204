//! Settles who plays which side, from the flags, a saved game, or by asking.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pentago_coach::play::level::Level;
use pentago_coach::play::setup::{Setup, display_name};
use pentago_coach::record::{Names, Record, Role};
use pentago_core::engine::EngineSpec;
use pentago_core::error::require;
use pentago_core::game::{Color, Game, Position};
use pentago_core::random::Random;

use crate::engines;
use crate::record_files;
use crate::run::note;

const GAME_OVER_ADVICE: &str =
    "See it with pentago replay, or go on from an earlier move with --after N";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    AgainstAi,
    TwoPeople,
    Watch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Human,
    Ai,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice<T> {
    Random,
    Fixed(T),
}

pub(crate) struct PlayOptions {
    /// `None` leaves it to a resumed game, and is otherwise a person against the AI.
    pub mode: Option<Mode>,
    /// The person's colour. Between two people or two engines, it is the first player's.
    pub color: Option<Choice<Color>>,
    pub first: Option<Choice<Seat>>,
    pub engines: Vec<EngineSpec>,
    pub names: Vec<String>,
    pub seed: Option<u64>,
    pub position: Option<Position>,
    pub resume: Option<PathBuf>,
    /// How many moves of the resumed game to keep, if not all.
    pub after: Option<usize>,
    pub output: PathBuf,
    /// Between the moves of two engines, on a terminal or a page.
    pub delay: Duration,
}

/// What a front end asks the person, where the options leave it open.
pub(crate) trait Questions {
    fn color(&mut self) -> Result<Choice<Color>>;
    fn first(&mut self) -> Result<Choice<Seat>>;
    /// Which player of a resumed game the person is.
    fn side_among(&mut self, names: &Names) -> Result<Choice<Color>>;
}

/// A coin is tossed whether or not it is needed, so that the seed alone decides it.
fn resolve<T: Copy>(choice: Choice<T>, options: [T; 2], random: &mut Random) -> T {
    let toss = options[random.below(2)];
    if let Choice::Fixed(value) = choice { value } else { toss }
}

pub(crate) fn set_up(options: &PlayOptions, ask: &mut impl Questions) -> Result<Setup> {
    let record =
        options.resume.as_deref().map(|path| game_to_resume(path, options.after)).transpose()?;
    let seed = options
        .seed
        .or(record.as_ref().and_then(|record| record.seed))
        .unwrap_or_else(Random::fresh_seed);
    let mut random = Random::new(seed, 0);
    let mode = options.mode.unwrap_or(match record.as_ref().map(|record| &record.roles) {
        Some([Role::Person, Role::Person]) => Mode::TwoPeople,
        Some([Role::Engine(_), Role::Engine(_)]) => Mode::Watch,
        _ => Mode::AgainstAi,
    });
    let (default_names, engine_count) = match mode {
        Mode::AgainstAi => (["Human", "AI"], 1),
        Mode::TwoPeople => (["Human 1", "Human 2"], 0),
        Mode::Watch => (["AI 1", "AI 2"], 2),
    };
    require!(
        options.engines.len() <= engine_count,
        "too many engines or levels: a game against the AI takes one, --watch two, and a game of two people none"
    );
    require!(options.names.len() <= 2, "a game has two players, so --name is given at most twice");

    // Player one is the person. Between two people or two engines, it is the one who moves first.
    let (game, player_one) = match &record {
        Some(record) => {
            (record.game.clone(), player_one_of_resumed(record, mode, options, ask, &mut random)?)
        }
        None => new_game(mode, options, ask, &mut random)?,
    };
    let mut setup = Setup { game, names: Names(Default::default()), engines: [None, None], seed };
    for (player, color) in [player_one, !player_one].into_iter().enumerate() {
        let recorded = record
            .as_ref()
            .filter(|record| !record.is_anonymous())
            .map(|record| &record.names.0[color.index()]);
        let name = options.names.get(player).or(recorded).and_then(|name| display_name(name));
        setup.names.0[color.index()] = name.unwrap_or_else(|| default_names[player].to_owned());
        if player + engine_count >= 2 {
            let given = options.engines.get(player + engine_count - 2).or(options.engines.first());
            let engine =
                given.cloned().map_or_else(|| recorded_engine(record.as_ref(), color), Ok)?;
            engine.check_can_play()?;
            setup.engines[color.index()] = Some(engine);
        }
    }
    Ok(setup)
}

fn game_to_resume(path: &Path, after: Option<usize>) -> Result<Record> {
    let mut record = record_files::read_last(path)?;
    record.notes.iter().for_each(|remark| note(&format!("{}: {remark}", path.display())));
    if let Some(after) = after {
        let last = record.game.moves().len();
        require!(after <= last, "--after {after} is too late: the game ends with move {last}");
        record.game.truncate(after);
        record.concession = None;
    }
    Ok(record)
}

fn new_game(
    mode: Mode,
    options: &PlayOptions,
    ask: &mut impl Questions,
    random: &mut Random,
) -> Result<(Game, Color)> {
    const SEATS: [Seat; 2] = [Seat::Human, Seat::Ai];
    let side = options.position.map(|position| position.side_to_move());
    let (first_color, player_one) = match (mode, side, options.color, options.first) {
        (Mode::AgainstAi, None, color, first) => {
            let color = resolve(color.map_or_else(|| ask.color(), Ok)?, Color::BOTH, random);
            let first = first.map_or_else(|| ask.first(), Ok)?;
            (if resolve(first, SEATS, random) == Seat::Human { color } else { !color }, color)
        }
        (Mode::AgainstAi, Some(side), color, Some(Choice::Fixed(first))) => {
            let player_one = if first == Seat::Human { side } else { !side };
            require!(
                color != Some(Choice::Fixed(!player_one)),
                "{} is on move in this position, so --color and --first disagree: give one of them",
                side.name()
            );
            (side, player_one)
        }
        (Mode::AgainstAi, Some(side), color, first) => {
            let color = color.or(first.map(|_| Choice::Random));
            (side, resolve(color.map_or_else(|| ask.color(), Ok)?, Color::BOTH, random))
        }
        (_, side, color, _) => {
            let first = side.unwrap_or_else(|| {
                resolve(color.unwrap_or(Choice::Fixed(Color::White)), Color::BOTH, random)
            });
            (first, first)
        }
    };
    Ok((Game::new(options.position.unwrap_or(Position::start(first_color))), player_one))
}

fn player_one_of_resumed(
    record: &Record,
    mode: Mode,
    options: &PlayOptions,
    ask: &mut impl Questions,
    random: &mut Random,
) -> Result<Color> {
    if let Some((color, how)) = &record.concession {
        anyhow::bail!("this game is over: {} {how}. {GAME_OVER_ADVICE}", record.names.of(*color));
    }
    ensure!(record.game.position().outcome().is_none(), "this game is over. {GAME_OVER_ADVICE}");
    if mode != Mode::AgainstAi {
        return Ok(record.game.start().side_to_move());
    }
    let person = Color::BOTH.into_iter().find(|color| record.roles[color.index()] == Role::Person);
    let choice = options
        .color
        .or(person.map(Choice::Fixed))
        .map_or_else(|| ask.side_among(&record.names), Ok)?;
    Ok(resolve(choice, Color::BOTH, random))
}

fn recorded_engine(record: Option<&Record>, color: Color) -> Result<EngineSpec> {
    let spec = |color: Color| match &record?.roles[color.index()] {
        Role::Engine(spec) => spec.as_ref(),
        _ => None,
    };
    let Some(spec) = spec(color).or(spec(!color)) else {
        return Level::default().engine();
    };
    let engine =
        engines::parse(spec).context("give --engine or --level to go on with another opponent")?;
    // A file must never be able to run a program.
    ensure!(
        !engine.is_program(),
        "this game was played against the program {engine}: to run it again, give it with --engine"
    );
    Ok(engine)
}
