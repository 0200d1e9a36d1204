//! The game at a terminal or through pipes.

mod prompt;
mod saves;

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use anyhow::Result;
use pentago_coach::play::engines::Engines;
use pentago_coach::play::session::{Awaiting, Command, GameEvent, Refusal, SearchRequest, Session};
use pentago_coach::play::setup::Setup;
use pentago_core::limits::{Interrupted, Stop};
use pentago_core::text::printable;

use super::console::{Console, InputEnded};
use super::options::{PlayOptions, set_up};
use super::text;
use crate::shell::quoted;
use crate::terminal::dialogue::twist_prompt;
use prompt::{HELP, Instruction};
use saves::Saves;

/// Plays one game on the console, to its end or until the person stops.
pub(crate) fn play(options: &PlayOptions, stop: &Stop) -> Result<()> {
    let mut console = Console::new(&options.output, stop)?;
    let setup = match set_up(options, Some(&mut console)) {
        Err(error) if error.is::<InputEnded>() => return console.say("No game was started."),
        setup => setup?,
    };
    let mut terminal = Terminal::start(setup, console, options.delay)?;
    let result = terminal.run();
    if result.as_ref().is_err_and(|error| error.is::<Interrupted>()) {
        terminal.say_how_to_resume()?;
    }
    result
}

struct Terminal<'a> {
    console: Console<'a>,
    session: Session,
    engines: Engines,
    saves: Saves,
    /// The least time that an engine's move takes.
    pace: Duration,
}

impl<'a> Terminal<'a> {
    fn start(setup: Setup, mut console: Console<'a>, delay: Duration) -> Result<Terminal<'a>> {
        let engines = Engines::start(&setup, console.stop)?;
        let is_watched = setup.is_watched();
        let (session, earlier_moves) = Session::start(setup)?;
        console.show(|style| text::opening(&session.setup, style))?;

        let pace = if is_watched && console.style.is_terminal() { delay } else { Duration::ZERO };
        let mut terminal = Terminal { console, session, engines, saves: Saves::default(), pace };
        earlier_moves.iter().try_for_each(|event| terminal.show(event))?;
        let engines = terminal.session.setup.engines.iter().flatten();
        for spec in engines.filter(|_| !earlier_moves.is_empty()) {
            terminal.console.say(&format!("Resumed with the engine {spec}"))?;
        }
        terminal.console.transcript.open()?;
        if !is_watched {
            terminal.console.say(
                "Type a move as 3/8 1R: block 3, position 8, then block 1 turns right. Or: help",
            )?;
        }
        Ok(terminal)
    }

    fn run(&mut self) -> Result<()> {
        loop {
            let flow = match self.session.awaiting() {
                Awaiting::Move(side) => {
                    self.ask(&format!("Your move, {}", self.session.setup.names.of(side)))?
                }
                Awaiting::Twist(cell) => self.ask(&twist_prompt(cell))?,
                Awaiting::Engine(request) => Continue(self.think(request)?),
                Awaiting::Nothing => return self.say_result(),
            };
            if flow.is_break() {
                return self.say_how_to_resume();
            }
        }
    }

    /// Asks the person once and does what they say. Breaks if they stop.
    fn ask(&mut self, prompt: &str) -> Result<ControlFlow<()>> {
        let Some(line) = self.console.ask(prompt)? else { return Ok(Break(())) };
        match Instruction::parse(&line, self.session.awaiting()) {
            Err(reason) => {
                let meant = prompt::meant_by(&line);
                self.console.show(|style| match meant.filter(|_| style.is_terminal()) {
                    Some(command) => format!("Try again: did you mean {command}?\n"),
                    None => format!("Try again: {}.\n", printable(&reason)),
                })?
            }
            Ok(Instruction::Game(command)) => self.send(command)?,
            Ok(Instruction::Nothing) => {}
            Ok(Instruction::Help) => self.console.show(|_| HELP.to_owned())?,
            Ok(Instruction::Board) => {
                self.console.show(|style| text::board(&self.session, style))?
            }
            Ok(Instruction::Moves) => self.console.show(|_| text::moves(self.session.game()))?,
            Ok(Instruction::Save(path)) => {
                let report = self.saves.save(&path, &self.session, self.console.transcript.path());
                report.lines().try_for_each(|line| self.console.say(line))?
            }
            Ok(Instruction::Quit) => return Ok(Break(())),
        }
        Ok(Continue(()))
    }

    fn think(&mut self, request: SearchRequest) -> Result<()> {
        let (started, stop) = (Instant::now(), self.console.stop);
        let who = match request {
            SearchRequest::Move(position) => self.session.setup.names.of(position.side_to_move()),
            SearchRequest::Hint(_) => "The engine for hints".to_owned(),
        };
        let found = self.console.while_thinking(&who, || self.engines.search(request, stop))?;
        while started.elapsed() < self.pace {
            stop.check()?;
            std::thread::sleep(Duration::from_millis(20));
        }
        self.send(found)
    }

    fn send(&mut self, command: Command) -> Result<()> {
        self.session.handle(command).map_or(Ok(()), |event| self.show(&event))
    }

    fn show(&mut self, event: &GameEvent) -> Result<()> {
        match event {
            GameEvent::HintRequested(request) => self.think(*request),
            GameEvent::Refused(Refusal::NothingToUndo) => {
                self.console.say("There is no move of yours to take back.")
            }
            GameEvent::Refused(reason) => self.console.say(&format!("Try again: {reason}.")),
            // A whole turn is one write, so that a kill cannot split it.
            _ => self.console.show(|style| text::event(event, &self.session, style)),
        }
    }

    fn say_result(&mut self) -> Result<()> {
        self.console.say(&format!("Result: {}", self.session.result().unwrap_or_default()))?;
        let Some(transcript) = self.console.transcript.locate()? else { return Ok(()) };
        let transcript = quoted(&transcript);
        self.console
            .say(&format!("To see where the game turned: pentago replay {transcript} --review"))
    }

    fn say_how_to_resume(&mut self) -> Result<()> {
        let advice = self.console.transcript.how_to_resume()?;
        self.console.say(&advice)
    }
}
