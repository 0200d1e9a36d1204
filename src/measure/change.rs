//! One search's cost as a multiple of another's. `measure` and `compare` both put it this way.

use super::groups::{Group, Trial};
use super::paired::{Paired, Ratio};
use crate::report::number;
use crate::run::{Entrant, THREADS};

/// The machine may have been busier during one search, so a smaller change in time is not trusted.
const DRIFT: f64 = 1.1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cost {
    Visited,
    Work,
    Time,
}

impl Cost {
    /// The count by which to judge these searches: work, unless that is just the nodes visited.
    pub fn count_for<'a>(groups: impl IntoIterator<Item = &'a Group>) -> Cost {
        let mut trials = groups.into_iter().flat_map(|group| &group.trials);
        if trials.any(|trial| trial.work() != trial.nodes()) { Cost::Work } else { Cost::Visited }
    }

    fn of(self, trial: &Trial) -> Option<f64> {
        match self {
            Cost::Visited => trial.nodes(),
            Cost::Work => trial.work(),
            Cost::Time => Some(trial.median_seconds()),
        }
    }

    pub fn noun(self) -> &'static str {
        ["nodes visited", "work", "time"][self as usize]
    }

    pub fn heading(self) -> &'static str {
        ["Nodes visited", "Work", "Time"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Cost::Visited => "The nodes visited are all the positions that a search reaches.",
            Cost::Work => "Work is the nodes visited plus the children scored to order them.",
            Cost::Time => "",
        }
    }

    pub fn text(self, amount: f64) -> String {
        if self == Cost::Time { number::time(amount) } else { number::count(amount) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Same,
    More,
    Less,
    Noise,
    NoInterval,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["same", "more", "less", "within noise", "no interval"][self as usize]
    }
}

/// Whether a search to a fixed depth always gives the same counts with each of these engines.
pub(super) fn have_steady_counts(entrants: &[Entrant]) -> bool {
    let keys = [THREADS, "time"];
    entrants.iter().all(|entrant| keys.iter().all(|key| entrant.spec_text.get(key).is_none()))
}

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub cost: Cost,
    pub positions: usize,
    /// The means over those positions, before and after.
    pub means: [f64; 2],
    /// After over before.
    pub ratio: Ratio,
    pub verdict: Verdict,
}

impl Change {
    pub fn of([before, after]: [&Group; 2], cost: Cost, is_steady: bool) -> Option<Change> {
        let paired = Paired::of(after, before);
        let mut ratio = match cost {
            Cost::Time => paired.time_ratio()?,
            _ => paired.ratio(|trial| cost.of(trial))?,
        };
        // The count of a lone position has no error, as long as a search always gives it.
        if cost != Cost::Time && is_steady && after.depth_limit.is_some() {
            ratio.interval.get_or_insert((ratio.estimate, ratio.estimate));
        }
        let is_drift = cost == Cost::Time && (1.0 / DRIFT..DRIFT).contains(&ratio.estimate);
        let verdict = match ratio.is_above_one() {
            _ if paired.0.iter().all(|[a, b]| cost.of(a) == cost.of(b)) => Verdict::Same,
            _ if ratio.interval.is_none() => Verdict::NoInterval,
            Some(true) if !is_drift => Verdict::More,
            Some(false) if !is_drift => Verdict::Less,
            _ => Verdict::Noise,
        };
        let positions = paired.0.len();
        let mean = |side: usize| {
            paired.0.iter().filter_map(|pair| cost.of(pair[side])).sum::<f64>() / positions as f64
        };
        Some(Change { cost, positions, means: [mean(1), mean(0)], ratio, verdict })
    }

    /// As in `1.70 times the work (1.52 to 1.90)`.
    pub fn phrase(self) -> String {
        let noun = self.cost.noun();
        match self.verdict {
            Verdict::Same => format!("the same {noun}"),
            Verdict::Noise => format!("no clear change in the {noun}"),
            Verdict::NoInterval => format!("{} (measured once)", self.ratio.in_words(noun)),
            Verdict::More | Verdict::Less => self.ratio.in_words(noun),
        }
    }
}
