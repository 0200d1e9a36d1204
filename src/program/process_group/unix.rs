//! A process group, with a guard in it that waits for a pipe from this process to close.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process_group, setrlimit};

use crate::program::resources::is_bad_command;

pub(crate) struct ProcessGroup {
    group: Pid,
    guard: Option<Child>,
}

impl ProcessGroup {
    /// Drop this before waiting for the child, or the group's id might be another's by then.
    pub fn spawn(command: &mut Command, memory: Option<u64>) -> io::Result<(Child, ProcessGroup)> {
        if let Some(bytes) = memory {
            cap_memory(command, bytes);
        }
        let mut child = command.process_group(0).spawn()?;
        let group = Pid::from_child(&child);
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "read -r _; kill -s KILL 0"]).process_group(group.as_raw_pid());
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        match guard.spawn() {
            Err(error)
                if !is_bad_command(&error) && Errno::from_io_error(&error) != Some(Errno::SRCH) =>
            {
                let _ = kill_process_group(group, Signal::KILL);
                child.wait().and(Err(error))
            }
            // It may not join a group that has already ended, and is then not needed.
            guard => Ok((child, ProcessGroup { group, guard: guard.ok() })),
        }
    }
}

/// Caps what each process can write to. A cap on its addresses would stop Java and Go, which
/// reserve far more than they use.
#[allow(unsafe_code)]
fn cap_memory(command: &mut Command, bytes: u64) {
    let cap = move || {
        // This fails where a lower limit holds already.
        let _ = setrlimit(Resource::Data, Rlimit { current: Some(bytes), maximum: Some(bytes) });
        Ok(())
    };
    // SAFETY: Between fork and exec the closure makes one system call. It allocates nothing and
    // takes no lock.
    unsafe { command.pre_exec(cap) };
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = kill_process_group(self.group, Signal::KILL);
        let _ = self.guard.as_mut().map(Child::wait);
    }
}
