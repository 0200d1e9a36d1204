//! A row of `games.csv`.

use std::ops::AddAssign;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::LogRow;
use crate::game::{Color, Ending, Game, Move, Outcome};
use crate::support::input::{Row, guard_cell, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameEnd {
    Played(Ending),
    Forfeit,
}

impl GameEnd {
    pub const ALL: [(GameEnd, &str); 6] = [
        (GameEnd::Played(Ending::Placement), "placement"),
        (GameEnd::Played(Ending::Twist), "twist"),
        (GameEnd::Played(Ending::LosingTwist), "losing-twist"),
        (GameEnd::Played(Ending::DoubleFive), "double-five"),
        (GameEnd::Played(Ending::FullBoard), "full-board"),
        (GameEnd::Forfeit, "forfeit"),
    ];

    pub fn index(self) -> usize {
        GameEnd::ALL.iter().take_while(|&&(end, _)| end != self).count()
    }

    /// How the moves of a game ended it. A game that is not over was forfeited.
    pub fn of(game: &Game) -> GameEnd {
        game.moves()
            .last()
            .and_then(|&last| game.position().ending(last))
            .map_or(GameEnd::Forfeit, GameEnd::Played)
    }
}

/// What one side's searches added up to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Effort {
    pub nodes: u64,
    pub depth_sum: u64,
    pub seconds: f64,
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Effort) {
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.depth_sum = self.depth_sum.saturating_add(other.depth_sum);
        self.seconds += other.seconds;
    }
}

pub(crate) struct GameRow {
    pub number: u64,
    /// By colour, as are the efforts.
    pub names: [String; 2],
    pub game: Game,
    pub efforts: [Effort; 2],
    /// Why the side to move lost an unfinished game.
    pub forfeit_reason: String,
}

impl GameRow {
    /// The log that a user means by a run's folder or by the file itself.
    pub fn file_in(path: &Path) -> PathBuf {
        if path.is_dir() { path.join(GameRow::FILE) } else { path.to_owned() }
    }

    pub fn outcome(&self) -> Outcome {
        let last = self.game.position();
        last.outcome().unwrap_or(Outcome::Win(!last.side_to_move()))
    }
}

impl LogRow for GameRow {
    const FILE: &str = "games.csv";
    const COLUMNS: &[&str] = &[
        "game",
        "white",
        "black",
        "start",
        "moves",
        "result",
        "plies",
        "white_nodes",
        "black_nodes",
        "white_depth_sum",
        "black_depth_sum",
        "white_seconds",
        "black_seconds",
        "forfeit_reason",
        "ending",
    ];
    const REQUIRED: &[&str] = &["game", "white", "black", "start", "moves", "result"];

    fn cells(&self) -> Vec<String> {
        let [white, black] = self.efforts;
        vec![
            self.number.to_string(),
            guard_cell(&self.names[0]).into(),
            guard_cell(&self.names[1]).into(),
            self.game.start().to_string(),
            Move::join(self.game.moves()),
            self.outcome().to_string(),
            self.game.moves().len().to_string(),
            white.nodes.to_string(),
            black.nodes.to_string(),
            white.depth_sum.to_string(),
            black.depth_sum.to_string(),
            format!("{:.9}", white.seconds),
            format!("{:.9}", black.seconds),
            guard_cell(&self.forfeit_reason).into(),
            GameEnd::ALL[GameEnd::of(&self.game).index()].1.to_owned(),
        ]
    }

    fn parse(row: &Row) -> Result<GameRow> {
        let mut game = Game::new(row.parse("start")?);
        for (index, text) in
            row.get("moves").into_iter().flat_map(|moves| moves.split(';')).enumerate()
        {
            let mut play = || anyhow::Ok(game.play(text.parse()?)?);
            play().with_context(|| {
                format!("{}: move {}, {:?}", row.place(), index + 1, text.trim())
            })?;
        }
        let effort = |[nodes, depth_sum, seconds]: [&str; 3]| {
            anyhow::Ok(Effort {
                nodes: row.optional(nodes, Row::count)?.unwrap_or(0),
                depth_sum: row.optional(depth_sum, Row::count)?.unwrap_or(0),
                seconds: row.optional(seconds, Row::amount)?.unwrap_or(0.0),
            })
        };
        let parsed = GameRow {
            number: row.count("game")?,
            names: [printable(row.text("white")?), printable(row.text("black")?)],
            efforts: [
                effort(["white_nodes", "white_depth_sum", "white_seconds"])?,
                effort(["black_nodes", "black_depth_sum", "black_seconds"])?,
            ],
            forfeit_reason: printable(row.get("forfeit_reason").unwrap_or_default()),
            game,
        };
        let end = GameEnd::of(&parsed.game);
        if row.has_column("ending") || end == GameEnd::Forfeit {
            let (stated, actual) =
                (row.get("ending").unwrap_or_default(), GameEnd::ALL[end.index()].1);
            let actually = if end == GameEnd::Forfeit {
                "do not finish the game".to_owned()
            } else {
                format!("end with {actual}")
            };
            ensure!(
                stated.eq_ignore_ascii_case(actual),
                "{}: the ending is {stated:?}, but the moves {actually}",
                row.place()
            );
        }
        let stated = row.parse_with("result", |text| match text.parse::<Color>() {
            Ok(color) => Ok(Outcome::Win(color)),
            Err(_) => text
                .eq_ignore_ascii_case("tie")
                .then_some(Outcome::Tie)
                .ok_or("expected w, b or tie"),
        })?;
        ensure!(
            stated == parsed.outcome(),
            "{}: the result is {stated}, but the moves give {}",
            row.place(),
            parsed.outcome()
        );
        Ok(parsed)
    }
}
