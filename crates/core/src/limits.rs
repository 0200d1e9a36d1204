//! What ends a search: depth, nodes, time, or a request to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::clock;

/// The limits of one search. The first that is reached ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// In the engine's unit, which is plies unless it has `unit=step`.
    pub depth: Option<u8>,
    /// Visited nodes, and children that are scored to order them.
    pub nodes: Option<u64>,
    /// By the clock on the wall.
    pub time: Option<Duration>,
}

/// A request to stop. Its clones share it, so another thread can make it.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    requested: Arc<AtomicBool>,
    deadline: Option<Duration>,
    parent: Option<Arc<Stop>>,
    poll: Option<fn() -> bool>,
}

impl Stop {
    /// Ends every search that was given this `Stop`, now or later.
    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// Whether a search should end.
    pub fn is_requested(&self) -> bool {
        if self.poll.is_some_and(|poll| poll()) {
            self.request();
        }
        self.requested.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| clock::now() >= deadline)
            || self.parent.as_deref().is_some_and(Stop::is_requested)
    }

    /// A stop that requests itself once `poll` says so, for a host that has to be asked for signals.
    #[doc(hidden)]
    pub fn polling(poll: fn() -> bool) -> Stop {
        Stop { poll: Some(poll), ..Stop::default() }
    }

    /// A stop for part of the work: it follows this one, but not the other way round.
    #[doc(hidden)]
    pub fn child(&self) -> Stop {
        Stop { parent: Some(Arc::new(self.clone())), ..Stop::default() }
    }

    /// A child that also requests itself after a time. Unlike a time limit, no engine plans with it.
    #[doc(hidden)]
    pub fn after(&self, time: Duration) -> Stop {
        Stop { deadline: clock::now().checked_add(time), ..self.child() }
    }

    /// For work that has nothing to show when it is cut short.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Interrupted> {
        if self.is_requested() { Err(Interrupted) } else { Ok(()) }
    }
}

/// The user stopped the work.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// The nodes and the time that a running search may still use.
#[derive(Clone, Debug)]
pub struct Budget {
    nodes: u64,
    deadline: Option<Duration>,
    stop: Stop,
    /// The node count at which to look at the clock again.
    next_check: u64,
    between_checks: u64,
    is_spent: bool,
}

impl Budget {
    /// Often enough to keep a time limit within a millisecond, too seldom to show in a profile.
    const NODES_BETWEEN_CHECKS: u64 = 2048;

    /// Starts the clock.
    pub fn new(limits: &Limits, stop: &Stop) -> Budget {
        Budget {
            nodes: limits.nodes.unwrap_or(u64::MAX),
            deadline: limits.time.and_then(|time| clock::now().checked_add(time)),
            stop: stop.clone(),
            next_check: 0,
            between_checks: Budget::NODES_BETWEEN_CHECKS,
            is_spent: false,
        }
    }

    /// The same budget for a search whose nodes may be slow, which looks at the clock more often.
    pub fn watchful(self) -> Budget {
        Budget { between_checks: 8, ..self }
    }

    pub fn unlimited() -> Budget {
        Budget::new(&Limits::default(), &Stop::default())
    }

    /// A budget for one part of a search, which counts its own nodes from zero: a fraction of the
    /// time left, and of the nodes left after `used`. Returns the means to end that part early too.
    pub fn share(&self, fraction: f64, used: u64) -> (Budget, Stop) {
        let limits = Limits {
            depth: None,
            nodes: self.nodes_left(used).map(|left| (left as f64 * fraction) as u64),
            time: self.time_left().map(|left| left.mul_f64(fraction)),
        };
        let stop = self.stop.child();
        (Budget { between_checks: self.between_checks, ..Budget::new(&limits, &stop) }, stop)
    }

    /// The same budget, ending at this many nodes at the latest.
    pub fn capped(&self, nodes: u64) -> Budget {
        Budget { nodes: self.nodes.min(nodes), next_check: 0, ..self.clone() }
    }

    /// A budget with no limit on nodes, which first looks at the clock after this many, or after
    /// fewer if it is watchful.
    pub fn by_the_clock_after(&self, nodes: u64) -> Budget {
        let next_check = nodes * self.between_checks / Budget::NODES_BETWEEN_CHECKS;
        Budget { nodes: u64::MAX, next_check, is_spent: false, ..self.clone() }
    }

    /// The budget of one of several threads, which share the nodes.
    pub fn split(&self, threads: usize) -> Budget {
        self.nodes_left(0).map_or_else(|| self.clone(), |nodes| self.capped(nodes / threads as u64))
    }

    pub fn nodes_left(&self, used: u64) -> Option<u64> {
        (self.nodes != u64::MAX).then(|| self.nodes.saturating_sub(used))
    }

    /// Whether a search that has used this many nodes must end.
    #[inline(always)]
    pub fn runs_out_at(&mut self, nodes: u64) -> bool {
        if nodes >= self.next_check {
            self.check(nodes);
        }
        self.is_spent
    }

    /// Whether the budget has been found to be used up.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    #[cold]
    fn check(&mut self, nodes: u64) {
        self.is_spent = nodes >= self.nodes || self.is_out_of_time();
        self.next_check = self.nodes.min(nodes.saturating_add(self.between_checks));
    }

    pub fn is_out_of_time(&self) -> bool {
        self.stop.is_requested() || self.time_left().is_some_and(|left| left.is_zero())
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(clock::now()))
    }
}

/// Reads `100ms`, `2s` or `1.5m`.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
    // The parser panics where a sum just overflows.
    if text.len() > 64 || text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 11)
    {
        return Err(format!("{text:?} is too long for a time, which is at most a year"));
    }
    match humantime::parse_duration(&text.trim().to_lowercase()) {
        Ok(time) if time.is_zero() || time > LONGEST => {
            Err(format!("{text:?} is out of range: a time is above zero and at most a year"))
        }
        Ok(time) => Ok(time),
        Err(_) => Err(format!("{text:?} is not a time: give a unit, as in 100ms, 2s or 5m")),
    }
}

/// Writes a time so that [`parse_time`] reads it back.
pub fn format_time(time: Duration) -> String {
    humantime::format_duration(time).to_string().replace(' ', "")
}
