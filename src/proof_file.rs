//! A proof as a text file.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use pentago_core::game::{Color, Move, Position, Proof};
use pentago_core::text::{check_version, printable};

use crate::files;

const TITLE: &str = "pentago proof";

pub(crate) fn to_text(proof: &Proof) -> String {
    let mut moves = Vec::from_iter(&proof.moves);
    moves.sort_by_key(|(position, _)| (position.stone_count(), position.board().key()));
    let mut text = format!("{TITLE} 1\nposition: {}\nwinner: {}\n", proof.start, proof.winner);
    for (position, mv) in moves {
        writeln!(text, "{position}: {mv}").expect("a string takes any text");
    }
    text
}

pub(crate) fn read(path: &Path) -> Result<Proof> {
    let (mut lines, mut parser) = (files::stream_lines(path)?, Parser::default());
    while let Some(line) = lines.next() {
        parser.read_line(path, line?.trim()).with_context(|| lines.place(lines.number()))?;
    }
    ensure!(
        parser.has_title,
        "{} is no proof: one from solve --proof begins with `{TITLE} 1`",
        path.display()
    );
    let missing = |key| format!("{} has no line that begins with {key}:", path.display());
    let start = parser.start.with_context(|| missing("position"))?;
    let winner = parser.winner.with_context(|| missing("winner"))?;
    Ok(Proof { start, winner, moves: parser.moves })
}

#[derive(Default)]
struct Parser {
    has_title: bool,
    start: Option<Position>,
    winner: Option<Color>,
    moves: HashMap<Position, Move>,
}

impl Parser {
    fn read_line(&mut self, path: &Path, line: &str) -> Result<()> {
        let line = line.split('#').next().unwrap_or_default().trim().to_lowercase();
        if line.is_empty() {
            return Ok(());
        }
        if !self.has_title {
            let words = Vec::from_iter(line.split_whitespace()).join(" ");
            let version = words.strip_prefix(TITLE).and_then(|version| version.trim().parse().ok());
            self.has_title = version.is_some();
            return check_version(path.display(), version);
        }
        let Some((key, value)) = line.split_once(':') else { bail!("expected POSITION: MOVE") };
        let is_repeated = match key.trim() {
            "position" => self.start.replace(value.trim().parse()?).is_some(),
            "winner" => self.winner.replace(value.trim().parse()?).is_some(),
            position => self.moves.insert(position.parse()?, value.trim().parse()?).is_some(),
        };
        let limit = Proof::MOST_MOVES;
        ensure!(self.moves.len() <= limit, "the proof has more than the limit of {limit} moves");
        ensure!(!is_repeated, "{} is given twice", printable(key.trim()));
        Ok(())
    }
}
