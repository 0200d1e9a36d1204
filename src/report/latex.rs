//! A table in LaTeX that fits the page of an `article` and needs no package.

use std::ops::Range;

use deunicode::deunicode;

use super::Table;
use super::paging::CellLines;

/// The room on a page in `\scriptsize`, whether the class has 10, 11 or 12 points: in widths of a
/// digit, and in lines.
const PAGE_WIDTH: f64 = 84.0;
const PAGE_LINES: usize = 54;
/// This many characters of a caption take the height of one line of the table.
const CAPTION_PER_LINE: usize = 45;
/// LaTeX can keep only so many floats waiting.
const PARTS_TO_A_FLUSH: usize = 8;

/// The letters and signs up to U+017E that LaTeX's default font encoding lacks.
const NOT_IN_OT1: &str = "«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";

impl Table {
    /// One float, or several if the table is too wide or too long for a page.
    pub fn to_latex(&self) -> String {
        let (cells, sides) = (self.wrapped_cells(), Vec::from_iter(self.by_column('l', 'r')));
        let mut text = String::new();
        let room =
            PAGE_LINES.saturating_sub((self.title.len() + self.note.len()) / CAPTION_PER_LINE);
        let (across, down) = (self.column_sets(&cells, PAGE_WIDTH), row_ranges(&cells, room));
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
