//! Other people's programs as players.

mod family;
mod launch;
pub(super) mod oneshot;
mod process;
mod remarks;
mod tether;
pub(super) mod ugi;

use std::io::{self, BufRead, Read};

const LINE_LIMIT: usize = 64 * 1024;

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
