//! Flags that several commands take, and parsers for their values.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::RangedU64ValueParser;
use pentago_core::engine::EngineSpec;
use pentago_core::error::UsageError;
use pentago_core::game::{ParsePositionError, Position};
use pentago_core::search::MAX_DEPTH;
use pentago_core::threads::MAX_THREADS;

use crate::engines;
use crate::measure::parse_range;
use crate::run::{Suite, note};

/// Numbers written as `3`, `1-4` or `2,4,6`.
#[derive(Clone)]
pub(crate) struct Numbers(pub Vec<u8>);

pub(crate) fn depths(text: &str) -> Result<Numbers, String> {
    parse_range(text, 1, MAX_DEPTH).map(Numbers)
}

pub(crate) fn stone_counts(text: &str) -> Result<Numbers, String> {
    parse_range(text, 0, 35).map(Numbers)
}

pub(crate) fn threads() -> RangedU64ValueParser<usize> {
    (1..=MAX_THREADS as u64).into()
}

pub(crate) fn engine(spec_text: &str) -> Result<EngineSpec> {
    engines::parse(spec_text).map_err(UsageError::from_error)
}

/// Reads the value of a flag, and says so if it is taken to be in another program's notation.
pub(crate) fn position(text: &str) -> Result<Position, ParsePositionError> {
    let (position, notation) = Position::read(text)?;
    notation.inspect(|notation| note(&format!("note: {}", notation.assumption())));
    Ok(position)
}

/// `depth=1,2,3`
pub(crate) fn grid_axis(text: &str) -> Result<(String, Vec<String>), &'static str> {
    let (key, values) =
        text.split_once('=').ok_or("expected a key and its values, as in depth=1,2,3")?;
    let values = values.split(',').map(|value| value.trim().to_owned());
    Ok((key.trim().to_lowercase(), values.collect()))
}

/// A size in MiB, or in GiB with a `G` after it.
pub(crate) fn mebibytes(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().to_lowercase();
    let text = text.trim_end_matches('b').trim_end_matches('i');
    let (number, factor) =
        text.strip_suffix('g').map_or((text.trim_end_matches('m'), 1.0), |number| (number, 1024.0));
    match number.trim().parse::<f64>().map(|number| number * factor) {
        Ok(size @ 1.0..=1_048_576.0) => Ok(size as usize),
        _ => Err("expected a size from 1 MiB to 1024 GiB, as in 500 (MiB) or 4G"),
    }
}

// The positions of `analyze` and `solve`.
#[derive(Args)]
#[group(required = true, multiple = false)]
pub(crate) struct GivenPositions {
    /// One position: rows from the top and the side to move, `start`, or a list of moves
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = position)]
    pub position: Option<Position>,
    /// A suite: CSV with a position column, one position a line, drawn boards, or the name of a shipped suite
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
}

impl GivenPositions {
    pub fn read(&self) -> Result<Suite> {
        match self.position {
            Some(position) => Ok(Suite::single(position)),
            None => Suite::read(self.positions.as_deref().unwrap_or("".as_ref()), None),
        }
    }
}
