//! Other people's programs as players.

mod descendants;
mod info;
mod launch;
mod log;
pub(crate) mod oneshot;
mod process;
mod process_group;
mod resources;
pub(crate) mod ugi;

use std::io::{self, BufRead, Read};
use std::path::Path;

pub(crate) use launch::MEMORY_MIB;
pub(crate) use process::{has_stalled, run_to_end};
pub(crate) use resources::most_at_once;

const LINE_LIMIT: usize = 64 * 1024;

const CODE_EXTENSIONS: &str = "bash bat c cc cjs class clj cmd cpp cs dart dll dylib erl ex exe exs \
    go h hpp hs jar java jl js kt kts lisp lua mjs ml php pl pm ps1 py pyc pyd pyx r rb rkt rs scala \
    scm sh so swift ts wasm zig";

/// Whether a file's name says that it holds source code or compiled code.
pub(crate) fn is_code(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    CODE_EXTENSIONS.split(' ').any(|known| extension.eq_ignore_ascii_case(known))
}

/// The next line, or `None` at the end. A line past the limit is an error, with its rest unread.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    input.take(LINE_LIMIT as u64).read_until(b'\n', &mut bytes)?;
    if bytes.len() == LINE_LIMIT && !bytes.ends_with(b"\n") {
        return Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "a line is longer than the limit of 64 KiB",
        ));
    }
    Ok((!bytes.is_empty())
        .then(|| String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned()))
}
