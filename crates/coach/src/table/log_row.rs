//! A row of a CSV file that a run writes.

use anyhow::Result;

use super::Row;

/// A column's name, and the text that a row has in it.
pub type Column<R> = (&'static str, fn(&R) -> String);

/// What a log holds in each row.
pub trait LogRow: Sized + 'static {
    const FILE: &str;
    /// A new one comes last. One of the last must hold one of a few fixed words, so that a row
    /// which was cut short fails to parse.
    const COLUMNS: &[Column<Self>];
    /// The columns without which a file is not such a log.
    const REQUIRED: &[&str];
    /// Where the logs of earlier releases end. They are continued with the columns that they have.
    const FORMER_LAST_COLUMNS: &[&str] = &[];

    fn read(row: &Row) -> Result<Self>;
}

pub fn csv_line(cells: &[String]) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(cells)?;
    Ok(writer.into_inner()?)
}

/// The cell for a figure that may not have been given.
pub fn or_empty(value: Option<impl ToString>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}

/// The cell for a time: to the nanosecond, and never with an exponent.
pub fn seconds(seconds: f64) -> String {
    format!("{seconds:.9}")
}
