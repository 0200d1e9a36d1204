//! Ending a program together with all that it started.
#![allow(unsafe_code)]

use std::process::{Child, Command};
use std::sync::atomic::{AtomicU64, Ordering};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

/// The programs of one player. On Linux, those that are left when it is dropped are ended, even
/// if they have detached themselves: they are known by a variable that they all inherit.
pub(super) struct Family {
    variable: String,
}

impl Family {
    pub fn new() -> Family {
        static FOUNDED: AtomicU64 = AtomicU64::new(0);
        let number = FOUNDED.fetch_add(1, Ordering::Relaxed);
        Family { variable: format!("PENTAGO_PLAYER_{}_{number}", std::process::id()) }
    }

    /// Also gives the program a process group of its own, so that Ctrl-C at the terminal is not
    /// taken for its crash.
    pub fn adopt(&self, command: &mut Command) {
        command.env(&self.variable, "1");
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // SAFETY: this is one plain system call, which is safe between `fork` and `exec`.
        #[cfg(target_os = "linux")]
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(command, || {
                Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?)
            });
        }
    }
}

/// Ends a program and its process group. It must not have been waited for, or its id might be
/// another's by now.
pub(super) fn kill(child: &mut Child) {
    #[cfg(unix)]
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
}

#[cfg(target_os = "linux")]
impl Drop for Family {
    fn drop(&mut self) {
        let mark = format!("{}=1", self.variable);
        for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
            let pid = entry.file_name().to_str().and_then(|name| Pid::from_raw(name.parse().ok()?));
            if let Some(pid) = pid
                && let Ok(variables) = std::fs::read(entry.path().join("environ"))
                && variables.split(|&byte| byte == 0).any(|variable| variable == mark.as_bytes())
            {
                let _ = rustix::process::kill_process(pid, Signal::KILL);
            }
        }
    }
}
