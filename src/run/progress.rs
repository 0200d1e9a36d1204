//! Progress on standard error: a bar on a terminal, and a plain line now and then in a log.

use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use pentago_core::text::printable;

use super::note;

const BETWEEN_LINES: Duration = Duration::from_secs(5);

/// Tells the user the new name of the file that was at `path`, if it was kept.
pub(super) fn note_kept(path: &Path, copy: Option<PathBuf>) {
    if let Some(copy) = copy {
        note(&format!("the earlier {} is kept as {}", path.display(), copy.display()));
    }
}

pub(crate) struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    estimates: bool,
    /// When the last plain line was written, where there is no terminal.
    last_line: Option<Mutex<Instant>>,
}

impl Progress {
    pub fn new(total: u64, unit: &'static str) -> Progress {
        Progress::start(total, unit, true)
    }

    /// For work whose steps say nothing of the time that is left.
    pub fn without_estimate(total: u64, unit: &'static str) -> Progress {
        Progress::start(total, unit, false)
    }

    fn start(total: u64, unit: &'static str, estimates: bool) -> Progress {
        let left = if estimates { ", about {eta} left" } else { "" };
        let template =
            format!("{{bar:20}} {{human_pos}}/{{human_len}} {unit} {{elapsed}}{left} {{wide_msg}}");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::stderr());
        bar.set_style(
            ProgressStyle::with_template(&template).expect("the template is well formed"),
        );
        let on_terminal = stderr().is_terminal() && !bar.is_hidden();
        if on_terminal {
            bar.enable_steady_tick(Duration::from_millis(250));
        }
        let last_line = (!on_terminal).then(|| Mutex::new(Instant::now()));
        Progress { bar, unit, estimates, last_line }
    }

    pub fn describe(&self, text: &str) {
        self.bar.set_message(printable(text));
    }

    pub fn advance(&self, steps: u64) {
        self.bar.inc(steps);
        if let Some(Ok(mut last_line)) = self.last_line.as_ref().map(Mutex::try_lock)
            && last_line.elapsed() >= BETWEEN_LINES
        {
            *last_line = Instant::now();
            let (done, total) = (self.bar.position(), self.bar.length().unwrap_or_default());
            let mut line = format!("{done}/{total} {}", self.unit);
            if self.estimates {
                line += &format!(", about {} left", HumanDuration(self.bar.eta()));
            }
            note(format!("{line} {}", self.bar.message()).trim_end());
        }
    }

    /// Lets `write` use the terminal without tearing the bar.
    pub fn suspend<R>(&self, write: impl FnOnce() -> R) -> R {
        self.bar.suspend(write)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
