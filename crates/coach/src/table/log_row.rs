//! A row of a CSV file that a run writes.

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

/// What a log holds in each row. One of the last columns must hold one of a few fixed words, so
/// that a row which was cut short fails to parse.
pub trait LogRow: Sized {
    /// The cells, as fields that are named and ordered like the columns.
    type Columns: Default + Serialize + DeserializeOwned;
    const FILE: &str;
    /// The columns without which a file is not such a log.
    const REQUIRED: &[&str];
    /// Where the logs of earlier releases end. They are continued with the columns that they have.
    const FORMER_LAST_COLUMNS: &[&str] = &[];

    fn to_columns(&self) -> Self::Columns;
    fn from_columns(columns: Self::Columns) -> Result<Self>;
}

/// A time in a log, to the nanosecond and never with an exponent.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(transparent)]
pub struct Seconds(pub f64);

impl Serialize for Seconds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:.9}", self.0))
    }
}
