//! A proof as a text file.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use pentago_core::game::{Color, Move, Position, Proof};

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
    let (mut lines, mut draft) = (files::stream_lines(path)?, Draft::default());
    while let Some(line) = lines.next() {
        draft.take(path, line?.trim()).with_context(|| lines.place(lines.number()))?;
    }
    ensure!(
        draft.has_title,
        "{} is no proof: one from solve --proof begins with `{TITLE} 1`",
        path.display()
    );
    let missing = |key| format!("{} has no line that begins with {key}:", path.display());
    let start = draft.start.with_context(|| missing("position"))?;
    Ok(Proof {
        start,
        winner: draft.winner.with_context(|| missing("winner"))?,
        moves: draft.moves,
    })
}

#[derive(Default)]
struct Draft {
    has_title: bool,
    start: Option<Position>,
    winner: Option<Color>,
    moves: HashMap<Position, Move>,
}

impl Draft {
    fn take(&mut self, path: &Path, line: &str) -> Result<()> {
        let line = line.split('#').next().unwrap_or_default().trim().to_lowercase();
        if line.is_empty() {
            return Ok(());
        }
        if !self.has_title {
            let words = Vec::from_iter(line.split_whitespace()).join(" ");
            let version = words.strip_prefix(TITLE).and_then(|version| version.trim().parse().ok());
            self.has_title = version.is_some();
            return pentago_core::text::check_version(path.display(), version);
        }
        let Some((key, value)) = line.split_once(':') else { bail!("expected POSITION: MOVE") };
        let is_repeated = match key.trim() {
            "position" => self.start.replace(value.trim().parse()?).is_some(),
            "winner" => self.winner.replace(value.trim().parse()?).is_some(),
            position => self.moves.insert(position.parse()?, value.trim().parse()?).is_some(),
        };
        ensure!(
            self.moves.len() <= Proof::MOST_MOVES,
            "the proof has more than the limit of {} moves",
            Proof::MOST_MOVES
        );
        ensure!(!is_repeated, "{} is given twice", pentago_core::text::printable(key.trim()));
        Ok(())
    }
}
