//! The game on a page, served to this machine alone.
//!
//! The [`server`] answers the page's calls, while the engines of the game search on the main thread.

use std::io::{Write, stdout};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use pentago_coach::answers::live_game::GameLog;
use pentago_coach::play::engines::Engines;
use pentago_coach::play::session::SearchRequest;
use pentago_core::limits::Stop;
use pentago_core::threads::lock;

use super::options::{PlayOptions, set_up};
use super::transcript::Transcript;
use crate::files::check_writable;
use crate::run::note;
use crate::server::{self, App};

const IDLE: Duration = Duration::from_millis(10);

/// Serves the page until `stop` is requested.
pub(crate) fn play(
    options: &PlayOptions,
    port: Option<u16>,
    opens_page: bool,
    stop: &Stop,
) -> Result<()> {
    let setup = set_up(options, None)?;
    check_writable(&options.output)?;
    let engines = Engines::start(&setup, stop)?;
    let app = Arc::new(App::new(setup, Transcript::new(&options.output), options.seed, stop)?);
    let address = server::start(port, Arc::clone(&app))?;
    writeln!(stdout(), "{address}").and_then(|()| stdout().flush())?;
    note("Play at this address. Ctrl-C ends it.");
    if opens_page && open::that_detached(&address).is_err() {
        note("No browser could be started, so open the address yourself.");
    }
    search_until_stopped(&app, engines, options.delay, stop);
    let mut game = lock(&app.game);
    if game.log.is_open() && game.session.result().is_none() {
        let advice = game.log.how_to_resume()?;
        note(&advice);
        game.log.record(&(advice + "\n"))?;
    }
    Ok(stop.check()?)
}

/// Makes each search that the game waits for. Engines are started here too, as another program
/// dies with the thread that started it.
fn search_until_stopped(app: &App<Transcript>, first: Engines, delay: Duration, stop: &Stop) {
    let (mut engines, mut started_for) = (first, Some(app.first_started));
    while !stop.is_requested() {
        let Some(job) = lock(&app.game).next_search(stop) else {
            thread::sleep(IDLE);
            continue;
        };
        let started = Instant::now();
        let mut search = || {
            if started_for != Some(job.game_started) {
                engines = Engines::start(&job.setup, stop)?;
                started_for = Some(job.game_started);
            }
            engines.search(job.request, &job.stop)
        };
        let found = search();
        if found.is_err() && !job.stop.is_requested() {
            // After an undo, a program that has crashed gets a fresh start.
            started_for = None;
        }
        let is_paced = job.setup.is_watched() && matches!(job.request, SearchRequest::Move(_));
        while is_paced && started.elapsed() < delay && !job.stop.is_requested() {
            thread::sleep(IDLE);
        }
        if let Err(error) = lock(&app.game).finish(&job, found) {
            note(&format!("error: {error:#}"));
        }
    }
}

impl GameLog for Transcript {
    fn for_next_game(&self) -> Transcript {
        Transcript::new(self.path())
    }

    fn record(&mut self, text: &str) -> Result<()> {
        Transcript::record(self, text)
    }

    fn save(&mut self) -> Result<()> {
        self.open()
    }
}
