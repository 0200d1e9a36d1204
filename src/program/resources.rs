//! What running programs takes from the machine. A shortage of it is never a program's fault.

use std::io::{self, ErrorKind};
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A program takes four pipes, a log, and for a moment one more file.
const FILES_PER_PROGRAM: usize = 6;
/// For the run's own files, and for the one program that is being started.
const SPARE_FILES: usize = 32;

/// What shells and runtimes say when the system refuses them a process, a thread or memory.
const REFUSALS: [&str; 8] = [
    "resource temporarily unavailable",
    "cannot fork",
    "can't start new thread",
    "unable to create native thread",
    "pthread_create",
    "cannot allocate memory",
    "insufficient memory",
    "too many open files in system",
];

/// The most files that this process may have open, once it has asked for more.
static FILE_LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        /// macOS may refuse more, whatever the hard limit is.
        const WANTED: u64 = 10_240;
        let Rlimit { current, maximum } = getrlimit(Nofile);
        let raised = current?.max(WANTED.min(maximum.unwrap_or(WANTED)));
        setrlimit(Nofile, Rlimit { current: Some(raised), maximum })
            .map_or(current, |()| Some(raised))
    }
    #[cfg(not(unix))]
    None
});

/// How many programs the limit on open files lets run at once.
pub(crate) fn most_at_once() -> usize {
    FILE_LIMIT.map_or(usize::MAX, |files| {
        (files as usize).saturating_sub(SPARE_FILES) / FILES_PER_PROGRAM
    })
}

/// Whether a program could not be run because of its command or its file.
pub(super) fn is_bad_command(error: &io::Error) -> bool {
    // The system's codes for a file that it cannot execute, which have no `ErrorKind`.
    let bad_format: &[i32] = match std::env::consts::OS {
        "windows" => &[193, 216],
        "macos" => &[8, 85, 86],
        _ => &[8],
    };
    error.raw_os_error().is_some_and(|code| bad_format.contains(&code))
        || matches!(
            error.kind(),
            ErrorKind::NotFound
                | ErrorKind::PermissionDenied
                | ErrorKind::NotADirectory
                | ErrorKind::InvalidFilename
                | ErrorKind::InvalidInput
        )
}

static RUNNING: AtomicUsize = AtomicUsize::new(0);
static MOST_RUNNING: AtomicUsize = AtomicUsize::new(0);

/// Counts a program as running until it is dropped.
pub(super) struct Usage {
    earlier_oom_kills: Option<u64>,
    /// It has a cap on its memory, so that a refusal of memory is its own doing.
    is_capped: bool,
}

impl Usage {
    pub fn begin(is_capped: bool) -> Usage {
        LazyLock::force(&FILE_LIMIT);
        MOST_RUNNING.fetch_max(RUNNING.fetch_add(1, Ordering::Relaxed) + 1, Ordering::Relaxed);
        Usage { earlier_oom_kills: oom_kills(), is_capped }
    }

    /// Whether a crash may have come from running too many programs. The two of a single game must
    /// fit, or one that takes all the memory could never be rated.
    pub fn was_crowded_out(&self, status: Option<ExitStatus>, last_words: &str) -> bool {
        let last_words = last_words.to_lowercase();
        // A shell gives 137 for a child that was killed.
        let was_killed = status.is_some_and(|status| matches!(status.code(), None | Some(137)));
        let is_shortage = |refusal: &&str| {
            last_words.contains(refusal) && !(self.is_capped && refusal.contains("memory"))
        };
        MOST_RUNNING.load(Ordering::Relaxed) > 2
            && (REFUSALS.iter().any(is_shortage)
                || (was_killed && oom_kills() > self.earlier_oom_kills))
    }
}

impl Drop for Usage {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, Ordering::Relaxed);
    }
}

/// How many processes Linux has killed for lack of memory.
fn oom_kills() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}
