//! One search's cost as a multiple of another's. `measure` and `compare` both put it this way.

use super::groups::{Group, Trial};
use super::paired::{Paired, Ratio};
use super::settings;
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

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub cost: Cost,
    /// The means over the positions, before and after.
    pub means: [f64; 2],
    /// After over before.
    pub ratio: Ratio,
    pub verdict: Verdict,
}

impl Change {
    fn of(paired: &Paired, cost: Cost, is_steady: bool) -> Option<Change> {
        let mut ratio = match cost {
            Cost::Time => paired.time_ratio()?,
            _ => paired.ratio(|trial| cost.of(trial))?,
        };
        // The count of a lone position has no error, as long as a search always gives it.
        if cost != Cost::Time && is_steady {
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
        Some(Change { cost, means: [mean(1), mean(0)], ratio, verdict })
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

/// Two groups on the positions that both finished.
pub(super) struct Contrast<'a> {
    pub group: &'a Group,
    /// Its searches, each beside that of the group which it is held against.
    pub paired: Paired<'a>,
    /// As in `without killers`.
    difference: Option<String>,
    changes: [Option<Change>; 3],
}

impl<'a> Contrast<'a> {
    /// Each group comes with the entrants of its run.
    pub fn of([before, after]: [&'a Group; 2], entrants: [&[Entrant]; 2]) -> Contrast<'a> {
        let specs = before.spec_in(entrants[0]).zip(after.spec_in(entrants[1]));
        // Threads and clocks make the counts vary from one search to the next.
        let is_steady = after.depth_limit.is_some()
            && specs.is_some_and(|(old, new)| {
                [THREADS, "time"].iter().all(|key| old.get(key).or(new.get(key)).is_none())
            });
        let paired = Paired::of(after, before);
        let costs = [Cost::Visited, Cost::Work, Cost::Time];
        Contrast {
            group: after,
            difference: specs.and_then(|(old, new)| settings::difference(old, new)),
            changes: costs.map(|cost| Change::of(&paired, cost, is_steady)),
            paired,
        }
    }

    pub fn change(&self, cost: Cost) -> Option<Change> {
        self.changes[cost as usize]
    }

    /// As in `without killers, 1.70 times the work`. It begins with `otherwise` if no key is the cause.
    pub fn clause(&self, costs: &[Cost], otherwise: &str) -> String {
        let phrases = costs.iter().filter_map(|&cost| Some(self.change(cost)?.phrase()));
        let cause = self.difference.as_deref().unwrap_or(otherwise);
        format!("{cause}, {}", Vec::from_iter(phrases).join(" and "))
    }
}
