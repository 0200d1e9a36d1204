//! All of a player's processes, which are found by an environment variable that they inherit.

use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};

/// On Linux, those that are left when it is dropped are ended, even if they have left their
/// [process group](super::process_group) by detaching themselves.
pub(super) struct Descendants {
    variable: String,
}

impl Descendants {
    pub fn new() -> Descendants {
        static CREATED: AtomicU64 = AtomicU64::new(0);
        let number = CREATED.fetch_add(1, Ordering::Relaxed);
        Descendants { variable: format!("PENTAGO_PLAYER_{}_{number}", std::process::id()) }
    }

    pub fn mark(&self, command: &mut Command) {
        command.env(&self.variable, "1");
    }
}

#[cfg(target_os = "linux")]
impl Drop for Descendants {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process};

        let mark = format!("{}=1", self.variable);
        for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
            let pid = entry.file_name().to_str().and_then(|name| Pid::from_raw(name.parse().ok()?));
            if let Some(pid) = pid
                && let Ok(variables) = std::fs::read(entry.path().join("environ"))
                && variables.split(|&byte| byte == 0).any(|variable| variable == mark.as_bytes())
            {
                let _ = kill_process(pid, Signal::KILL);
            }
        }
    }
}
