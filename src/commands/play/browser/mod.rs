//! The game on a page, served to this machine alone.
//!
//! The page knows no rules: it sends [`calls`] through the [`server`] and draws the [`frames`] that
//! come back. No call waits for a search. The engines of the [`live_game`] think on the main
//! thread, all other slow work is one of the [`jobs`], and the page asks again until it is done.

mod http;
pub(super) mod jobs;
mod server;

use std::io::{Write, stdout};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::answers::calls::Host;
use super::answers::live_game::LiveGame;
use super::engines::Thinkers;
use super::options::{Choice, PlayOptions, Questions, Seat, set_up};
use super::session::Thinker;
use crate::game::Color;
use crate::lab::record::Names;
use crate::lab::run::note;
use crate::support::files::check_writable;
use crate::support::limits::Stop;
use crate::support::threads::lock;

const IDLE: Duration = Duration::from_millis(10);

pub(crate) struct BrowserOptions {
    /// `None` takes a free one.
    pub port: Option<u16>,
    pub opens_page: bool,
}

/// Serves the page until `stop` is requested.
pub(crate) fn play(options: &PlayOptions, browser: &BrowserOptions, stop: &Stop) -> Result<()> {
    let setup = set_up(options, &mut WhiteBegins)?;
    check_writable(&options.output)?;
    let thinkers = Thinkers::start(&setup, stop)?;
    let host = Arc::new(Host::new(setup, options, stop)?);
    let address = server::start(browser.port, Arc::clone(&host))?;
    writeln!(stdout(), "{address}").and_then(|()| stdout().flush())?;
    note("Play at this address. Ctrl-C ends it.");
    if browser.opens_page && open::that_detached(&address).is_err() {
        note("No browser could be started, so open the address yourself.");
    }
    think_until_stopped(&host.game, thinkers, options.delay, stop);
    lock(&host.game).close()?;
    Ok(stop.check()?)
}

/// Makes each search that the game waits for. Engines are started here too, as another program
/// dies with the thread that started it.
fn think_until_stopped(game: &Mutex<LiveGame>, first: Thinkers, delay: Duration, stop: &Stop) {
    let (mut thinkers, mut started_for) = (first, Some(1));
    while !stop.is_requested() {
        let Some(errand) = lock(game).errand(stop) else {
            thread::sleep(IDLE);
            continue;
        };
        let started = Instant::now();
        let mut think = || {
            if started_for != Some(errand.game_number) {
                thinkers = Thinkers::start(&errand.setup, stop)?;
                started_for = Some(errand.game_number);
            }
            thinkers.think(errand.thought, &errand.stop)
        };
        let found = think();
        if found.is_err() && !errand.stop.is_requested() {
            // After an undo, a program that has crashed gets a fresh start.
            started_for = None;
        }
        let is_paced = errand.setup.is_watched() && errand.thought.thinker != Thinker::Adviser;
        while is_paced && started.elapsed() < delay && !errand.stop.is_requested() {
            thread::sleep(IDLE);
        }
        lock(game).finish(&errand, found);
    }
}

/// The page opens on a board and not on questions. Another game is two clicks away.
struct WhiteBegins;

impl Questions for WhiteBegins {
    fn color(&mut self) -> Result<Choice<Color>> {
        Ok(Choice::Fixed(Color::White))
    }

    fn first(&mut self) -> Result<Choice<Seat>> {
        Ok(Choice::Fixed(Seat::Human))
    }

    fn side_among(&mut self, _: &Names) -> Result<Choice<Color>> {
        self.color()
    }
}
