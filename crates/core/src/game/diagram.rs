//! A board as it is written down: stones on cells, not yet held against the rules.

use super::{Cell, Color, Position, Stones};

/// The ways to write an empty cell.
const EMPTY_MARKS: [char; 4] = ['.', '*', '-', '_'];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    pub white: Stones,
    pub black: Stones,
}

/// Why some lines are not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseDiagramError {
    #[error("a row of the board has 6 cells, not {0}")]
    RowLength(usize),
    #[error("a board has 6 rows, not {0}")]
    RowCount(usize),
    #[error("a board has 36 cells, not {0}")]
    CellCount(usize),
}

impl Diagram {
    pub fn of(position: &Position) -> Diagram {
        Diagram { white: position.stones(Color::White), black: position.stones(Color::Black) }
    }

    pub fn from_fn(stone: impl Fn(Cell) -> Option<Color>) -> Diagram {
        let owned = |color| Cell::all().filter(|&cell| stone(cell) == Some(color)).collect();
        Diagram { white: owned(Color::White), black: owned(Color::Black) }
    }

    /// From the 36 marks of [`parse_row`], by rows from the top.
    pub fn from_marks(marks: &[char]) -> Diagram {
        Diagram::from_fn(|cell| {
            let mark = marks[cell.row() * 6 + cell.column()];
            Color::BOTH.into_iter().find(|color| color.token() == mark)
        })
    }

    pub fn stone(self, cell: Cell) -> Option<Color> {
        let white = self.white.contains(cell).then_some(Color::White);
        white.or(self.black.contains(cell).then_some(Color::Black))
    }

    pub fn stone_count(self) -> u8 {
        (self.white | self.black).count()
    }

    pub fn differences(self, other: Diagram) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |&cell| self.stone(cell) != other.stone(cell))
    }

    /// Says how this board differs at a cell from the position that its moves lead to.
    pub fn disagreement_at(self, cell: Cell, played: &Position) -> String {
        let [drawn, played] =
            [self.stone(cell), played.stone(cell)].map(|stone| stone.map_or("empty", Color::name));
        format!(
            "the board and the moves disagree at cell {cell}: the board has it {drawn}, and the moves leave it {played}"
        )
    }

    /// A word that is meant for a whole board, with or without `/` between its rows.
    pub fn from_word(word: &str) -> Option<Result<Diagram, ParseDiagramError>> {
        const FEWEST_CELLS: usize = 24;
        if word.len() < FEWEST_CELLS {
            return None;
        }
        let marks = parse_row(&word.replace('/', "")).ok()?;
        match marks.len() {
            // A line of dashes or stars is a rule.
            Cell::COUNT if has_stone(&marks) || marks[0] == '.' => {
                Some(Ok(Diagram::from_marks(&marks)))
            }
            count @ FEWEST_CELLS.. if has_stone(&marks) => {
                Some(Err(ParseDiagramError::CellCount(count)))
            }
            _ => None,
        }
    }
}

/// The marks of the cells on one line: `w`, `b`, or one for an empty cell. A drawing's frame, its
/// brackets and its cell numbers are passed over. The error is a character that is none of these.
pub fn parse_row(line: &str) -> Result<Vec<char>, char> {
    let is_box = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    let is_drawing = line.contains(['|', '+']) || line.contains(is_box);
    let is_list = line.contains('[');
    let has_border = line.contains(['+', '=']);
    let mut marks = Vec::new();
    for character in line.chars().filter(|c| !c.is_whitespace()) {
        match character.to_ascii_lowercase() {
            '-' if has_border => {}
            mark if mark == 'w' || mark == 'b' || EMPTY_MARKS.contains(&mark) => marks.push(mark),
            '|' | '+' | '=' | '(' | ')' | '[' | ']' | '0'..='9' if is_drawing => {}
            '[' | ']' | ',' | '\'' if is_list => {}
            frame if is_box(frame) => {}
            other => return Err(other),
        }
    }
    let is_border = marks.iter().all(|mark| matches!(mark, '-' | '_'))
        && ![6, Cell::COUNT].contains(&marks.len());
    Ok(if is_border { Vec::new() } else { marks })
}

fn has_stone(marks: &[char]) -> bool {
    marks.iter().any(|mark| !EMPTY_MARKS.contains(mark))
}

/// Drops the lines such as `---|---` among rows that write their empty cells another way.
pub(super) fn drop_rules<T>(rows: &mut Vec<T>, marks: impl Fn(&T) -> &[char]) {
    let beside_stones = rows.iter().map(&marks).filter(|row| has_stone(row)).flatten();
    let dots = rows.iter().flat_map(&marks).filter(|&&mark| mark == '.');
    let empty = beside_stones.chain(dots).copied().find(|mark| EMPTY_MARKS.contains(mark));
    if let Some(empty) = empty.filter(|_| rows.len() != 6) {
        rows.retain(|row| has_stone(marks(row)) || marks(row).contains(&empty));
    }
}

/// What some lines of a file hold, each with the index of its first line.
pub enum Section {
    Text(usize),
    Board(usize, Result<Diagram, ParseDiagramError>),
}

/// Finds the boards that are drawn, a row to a line, among lines of text.
pub fn sections<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<Section> {
    let (mut sections, mut rows) = (Vec::new(), Vec::new());
    for (index, line) in lines.into_iter().enumerate() {
        let names_blocks = |word: &str| word.eq_ignore_ascii_case("block") || word.len() == 1;
        if !rows.is_empty() && line.contains("lock") && line.split_whitespace().all(names_blocks) {
            continue;
        }
        // A row may begin with its number.
        let numbered = line.split_once([' ', '\t', ':']).filter(|(n, _)| n.parse::<u8>().is_ok());
        let marks =
            parse_row(line).or_else(|error| numbered.map_or(Err(error), |n| parse_row(n.1)));
        match marks {
            Ok(marks)
                if marks.len() == 6 || (has_stone(&marks) && (4..=8).contains(&marks.len())) =>
            {
                rows.push((index, marks))
            }
            Ok(marks) if marks.is_empty() => {}
            _ => {
                sections.extend(boards(std::mem::take(&mut rows)));
                sections.push(Section::Text(index));
            }
        }
    }
    sections.extend(boards(rows));
    sections
}

fn boards(mut rows: Vec<(usize, Vec<char>)>) -> Vec<Section> {
    drop_rules(&mut rows, |(_, marks)| marks);
    let board = |rows: &[(usize, Vec<char>)]| {
        let marks = Vec::from_iter(rows.iter().flat_map(|(_, marks)| marks).copied());
        Some(match rows.iter().find(|(_, marks)| marks.len() != 6) {
            Some((index, row)) => {
                Section::Board(*index, Err(ParseDiagramError::RowLength(row.len())))
            }
            None if rows.len() == 6 => Section::Board(rows[0].0, Ok(Diagram::from_marks(&marks))),
            None if !has_stone(&marks) => return None,
            None => Section::Board(rows[0].0, Err(ParseDiagramError::RowCount(rows.len()))),
        })
    };
    rows.chunks(6).filter_map(board).collect()
}
