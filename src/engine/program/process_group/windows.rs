//! A job object, whose processes the system ends when the last handle to it is closed.
#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

pub(crate) struct JobObject {
    _job: OwnedHandle,
}

impl JobObject {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, JobObject)> {
        let job = job_object()?;
        // What the program starts in the instant before it joins stays outside.
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open. A program that has already ended cannot join, and need not.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) };
        Ok((child, JobObject { _job: job }))
    }
}

fn job_object() -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null, and the result is null or a new handle that we own.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the handle is open, and the pointer is to `size` bytes of the type that `class` names.
    match unsafe {
        SetInformationJobObject(job.as_raw_handle(), class, ptr::from_ref(&limits).cast(), size)
    } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(job),
    }
}
