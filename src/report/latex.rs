//! A table in LaTeX that fits the page of an `article` and needs no package.

use std::ops::Range;

use deunicode::deunicode;

use super::Table;
use super::names::split_into_lines;

/// The room on a page in `\scriptsize`, whether the class has 10, 11 or 12 points: in widths of a
/// digit, and in lines.
const PAGE_WIDTH: f64 = 84.0;
const PAGE_LINES: usize = 54;
/// This many characters of a caption take the height of one line of the table.
const CAPTION_PER_LINE: usize = 45;
const COLUMN_GAP: f64 = 1.6;
/// Longer cells are broken into lines.
const NAME_WIDTH: usize = 30;
const MIN_HEADING_WIDTH: usize = 9;
/// LaTeX can keep only so many floats waiting.
const PARTS_TO_A_FLUSH: usize = 8;

/// The letters and signs up to U+017E that LaTeX's default font encoding lacks.
const NOT_IN_OT1: &str = "«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";

/// The lines of a cell.
type CellLines = Vec<String>;

impl Table {
    /// One float, or several if the table is too wide or too long for a page.
    pub fn to_latex(&self) -> String {
        let (cells, sides) = (self.wrapped_cells(), Vec::from_iter(self.by_column('l', 'r')));
        let mut text = String::new();
        let room =
            PAGE_LINES.saturating_sub((self.title.len() + self.note.len()) / CAPTION_PER_LINE);
        let (across, down) = (self.column_sets(&cells), row_ranges(&cells, room));
        let parts = across.iter().flat_map(|columns| down.iter().map(move |rows| (columns, rows)));
        for (index, (columns, rows)) in parts.enumerate() {
            let caption = match index {
                0 => format!("{}. {}", self.title, self.note),
                _ => format!("{}, continued.", self.title),
            };
            let line = |row: usize| {
                let cell = |&column: &usize| stacked(&cells[row][column], sides[column], row == 0);
                format!("    {} \\\\\n", Vec::from_iter(columns.iter().map(cell)).join(" & "))
            };
            text += &format!(
                "\\begin{{table}}[htbp]\n  \\centering\n  \\caption{{{}}}\n  \
                 \\smallskip\\scriptsize\\setlength{{\\tabcolsep}}{{0.4em}}\n  \
                 \\begin{{tabular}}{{{}}}\n    \\hline\n{}    \\hline\n{}    \\hline\n  \
                 \\end{{tabular}}\n\\end{{table}}\n",
                escape(caption.trim_end()),
                String::from_iter(columns.iter().map(|&column| sides[column])),
                line(0),
                String::from_iter(rows.clone().map(line)),
            );
            text.extend((index + 1).is_multiple_of(PARTS_TO_A_FLUSH).then_some("\\clearpage\n"));
        }
        text
    }

    /// A heading is broken to the width of what is below it.
    fn wrapped_cells(&self) -> Vec<Vec<CellLines>> {
        let heading = |(column, text): (usize, &String)| {
            let widest = self.rows[1..].iter().map(|row| deunicode(&row[column]).len()).max();
            lines_of(text, widest.unwrap_or(0).clamp(MIN_HEADING_WIDTH, NAME_WIDTH))
        };
        let data = |row: &Vec<String>| row.iter().map(|cell| lines_of(cell, NAME_WIDTH)).collect();
        let header = self.rows[0].iter().enumerate().map(heading).collect();
        [header].into_iter().chain(self.rows[1..].iter().map(data)).collect()
    }

    /// The columns of each part of a wide table. Those that name a row are repeated in all.
    fn column_sets(&self, cells: &[Vec<CellLines>]) -> Vec<Vec<usize>> {
        let width = |&column: &usize| {
            let lines = cells.iter().flat_map(|row| &row[column]);
            let widths = lines.map(|line| deunicode(line).chars().map(glyph_width).sum());
            COLUMN_GAP + widths.fold(0.0, f64::max)
        };
        let keys = Vec::from_iter(0..self.text_columns.max(self.key_columns).min(cells[0].len()));
        let (mut sets, mut set) = (Vec::new(), keys.clone());
        for column in keys.len()..cells[0].len() {
            if set.len() > keys.len()
                && set.iter().chain([&column]).map(width).sum::<f64>() > PAGE_WIDTH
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
    split_into_lines(text, width.div_ceil(letters_per_char.unwrap_or(1).max(1)))
}

/// The rows of data for each page, which has room for so many lines.
fn row_ranges(cells: &[Vec<CellLines>], room: usize) -> Vec<Range<usize>> {
    let height = |row: usize| cells[row].iter().map(Vec::len).max().unwrap_or(1);
    let (mut ranges, mut start, mut lines) = (Vec::new(), 1, height(0));
    for row in 1..cells.len() {
        if row > start && lines + height(row) > room {
            ranges.push(start..row);
            (start, lines) = (row, height(0));
        }
        lines += height(row);
    }
    ranges.push(start..cells.len());
    ranges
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

fn stacked(lines: &[String], side: char, is_heading: bool) -> String {
    let text = Vec::from_iter(lines.iter().map(|line| escape(line))).join("\\\\");
    let edge = if is_heading { 'b' } else { 't' };
    match lines.len() {
        1 => text,
        _ => format!("\\begin{{tabular}}[{edge}]{{@{{}}{side}@{{}}}}{text}\\end{{tabular}}"),
    }
}

/// Whether pdfLaTeX can set a character, after [`escape_latin`], with no package.
fn is_latin(c: char) -> bool {
    (c <= '\u{17e}' || "ȘșȚț–—‘’“”…€".contains(c)) && !NOT_IN_OT1.contains(c)
}

/// pdfLaTeX stops at a character of another script, so it gets a transliteration. XeLaTeX and
/// LuaLaTeX, which define `\Umathchar`, get the text itself.
fn escape(text: &str) -> String {
    let chars = Vec::from_iter(text.chars());
    let escape_run = |run: &[char]| {
        let text = String::from_iter(run);
        if is_latin(run[0]) {
            return escape_latin(&text);
        }
        let latin = escape_latin(&deunicode(&text));
        format!("{{\\ifdefined\\Umathchar{{}}{text}\\else {latin}\\fi}}")
    };
    chars.chunk_by(|&a, &b| is_latin(a) == is_latin(b)).map(escape_run).collect()
}

fn escape_latin(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        '<' | '>' => format!("${c}$"),
        // After a line break these would be read as its options.
        '[' | ']' | '*' => format!("{{{c}}}"),
        'µ' => "$\\mu$".to_owned(),
        '±' => "$\\pm$".to_owned(),
        '×' => "$\\times$".to_owned(),
        '–' => "--".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
