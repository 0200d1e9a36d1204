//! Readers for the values of flags.

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use pentago_core::engine::EngineSpec;
use pentago_core::error::UsageError;
use pentago_core::game::{Color, ParsePositionError, Position};
use pentago_core::search::MAX_DEPTH;
use pentago_core::threads::MAX_THREADS;

use crate::commands::play::{Choice, Seat};
use crate::engines;
use crate::measure::parse_range;
use crate::run::note;

/// Numbers written as `3`, `1-4` or `2,4,6`.
#[derive(Clone)]
pub(super) struct Numbers(pub Vec<u8>);

pub(super) fn depths(text: &str) -> Result<Numbers, String> {
    parse_range(text, 1, MAX_DEPTH).map(Numbers)
}

pub(super) fn stone_counts(text: &str) -> Result<Numbers, String> {
    parse_range(text, 0, 35).map(Numbers)
}

pub(super) fn threads() -> RangedU64ValueParser<usize> {
    (1..=MAX_THREADS as u64).into()
}

pub(super) fn engine(spec_text: &str) -> Result<EngineSpec> {
    engines::parse(spec_text).map_err(UsageError::from_error)
}

/// Reads the value of a flag, and says so if it is taken to be in another program's notation.
pub(super) fn position(text: &str) -> Result<Position, ParsePositionError> {
    let (position, notation) = Position::read(text)?;
    notation.inspect(|notation| note(&format!("note: {}", notation.assumption())));
    Ok(position)
}

pub(super) fn color_choice(text: &str) -> Result<Choice<Color>, &'static str> {
    match text.parse() {
        Ok(color) => Ok(Choice::Fixed(color)),
        Err(_) => text
            .eq_ignore_ascii_case("random")
            .then_some(Choice::Random)
            .ok_or("expected w, b or random"),
    }
}

pub(super) fn seat_choice(text: &str) -> Result<Choice<Seat>, &'static str> {
    match text.to_lowercase().as_str() {
        "human" => Ok(Choice::Fixed(Seat::Human)),
        "ai" => Ok(Choice::Fixed(Seat::Ai)),
        "random" => Ok(Choice::Random),
        _ => Err("expected human, ai or random"),
    }
}

/// `depth=1,2,3`
pub(super) fn grid_axis(text: &str) -> Result<(String, Vec<String>), &'static str> {
    let (key, values) =
        text.split_once('=').ok_or("expected a key and its values, as in depth=1,2,3")?;
    Ok((
        key.trim().to_lowercase(),
        values.split(',').map(|value| value.trim().to_owned()).collect(),
    ))
}

/// A size in MiB, or in GiB with a `G` after it.
pub(super) fn mebibytes(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().to_lowercase();
    let text = text.trim_end_matches('b').trim_end_matches('i');
    let (number, factor) =
        text.strip_suffix('g').map_or((text.trim_end_matches('m'), 1.0), |number| (number, 1024.0));
    let size = number
        .trim()
        .parse::<f64>()
        .ok()
        .map(|number| number * factor)
        .filter(|size| (1.0..=1_048_576.0).contains(size));
    size.map(|size| size as usize)
        .ok_or("expected a size from 1 MiB to 1024 GiB, as in 500 (MiB) or 4G")
}
