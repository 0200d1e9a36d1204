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

use super::console::Console;
use crate::engines;
use crate::record_files;
use crate::run::note;

const COLORS: [(&str, Color); 2] = [("white", Color::White), ("black", Color::Black)];
const SEATS: [(&str, Seat); 2] = [("human", Seat::Human), ("ai", Seat::Ai)];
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

/// Settles the choices that the options leave open.
struct Chooser<'a, 'b> {
    /// The page has none. It opens on a board, with the first answer to each question.
    console: Option<&'a mut Console<'b>>,
    random: Random,
}

impl Chooser<'_, '_> {
    fn choose<T: Copy>(
        &mut self,
        given: Option<Choice<T>>,
        question: &str,
        answers: [(&str, T); 2],
    ) -> Result<T> {
        // A coin is tossed whether or not it is needed, so that the seed alone decides it.
        let toss = answers[self.random.below(2)].1;
        Ok(match (given, &mut self.console) {
            (Some(Choice::Fixed(value)), _) => value,
            (Some(Choice::Random), _) => toss,
            (None, Some(console)) => console.choose(question, answers)?.unwrap_or(toss),
            (None, None) => answers[0].1,
        })
    }

    fn color(&mut self, given: Option<Choice<Color>>) -> Result<Color> {
        self.choose(given, "Your token: w or b (Enter for random)", COLORS)
    }
}

pub(super) fn set_up(options: &PlayOptions, console: Option<&mut Console>) -> Result<Setup> {
    let record =
        options.resume.as_deref().map(|path| game_to_resume(path, options.after)).transpose()?;
    let seed = options
        .seed
        .or(record.as_ref().and_then(|record| record.seed))
        .unwrap_or_else(Random::fresh_seed);
    let mut chooser = Chooser { console, random: Random::new(seed, 0) };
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
            (record.game.clone(), player_one_of_resumed(record, mode, options, &mut chooser)?)
        }
        None => new_game(mode, options, &mut chooser)?,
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

fn new_game(mode: Mode, options: &PlayOptions, chooser: &mut Chooser) -> Result<(Game, Color)> {
    let side = options.position.map(|position| position.side_to_move());
    let (first_color, player_one) = match (mode, side, options.color, options.first) {
        (Mode::AgainstAi, None, color, first) => {
            let color = chooser.color(color)?;
            let question = "Who moves first: human or ai (Enter for random)";
            let is_first = chooser.choose(first, question, SEATS)? == Seat::Human;
            (if is_first { color } else { !color }, color)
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
            (side, chooser.color(color.or(first.map(|_| Choice::Random)))?)
        }
        (_, Some(side), ..) => (side, side),
        (_, None, color, _) => {
            let first = chooser.color(color.or(Some(Choice::Fixed(Color::White))))?;
            (first, first)
        }
    };
    Ok((Game::new(options.position.unwrap_or(Position::start(first_color))), player_one))
}

fn player_one_of_resumed(
    record: &Record,
    mode: Mode,
    options: &PlayOptions,
    chooser: &mut Chooser,
) -> Result<Color> {
    if let Some((color, how)) = &record.concession {
        anyhow::bail!("this game is over: {} {how}. {GAME_OVER_ADVICE}", record.names.of(*color));
    }
    ensure!(record.game.position().outcome().is_none(), "this game is over. {GAME_OVER_ADVICE}");
    if mode != Mode::AgainstAi {
        return Ok(record.game.start().side_to_move());
    }
    let person = Color::BOTH.into_iter().find(|color| record.roles[color.index()] == Role::Person);
    let [white, black] = Color::BOTH.map(|color| record.names.of(color));
    let question = format!("Which side is yours: w or b? The players are {white} and {black}");
    chooser.choose(options.color.or(person.map(Choice::Fixed)), &question, COLORS)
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
