//! The game on a page, served to this machine alone.
//!
//! The [`server`] passes the page's calls to the [`app`]. The engines of the game search on the
//! main thread, and all other slow work is one of the [`jobs`].

mod game_log;

use std::io::{Write, stdout};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use pentago_coach::play::engines::Engines;
use pentago_coach::play::session::Purpose;
use pentago_coach::record::Names;
use pentago_core::game::Color;
use pentago_core::limits::Stop;
use pentago_core::threads::lock;

use super::options::{Choice, PlayOptions, Questions, Seat, set_up};
use crate::files::check_writable;
use crate::run::note;
use crate::server::{self, App};
use game_log::TranscriptLog;

const IDLE: Duration = Duration::from_millis(10);

pub(crate) struct BrowserOptions {
    /// `None` takes a free one.
    pub port: Option<u16>,
    pub opens_page: bool,
}

/// Serves the page until `stop` is requested.
pub(crate) fn play(options: &PlayOptions, browser: &BrowserOptions, stop: &Stop) -> Result<()> {
    let setup = set_up(options, &mut Defaults)?;
    check_writable(&options.output)?;
    let engines = Engines::start(&setup, stop)?;
    let app = Arc::new(App::new(setup, TranscriptLog::new(&options.output), options.seed, stop)?);
    let address = server::start(browser.port, Arc::clone(&app))?;
    writeln!(stdout(), "{address}").and_then(|()| stdout().flush())?;
    note("Play at this address. Ctrl-C ends it.");
    if browser.opens_page && open::that_detached(&address).is_err() {
        note("No browser could be started, so open the address yourself.");
    }
    search_until_stopped(&app, engines, options.delay, stop);
    lock(&app.game).log.close()?;
    Ok(stop.check()?)
}

/// Makes each search that the game waits for. Engines are started here too, as another program
/// dies with the thread that started it.
fn search_until_stopped(app: &App<TranscriptLog>, first: Engines, delay: Duration, stop: &Stop) {
    let (mut engines, mut started_for) = (first, Some(1));
    while !stop.is_requested() {
        let Some(job) = lock(&app.game).next_search(stop) else {
            thread::sleep(IDLE);
            continue;
        };
        let started = Instant::now();
        let mut search = || {
            if started_for != Some(job.game_number) {
                engines = Engines::start(&job.setup, stop)?;
                started_for = Some(job.game_number);
            }
            engines.search(job.request, &job.stop)
        };
        let found = search();
        if found.is_err() && !job.stop.is_requested() {
            // After an undo, a program that has crashed gets a fresh start.
            started_for = None;
        }
        let is_paced = job.setup.is_watched() && job.request.purpose != Purpose::Hint;
        while is_paced && started.elapsed() < delay && !job.stop.is_requested() {
            thread::sleep(IDLE);
        }
        if let Err(error) = lock(&app.game).finish(&job, found) {
            note(&format!("error: {error:#}"));
        }
    }
}

/// The page opens on a board and not on questions. Another game is two clicks away.
struct Defaults;

impl Questions for Defaults {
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
