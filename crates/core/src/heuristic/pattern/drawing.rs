//! The cells of a pattern as they are drawn, and the places on the board where they fit.

use std::collections::HashSet;
use std::fmt;

use serde::Deserialize;

use super::placement::Placement;
use crate::game::{Board, Cell, Stones, Symmetry};

const OWN: char = 'x';
const OPPOSING: char = 'o';
const EMPTY: char = '.';
const ANY: char = '?';

/// Where a drawing is looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Region {
    /// Along any row, column or diagonal.
    Line,
    /// Within any one block.
    Block,
    /// Anywhere.
    Board,
}

impl Region {
    pub const ALL: [Region; 3] = [Region::Line, Region::Block, Region::Board];

    pub fn key(self) -> &'static str {
        ["line", "block", "board"][self as usize]
    }

    /// The most rows and columns that fit.
    pub fn size(self) -> (usize, usize) {
        [(1, 6), (3, 3), (6, 6)][self as usize]
    }
}

/// Rows of equal length, with at least one cell that is not [`ANY`].
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Drawing(Vec<Vec<char>>);

impl TryFrom<String> for Drawing {
    type Error = String;

    fn try_from(text: String) -> Result<Drawing, String> {
        let mut rows: Vec<Vec<char>> = Vec::new();
        for written in text.split(['\n', '/']).map(str::trim) {
            let marks = written.chars().filter(|&c| !c.is_whitespace() && c != '|');
            let row = Vec::from_iter(marks.map(|mark| mark.to_ascii_lowercase()));
            let is_border = row.contains(&'+') && row.iter().all(|&mark| "-+".contains(mark));
            if row.is_empty() || is_border {
                continue;
            }
            let place = format!("row {} of the drawing", rows.len() + 1);
            if let Some(mark) = row.iter().find(|mark| ![OWN, OPPOSING, EMPTY, ANY].contains(mark))
            {
                return Err(format!(
                    "{place} has {mark:?}: draw {OWN} for an own stone, {OPPOSING} for an opposing one, {EMPTY} for an empty cell and {ANY} for any"
                ));
            }
            if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
                return Err(format!(
                    "{place} is {} wide and the first is {}: pad the shorter row with {ANY}",
                    row.len(),
                    first.len()
                ));
            }
            rows.push(row);
        }
        if rows.iter().flatten().all(|&mark| mark == ANY) {
            return Err(format!("the drawing needs an {OWN}, an {OPPOSING} or a {EMPTY}"));
        }
        Ok(Drawing(rows))
    }
}

/// As a TOML string.
impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.spaced_rows()[..] {
            [row] => write!(f, "\"{row}\""),
            rows => write!(f, "\"\"\"\n    {}\n\"\"\"", rows.join("\n    ")),
        }
    }
}

impl Drawing {
    /// Its rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0[0].len())
    }

    pub fn in_one_line(&self) -> String {
        self.spaced_rows().join(" / ")
    }

    fn spaced_rows(&self) -> Vec<String> {
        let spaced = |row: &Vec<char>| Vec::from_iter(row.iter().map(char::to_string)).join(" ");
        self.0.iter().map(spaced).collect()
    }

    /// Every way to lay the drawing in the region, turned and mirrored, with the mover's stones as
    /// its own. Ways that require the same stones on the same cells count once.
    pub fn placements(&self, region: Region) -> Vec<Placement> {
        // Along the rows and the falling diagonals. Their images are the other directions.
        let slopes = if region == Region::Line { 0..=1 } else { 0..=0 };
        let (mut placements, mut seen) = (Vec::new(), HashSet::new());
        for (slope, corner) in slopes.flat_map(|slope| Cell::all().map(move |cell| (slope, cell))) {
            let Some(marks) = self.laid_from(corner, slope) else { continue };
            if region == Region::Block && marks.iter().any(|mark| mark.0.block() != corner.block())
            {
                continue;
            }
            for symmetry in Symmetry::ALL {
                let cells_of = |wanted: char| -> Stones {
                    let marked = marks.iter().filter(|&&(_, mark)| mark == wanted);
                    marked.map(|&(cell, _)| symmetry.cell(cell)).collect()
                };
                let stones = Board { mover: cells_of(OWN), opponent: cells_of(OPPOSING) };
                let cells = stones.mover | stones.opponent | cells_of(EMPTY);
                placements
                    .extend(Some(Placement { cells, stones }).filter(|&new| seen.insert(new)));
            }
        }
        placements
    }

    /// The cell under each mark, with each column `slope` rows below the last, if all are on the
    /// board.
    fn laid_from(&self, corner: Cell, slope: usize) -> Option<Vec<(Cell, char)>> {
        let mut marks = Vec::new();
        for (down, row) in self.0.iter().enumerate() {
            for (right, &mark) in row.iter().enumerate() {
                let cell = Cell::at(corner.row() + down + slope * right, corner.column() + right)?;
                marks.push((cell, mark));
            }
        }
        Some(marks)
    }
}
