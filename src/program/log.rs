//! The file that `log=` names, with all that a program is sent and answers.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pentago_core::text::printable;

use super::is_code;
use crate::files::cannot_write;

pub(super) struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    /// Opens a new file or an earlier log. Any other file is refused, and left as it is.
    pub fn open(path: &Path) -> Result<Log> {
        let mut start = Vec::new();
        // `/dev/stderr` may lead to a file that the user has chosen for all messages.
        if path.is_file() && !path.starts_with("/dev") {
            let read = File::open(path).and_then(|file| file.take(16).read_to_end(&mut start));
            read.with_context(cannot_write(path))?;
        }
        ensure!(
            !is_code(path) && (start.is_empty() || begins_a_log(&start)),
            "{} is not a log, and would be spoiled: give log= another file",
            path.display()
        );
        let file = File::options().append(true).create(true).open(path);
        Ok(Log { file: file.with_context(cannot_write(path))?, path: path.to_owned() })
    }

    /// Each line is one write, and names its process, as several may share the log.
    pub fn record(&self, process: u32, mark: char, text: &str) -> Result<()> {
        let mut lines = text.lines().map(|line| format!("{process} {mark} {}\n", printable(line)));
        let written = lines.try_for_each(|line| (&self.file).write_all(line.as_bytes()));
        written.with_context(cannot_write(&self.path))
    }
}

fn begins_a_log(start: &[u8]) -> bool {
    let digits = start.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && matches!(start[digits..], [b' ', b'$' | b'>' | b'<' | b'!', b' ', ..])
}
