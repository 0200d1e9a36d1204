//! Fits a wide table to paper: long cells are broken into lines, and the columns into parts.

use deunicode::deunicode;

use super::Table;
use super::names::split_into_lines;

const COLUMN_GAP: f64 = 1.6;
/// Longer cells are broken into lines.
const NAME_WIDTH: usize = 30;
const MIN_HEADING_WIDTH: usize = 9;

/// The lines of a cell.
pub(super) type CellLines = Vec<String>;

impl Table {
    /// A heading is broken to the width of what is below it, or of its longest word.
    pub(super) fn wrapped_cells(&self) -> Vec<Vec<CellLines>> {
        let heading = |(column, text): (usize, &String)| {
            let widest = self.rows[1..].iter().map(|row| deunicode(&row[column]).len()).max();
            let widest = text.split(' ').map(str::len).chain(widest).max();
            lines_of(text, widest.unwrap_or(0).clamp(MIN_HEADING_WIDTH, NAME_WIDTH))
        };
        let data = |row: &Vec<String>| row.iter().map(|cell| lines_of(cell, NAME_WIDTH)).collect();
        let header = self.rows[0].iter().enumerate().map(heading).collect();
        [header].into_iter().chain(self.rows[1..].iter().map(data)).collect()
    }

    /// The columns of each part of a wide table. Those that name a row are repeated in all.
    /// The `room` is in widths of a digit.
    pub(super) fn column_sets(&self, cells: &[Vec<CellLines>], room: f64) -> Vec<Vec<usize>> {
        let width = |&column: &usize| {
            let lines = cells.iter().flat_map(|row| &row[column]);
            let widths = lines.map(|line| deunicode(line).chars().map(glyph_width).sum());
            COLUMN_GAP + widths.fold(0.0, f64::max)
        };
        let keys = Vec::from_iter(0..self.text_columns.max(self.key_columns).min(cells[0].len()));
        let (mut sets, mut set) = (Vec::new(), keys.clone());
        for column in keys.len()..cells[0].len() {
            if set.len() > keys.len() && set.iter().chain([&column]).map(width).sum::<f64>() > room
            {
                sets.push(std::mem::replace(&mut set, keys.clone()));
            }
            set.push(column);
        }
        sets.push(set);
        sets
    }
}

/// Breaks a cell into lines of about `width` Latin letters.
fn lines_of(text: &str, width: usize) -> CellLines {
    let letters_per_char = deunicode(text).len().checked_div(text.chars().count());
    split_into_lines(text, width.div_ceil(letters_per_char.unwrap_or(1).max(1)) as f32, |_| 1.0)
}

/// About how many digits wide a character of Computer Modern is.
fn glyph_width(c: char) -> f64 {
    match c {
        ' ' | ',' | '.' | ':' | '-' | 'i' | 'l' | 'j' | 'f' => 0.65,
        '(' | ')' | 'r' | 's' | 't' => 0.8,
        '0'..='9' | 'a' | 'c' | 'e' | 'g' | 'o' => 1.0,
        'b'..='z' if !matches!(c, 'm' | 'w') => 1.12,
        _ => 1.65,
    }
}
