//! Reading a suite in any of the forms that people write.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use pentago_core::game::{
    Color, Diagram, Move, Notation, Position, Section, Verdict, is_title, sections,
};
use pentago_core::memory::MIB;
use pentago_core::text::{Lines, printable};

use super::other_columns::OtherColumns;
use super::{Label, MAX_BYTES, MAX_POSITIONS, Suite, SuiteEntry};
use crate::files::{self, Row, TableReader};
use crate::run::note;

/// Drawn boards take several lines each. Blank lines do not count.
const MAX_LINES: usize = 2 * MAX_POSITIONS;
const EXPECTED: &str = "expected one position a line, or a header with a position column";

impl Suite {
    /// Reads a table with a `position` column, one position a line, or drawn boards, and says what
    /// it had to assume or leave out. A shipped suite may be given by its name.
    pub fn read(path: &Path, base: Option<&Path>) -> Result<Suite> {
        let path = &files::resolve(path, base, "suites");
        let bytes = Arc::<[u8]>::from(read_text(path)?.as_bytes());
        let lines = || Lines::new(path.display(), Cursor::new(bytes.clone()));
        let mut reader = SuiteReader::default();
        match TableReader::find(lines()?, &["position"])? {
            Some(mut table) => {
                let other_columns = OtherColumns::of(&table);
                table.try_for_each(|row| reader.add_row(&row?, other_columns.as_ref()))?
            }
            None => reader.add_lines(lines()?)?,
        }
        ensure!(reader.entries.len() <= MAX_POSITIONS, "{}", too_many(path));
        reader.remarks().for_each(|remark| note(&format!("note: {}: {remark}", path.display())));
        let entries = reader.entries;
        ensure!(!entries.is_empty(), "{} has no positions", path.display());
        Ok(Suite(entries))
    }
}

fn too_many(path: &Path) -> String {
    format!(
        "{} is past the limit for a suite: {MAX_POSITIONS} positions, on at most {MAX_LINES} lines",
        path.display()
    )
}

/// The whole text, unless it is past a limit. It is read only once, as it may come from a pipe.
fn read_text(path: &Path) -> Result<String> {
    let check_size = |bytes: u64| {
        let (file, limit) = (path.display(), MAX_BYTES / MIB);
        ensure!(bytes <= MAX_BYTES as u64, "{file} is larger than the limit of {limit} MiB");
        Ok(())
    };
    check_size(path.metadata().map_or(0, |file| file.len()))?;
    let (mut text, mut filled_lines) = (String::new(), 0);
    for line in files::stream_lines(path)? {
        let line = line?;
        filled_lines += usize::from(!line.trim().is_empty());
        ensure!(filled_lines <= MAX_LINES, "{}", too_many(path));
        text.extend([&line, "\n"]);
        check_size(text.len() as u64)?;
    }
    Ok(text)
}

#[derive(Default)]
struct SuiteReader {
    entries: Vec<SuiteEntry>,
    notation: Option<Notation>,
    /// The first `value` that is not win, tie or loss.
    unknown_value: Option<String>,
}

impl SuiteReader {
    fn add(&mut self, id: Option<&str>, position: Position, label: Option<Label>) {
        let id = id.map_or_else(|| (self.entries.len() + 1).to_string(), printable);
        self.entries.push(SuiteEntry::new(id, position, label));
    }

    fn position(&mut self, text: &str) -> Result<Position> {
        let (position, notation) = Position::read(text)?;
        self.notation = self.notation.or(notation);
        Ok(position)
    }

    fn add_row(&mut self, row: &Row, other_columns: Option<&OtherColumns>) -> Result<()> {
        let text = row.required_text("position").with_context(|| row.place())?;
        let position =
            self.position(text).with_context(|| format!("{}: position {text:?}", row.place()))?;
        let verdict = row.get("value").and_then(exact_value);
        if let (Some(text), None) = (row.get("value"), verdict) {
            self.unknown_value.get_or_insert_with(|| text.to_owned());
        }
        let label =
            |verdict| anyhow::Ok(Label { verdict, optimal_moves: optimal_moves(row, &position)? });
        self.add(row.get("id"), position, verdict.map(label).transpose()?);
        let entry = self.entries.last_mut().expect("it was just added");
        entry.other_cells = other_columns.map(|columns| columns.cells_of(row));
        Ok(())
    }

    fn add_lines(&mut self, mut source: Lines) -> Result<()> {
        let mut lines = Vec::new();
        while let Some(line) = source.next().transpose()? {
            let text =
                line.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
            if !text.is_empty() && !text.starts_with('#') {
                lines.push((source.number(), text.to_owned()));
            }
        }
        let place = |index: usize| source.place(lines[index].0);
        let mut sections =
            sections(lines.iter().map(|(_, text)| text.as_str())).into_iter().peekable();
        let side_in = |section: &Section| match section {
            Section::Text(index) => side_to_move(&lines[*index].1),
            Section::Board(..) => None,
        };
        let (mut title, mut side_above, mut has_drawings) = (None, None, false);
        while let Some(section) = sections.next() {
            match section {
                Section::Board(index, board) => {
                    let is_label = |next: &Section| matches!(next, Section::Text(at) if lines[*at].1.starts_with("Block"));
                    sections.next_if(is_label);
                    let side = side_above
                        .take()
                        .or_else(|| side_in(&sections.next_if(|next| side_in(next).is_some())?));
                    let position =
                        |board: Diagram| anyhow::Ok(Position::from_diagram(board, side)?);
                    let position = board.map_err(Into::into).and_then(position);
                    self.add(None, position.with_context(|| place(index))?, None);
                    has_drawings = true;
                }
                Section::Text(_) if side_in(&section).is_some() => side_above = side_in(&section),
                Section::Text(index) => {
                    let (text, may_be_title) =
                        (&lines[index].1, has_drawings || self.entries.is_empty());
                    match self.position(text).with_context(|| place(index)) {
                        Ok(position) => self.add(None, position, None),
                        Err(error) if may_be_title && is_title(text) => {
                            title = title.or(Some(error))
                        }
                        Err(error) => return Err(error.context(EXPECTED)),
                    }
                }
            }
        }
        title.filter(|_| self.entries.is_empty()).map_or(Ok(()), Err)
    }

    /// What was assumed, and which positions accuracy will have to do without.
    fn remarks(&self) -> impl Iterator<Item = String> {
        let lacking = |lacks: fn(&SuiteEntry) -> bool, what: &str| {
            let mut ids = self.entries.iter().filter(|entry| lacks(entry)).map(|entry| &entry.id);
            let (first, count, total) = (ids.next()?, 1 + ids.count(), self.entries.len());
            Some(format!(
                "{count} of {total} positions (the first is {first}) do not count towards accuracy, as they lack {what}"
            ))
        };
        let has_values =
            self.unknown_value.is_some() || self.entries.iter().any(|entry| entry.label.is_some());
        let value = match &self.unknown_value {
            Some(text) => format!("an exact value: {text:?} is not win, tie or loss"),
            None => "an exact value".to_owned(),
        };
        let lacks_moves = |entry: &SuiteEntry| {
            entry.label.as_ref().is_some_and(|label| {
                label.verdict != Verdict::Loss && label.optimal_moves.is_empty()
            })
        };
        let assumption = self.notation.map(|notation| notation.assumption().to_owned());
        let unlabelled = lacking(|entry| entry.label.is_none(), &value).filter(|_| has_values);
        [assumption, unlabelled, lacking(lacks_moves, "optimal_moves")].into_iter().flatten()
    }
}

/// `win`, `tie` or `loss` in any usual wording, as in `Draw`, `won.` or `win in 3`.
fn exact_value(text: &str) -> Option<Verdict> {
    let text = text.to_lowercase();
    let (word, plies) = text.split_once(" in ").unwrap_or((&text, "0"));
    plies.trim_end_matches(|c: char| !c.is_ascii_digit()).parse::<u8>().ok()?;
    match word.trim_matches(|c: char| c.is_whitespace() || matches!(c, '.' | '!' | '"' | '\'')) {
        "wins" | "won" | "winning" => Some(Verdict::Win),
        "ties" | "tied" | "draw" | "draws" | "drawn" => Some(Verdict::Tie),
        "lose" | "loses" | "lost" | "losing" => Some(Verdict::Loss),
        plain => Verdict::parse(plain),
    }
}

fn optimal_moves(row: &Row, position: &Position) -> Result<Vec<Move>> {
    let (mut moves, mut seen) = (Vec::new(), HashSet::new());
    for text in row.get("optimal_moves").into_iter().flat_map(|moves| moves.split_terminator(';')) {
        let read = || anyhow::Ok(position.legalize(text.parse()?)?);
        let mv =
            read().with_context(|| format!("{}: optimal move {:?}", row.place(), text.trim()))?;
        moves.extend(seen.insert(mv).then_some(mv));
    }
    Ok(moves)
}

/// A line such as `w` or `White to move:`.
fn side_to_move(text: &str) -> Option<Color> {
    text.to_lowercase().replace("to move", "").trim_end_matches([':', '.']).parse().ok()
}
