//! The game loop.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::setup::{InputEnded, PlayOptions, Setup, set_up};
use super::terminal::command::{Command, HELP};
use super::terminal::console::Console;
use crate::engine::{Analysis, Engine, EngineSpec};
use crate::game::{Cell, Color, Game, IllegalMove, Move, Outcome, Position, Twist, Value, Verdict};
use crate::heuristic::Evaluator;
use crate::lab::record::{Names, saved_game, transcript};
use crate::lab::report::number;
use crate::search::Unit;
use crate::support::files::{write_atomically, write_keeping_earlier};
use crate::support::limits::{Interrupted, Stop};

const HINT_ENGINE: &str = "best:time=1s,threads=all";
const DEFAULT_SAVE: &str = "saved-game.txt";

/// Plays one game on the console, to its end or until the person stops.
pub(crate) fn play(options: &PlayOptions, stop: &Stop) -> Result<()> {
    let mut console = Console::new(&options.output, stop)?;
    let setup = match set_up(options, &mut console) {
        Err(error) if error.is::<InputEnded>() => return console.say("No game was started."),
        setup => setup?,
    };
    let mut session = Session::start(setup, console, options.delay)?;
    let result = session.run();
    if result.as_ref().is_err_and(|error| error.is::<Interrupted>()) {
        session.say_how_to_resume()?;
    }
    result
}

struct Session<'a> {
    console: Console<'a>,
    game: Game,
    names: Names,
    /// By colour; `None` is a person.
    engines: [Option<Engine>; 2],
    /// What gives the utility: the AI's own heuristic, where it is a tree search.
    evaluator: Evaluator,
    adviser: Option<Engine>,
    /// Files that this game has been saved to, and so may replace.
    saves: Vec<PathBuf>,
    delay: Duration,
}

impl<'a> Session<'a> {
    fn start(setup: Setup, console: Console<'a>, delay: Duration) -> Result<Session<'a>> {
        let Setup { game, names, engines: specs, seed } = setup;
        let mut engines = [None, None];
        for (engine, spec) in engines.iter_mut().zip(&specs) {
            *engine = spec.as_ref().map(|spec| Engine::start(spec, console.stop)).transpose()?;
            engine.iter_mut().for_each(|engine| engine.new_game(seed));
        }
        let own_heuristic =
            specs.iter().flatten().filter(|spec| spec.is_exact()).find_map(EngineSpec::evaluator);
        let evaluator = own_heuristic
            .cloned()
            .map_or_else(|| Evaluator::load("lines", None).map(|loaded| loaded.evaluator), Ok)?;
        let mut session = Session {
            console,
            game: Game::new(game.start()),
            names,
            engines,
            evaluator,
            adviser: None,
            saves: Vec::new(),
            delay,
        };

        let header = transcript::header(
            &session.names,
            specs.each_ref().map(Option::as_ref),
            seed,
            &game.start(),
        );
        session.console.show(|look| header.clone() + &look.board(&game.start(), None))?;
        for &mv in game.moves() {
            session.make_move(mv, false, None)?;
        }
        for spec in specs.iter().flatten().filter(|_| !game.moves().is_empty()) {
            session.console.say(&format!("Resumed with the engine {spec}"))?;
        }
        session.console.open_transcript()?;
        if specs.iter().any(Option::is_none) {
            session.console.say(
                "Type a move as 3/8 1R: block 3, position 8, then block 1 turns right. Or: help",
            )?;
        }
        Ok(session)
    }

    fn run(&mut self) -> Result<()> {
        loop {
            let position = self.game.position();
            if let Some(result) = self.names.result(&position, self.game.moves().last().copied()) {
                self.console.say(&format!("Result: {result}"))?;
                return self.say_how_to_review();
            }
            let (side, stop, started) =
                (position.side_to_move(), self.console.stop, Instant::now());
            let is_watched =
                self.console.look.is_terminal() && self.engines.iter().all(Option::is_some);
            if let Some(engine) = &mut self.engines[side.index()] {
                let found = self
                    .console
                    .while_thinking(&self.names.of(side), || engine.think(&position, stop))?;
                while is_watched && started.elapsed() < self.delay {
                    stop.check()?;
                    std::thread::sleep(Duration::from_millis(20));
                }
                let search = search_line(&found, engine.spec().unit());
                self.make_move(found.best_move, false, Some(search))?;
            } else if self.person_turn(side)?.is_break() {
                return Ok(());
            }
        }
    }

    /// Asks until the person has moved, taken a move back, or stopped.
    fn person_turn(&mut self, side: Color) -> Result<ControlFlow<()>> {
        // A stone that is on the board and waits for its twist.
        let mut placed: Option<Cell> = None;
        loop {
            let prompt = match placed {
                Some(cell) => format!("Twist after {cell}, such as 1R or 4L"),
                None => format!("Your move, {}", self.names.of(side)),
            };
            let Some(line) = self.console.ask(&prompt)? else {
                return self.say_how_to_resume().map(Break);
            };
            let command = match (placed, line.parse::<Twist>()) {
                (Some(cell), Ok(twist)) => Ok(Command::Move(Move::new(cell, twist))),
                (Some(_), Err(error)) => Command::parse(&line).map_err(|_| error.to_string()),
                (None, _) => Command::parse(&line),
            };
            let position = self.game.position();
            match command {
                Err(reason) => self.console.say(&format!("Try again: {reason}."))?,
                Ok(Command::Move(mv)) => match position.legalize(mv) {
                    Ok(mv) => {
                        return self.make_move(mv, placed == Some(mv.cell), None).map(Continue);
                    }
                    Err(IllegalMove::MissingTwist(cell)) => {
                        placed = Some(cell);
                        self.console.show(|look| look.placement(&position, cell))?;
                    }
                    Err(reason) => self.console.say(&format!("Try again: {reason}."))?,
                },
                Ok(Command::Undo) if placed.take().is_some() => self.show_board()?,
                Ok(Command::Undo) => return self.undo().map(Continue),
                Ok(Command::Board) => match placed {
                    Some(cell) => self.console.show(|look| look.placement(&position, cell))?,
                    None => self.show_board()?,
                },
                Ok(Command::Nothing) => {}
                Ok(Command::Help) => self.console.show(|_| HELP.to_owned())?,
                Ok(Command::Hint) => self.hint()?,
                Ok(Command::Moves) => self.list_moves()?,
                Ok(Command::Save(path)) => {
                    self.save(path.as_deref().unwrap_or(Path::new(DEFAULT_SAVE)))?
                }
                Ok(Command::Resign) => return self.resign(side).map(Break),
                Ok(Command::Quit) => return self.say_how_to_resume().map(Break),
            }
        }
    }

    /// Plays a legal move and shows the whole turn in one write, so that a kill cannot split it.
    fn make_move(
        &mut self,
        mv: Move,
        placement_was_shown: bool,
        search: Option<String>,
    ) -> Result<()> {
        let before = self.game.position();
        let mv = self.game.play(mv)?;
        let after = self.game.position();
        let heading = transcript::move_line(
            self.game.moves().len(),
            &self.names.of(before.side_to_move()),
            mv,
        );
        let utility = match after.outcome() {
            Some(Outcome::Tie) => "0".to_owned(),
            Some(outcome) => outcome.phrase().to_owned(),
            None => (self.evaluator.value(&after)
                * if after.side_to_move() == Color::White { 1 } else { -1 })
            .to_string(),
        };
        let search = search.unwrap_or_default();
        self.console.show(|look| {
            format!(
                "\n{heading}\n{}Utility (from white's side): {utility}\n{search}",
                look.turn(&before, mv, placement_was_shown)
            )
        })
    }

    fn show_board(&mut self) -> Result<()> {
        self.console
            .show(|look| look.board(&self.game.position(), self.game.moves().last().copied()))
    }

    /// Goes back to the last turn of a person.
    fn undo(&mut self) -> Result<()> {
        let by_person =
            self.game.turns().enumerate().filter(|(_, (position, _))| {
                self.engines[position.side_to_move().index()].is_none()
            });
        let Some((moves_left, _)) = by_person.last() else {
            return self.console.say("There is no move of yours to take back.");
        };
        self.game.truncate(moves_left);
        self.console.say(&transcript::undo_line(moves_left))?;
        self.show_board()
    }

    fn hint(&mut self) -> Result<()> {
        let (position, stop) = (self.game.position(), self.console.stop);
        let adviser = self
            .adviser
            .take()
            .map_or_else(|| Engine::start(&EngineSpec::parse(HINT_ENGINE, None)?, stop), Ok)?;
        let adviser = self.adviser.insert(adviser);
        let found =
            self.console.while_thinking("The adviser", || adviser.think(&position, stop))?;
        let outlook = match found.value {
            Value::WinIn(1) => "It wins at once.".to_owned(),
            Value::WinIn(plies) => {
                format!("It forces a win within {} moves of yours.", plies.div_ceil(2))
            }
            Value::Proved(Verdict::Win) => "It wins against any defence.".to_owned(),
            Value::Proved(Verdict::Tie) => "It holds the tie, the best that is left.".to_owned(),
            Value::LossIn(_) | Value::Proved(Verdict::Loss) => {
                "Best play beats you here, but this holds out.".to_owned()
            }
            Value::Estimate(60..) => "You seem to be ahead.".to_owned(),
            Value::Estimate(..=-60) => "You seem to be behind.".to_owned(),
            Value::Estimate(_) => "The game looks even.".to_owned(),
        };
        self.console.say(&format!("Hint: {}. {outlook}", found.best_move))
    }

    fn list_moves(&mut self) -> Result<()> {
        let entry = |(index, (position, mv)): (usize, (Position, Move))| {
            format!("{:>3}. {} {:<7}", index + 1, position.side_to_move(), mv.to_string())
        };
        let entries: Vec<String> = self.game.turns().enumerate().map(entry).collect();
        if entries.is_empty() {
            return self.console.say("No moves yet.");
        }
        entries.chunks(4).try_for_each(|row| self.console.say(row.join("  ").trim_end()))
    }

    /// A save that fails is no reason to lose the game.
    fn save(&mut self, path: &Path) -> Result<()> {
        let write = || {
            let is_transcript = path
                .canonicalize()
                .is_ok_and(|path| self.console.path().canonicalize().is_ok_and(|own| own == path));
            anyhow::ensure!(!is_transcript, "that is the transcript; choose another name");
            let text = saved_game::write(&self.game, &self.names);
            match self.saves.iter().any(|saved| saved == path) {
                true => write_atomically(path, text).map(|()| None),
                false => write_keeping_earlier(path, text.as_bytes()),
            }
        };
        let message = match write() {
            Ok(copy) => {
                self.saves.push(path.to_owned());
                let kept = copy.map_or_else(String::new, |copy| {
                    format!(" The earlier file is kept as {}.", copy.display())
                });
                // The format has no place for the opponent.
                let option = |engine: &Engine| {
                    format!(" --engine {}", shell_words::quote(&engine.spec().to_string()))
                };
                let opponent: String = self.engines.iter().flatten().map(option).collect();
                format!(
                    "Saved after move {}.{kept} Continue with:\npentago play --resume {}{opponent}",
                    self.game.moves().len(),
                    quoted(path)
                )
            }
            Err(error) => format!("Not saved: {error:#}."),
        };
        message.lines().try_for_each(|line| self.console.say(line))
    }

    fn resign(&mut self, side: Color) -> Result<()> {
        self.console.say(&transcript::resignation_line(side))?;
        self.console.say(&format!(
            "Result: {} wins, as {} resigns.",
            self.names.of(!side),
            self.names.of(side)
        ))?;
        self.say_how_to_review()
    }

    fn say_how_to_review(&mut self) -> Result<()> {
        self.console.say(&format!(
            "To see where the game turned: pentago replay {} --review",
            quoted(self.console.path())
        ))
    }

    fn say_how_to_resume(&mut self) -> Result<()> {
        self.console.say(&format!(
            "Stopped. Continue with: pentago play --resume {}",
            quoted(self.console.path())
        ))
    }
}

fn quoted(path: &Path) -> String {
    shell_words::quote(&path.to_string_lossy()).into_owned()
}

fn search_line(found: &Analysis, unit: Unit) -> String {
    let (visited, expanded) = (
        number::count(found.counters.nodes_visited as f64),
        number::count(found.counters.nodes_expanded as f64),
    );
    let steps = if unit == Unit::Step { " steps" } else { "" };
    format!(
        "Search: depth {}{steps}, {visited} nodes visited, {expanded} expanded, {}\n",
        found.depth,
        number::time(found.time.as_secs_f64())
    )
}
