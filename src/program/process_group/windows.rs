//! A job object, whose processes the system ends when the last handle to it is closed.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};

use win32job::{ExtendedLimitInfo, Job};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub(crate) struct JobObject {
    _job: Job,
}

impl JobObject {
    /// `win32job` offers no cap on the memory that a job commits.
    pub fn spawn(command: &mut Command, _memory: Option<u64>) -> io::Result<(Child, JobObject)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // What the program starts in the instant before it joins stays outside.
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // A program that has already ended cannot join, and need not.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((child, JobObject { _job: job }))
    }
}
