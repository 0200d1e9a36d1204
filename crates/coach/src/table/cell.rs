//! One cell of a table, as a spreadsheet treats it.

use std::borrow::Cow;
use std::str::FromStr;

use pentago_core::text::printable;

const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

/// A cell of a user's text, written so that no spreadsheet runs it as a formula. Readers undo this.
pub fn guard_cell(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

/// What a cell can hold. It takes `12.0`, `0,5` and `TRUE` for what they mean.
pub trait FromCell: Sized {
    /// The error says what was expected.
    fn from_cell(text: &str) -> Result<Self, &'static str>;
}

fn whole<T: FromStr>(text: &str) -> Result<T, &'static str> {
    let digits = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    digits.unwrap_or(text).parse().map_err(|_| "a whole number in range, in plain digits")
}

impl FromCell for u8 {
    fn from_cell(text: &str) -> Result<u8, &'static str> {
        whole(text)
    }
}

impl FromCell for u32 {
    fn from_cell(text: &str) -> Result<u32, &'static str> {
        whole(text)
    }
}

impl FromCell for u64 {
    fn from_cell(text: &str) -> Result<u64, &'static str> {
        whole(text)
    }
}

impl FromCell for f64 {
    fn from_cell(text: &str) -> Result<f64, &'static str> {
        match text.replace(',', ".").parse() {
            Ok(number @ 0.0..1e18) => Ok(number),
            _ => Err("a number from zero up"),
        }
    }
}

impl FromCell for bool {
    fn from_cell(text: &str) -> Result<bool, &'static str> {
        match text.to_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err("true or false"),
        }
    }
}

impl FromCell for String {
    fn from_cell(text: &str) -> Result<String, &'static str> {
        Ok(printable(text))
    }
}
