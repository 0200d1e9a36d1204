//! Aspiration windows: a depth's score is mostly near that of an earlier one, and a narrow window
//! cuts off more. Where the score falls outside, the root is searched again in a wider one.

use anyhow::{Result, ensure};

use super::Settings;
use super::hooks::{ConfigContext, Start, Technique};
use crate::game::Score;
use crate::search::action::Window;
use crate::search::settings::Style;

/// It works around the whole search, so the driver calls it, and it has no other hook.
#[derive(Clone)]
pub(in crate::search) struct Aspiration {
    margin: i32,
}

impl Technique for Aspiration {
    fn check(settings: &mut Settings, context: &ConfigContext) -> Result<()> {
        ensure!(
            matches!(context.style, Style::Textbook | Style::Tuned),
            "aspiration=on needs an algorithm that searches the root in a window, such as alphabeta or pvs"
        );
        settings.deepen |= !context.is_given("deepen");
        Ok(())
    }

    fn start(start: &Start) -> Option<Aspiration> {
        Aspiration::of(start.settings)
    }
}

impl Aspiration {
    pub fn of(settings: &Settings) -> Option<Aspiration> {
        settings.aspiration.then_some(Aspiration { margin: settings.aspiration_margin })
    }

    /// The root's exact score. `search` looks at it in a window, or gives `None` once stopped.
    pub fn search(
        &self,
        guess: Score,
        mut search: impl FnMut(Window) -> Option<Score>,
    ) -> Option<Score> {
        let (mut margin, mut low, mut high) = (self.margin, guess, guess);
        loop {
            let alpha = (low - margin).max(Window::FULL.alpha);
            let beta = (high + margin).min(Window::FULL.beta);
            let score = search(Window { alpha, beta })?;
            if alpha < score && score < beta {
                return Some(score);
            }
            (low, high, margin) = (low.min(score), high.max(score), 4 * margin);
        }
    }
}
