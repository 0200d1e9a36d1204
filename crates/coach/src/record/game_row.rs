//! A row of `games.csv`.

use anyhow::{Context, Result, bail, ensure};
use pentago_core::engine::{Analysis, EngineSpec};
use pentago_core::game::{Color, Ending, Game, Move, Outcome};
use pentago_core::text::printable;
use serde::{Deserialize, Serialize};

use crate::table::{LogRow, Seconds, guard_cell};

/// Stands for a line break in a cell, as a log has a row to a line.
const LINE_BREAK: &str = "⏎";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameEnd {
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

    fn name(self) -> &'static str {
        GameEnd::ALL[self.index()].1
    }

    /// How the moves of a game ended it. A game that is not over was forfeited.
    pub fn of(game: &Game) -> GameEnd {
        let ending = game.moves().last().and_then(|&last| game.position().ending(last));
        ending.map_or(GameEnd::Forfeit, GameEnd::Played)
    }
}

/// What one side's searches added up to. A figure is missing where the engine or the log gave none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effort {
    pub nodes: Option<u64>,
    pub depth_sum: Option<u64>,
    pub seconds: Option<f64>,
    /// The moves that came clearly later than `time=`.
    pub overruns: Option<u64>,
}

impl Effort {
    pub fn none_yet(spec: &EngineSpec) -> Effort {
        let count = spec.has_own_counts().then_some(0);
        Effort { nodes: count, depth_sum: count, seconds: Some(0.0), overruns: Some(0) }
    }

    pub fn add(&mut self, found: &Analysis) {
        for (sum, is_given, count) in [
            (&mut self.nodes, found.known.nodes, found.counters.nodes_visited),
            (&mut self.depth_sum, found.known.depth, found.depth.into()),
            (&mut self.overruns, true, found.overran.into()),
        ] {
            if is_given {
                *sum = Some(count.saturating_add(sum.unwrap_or(0)));
            }
        }
        *self.seconds.get_or_insert(0.0) += found.time.as_secs_f64();
    }
}

pub struct GameRow {
    pub number: u64,
    /// By colour, as are the efforts.
    pub names: [String; 2],
    pub game: Game,
    pub efforts: [Effort; 2],
    /// Why the side to move lost an unfinished game.
    pub forfeit_reason: String,
    /// The lines that its program had written to standard error.
    pub forfeit_error: String,
}

impl GameRow {
    pub fn outcome(&self) -> Outcome {
        let last = self.game.position();
        last.outcome().unwrap_or(Outcome::Win(!last.side_to_move()))
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct GameColumns {
    game: u64,
    white: String,
    black: String,
    start: String,
    moves: Option<String>,
    result: String,
    #[serde(skip_deserializing)]
    plies: usize,
    white_nodes: Option<u64>,
    black_nodes: Option<u64>,
    white_depth_sum: Option<u64>,
    black_depth_sum: Option<u64>,
    white_seconds: Option<Seconds>,
    black_seconds: Option<Seconds>,
    forfeit_reason: Option<String>,
    ending: Option<String>,
    white_overruns: Option<u64>,
    black_overruns: Option<u64>,
    forfeit_error: Option<String>,
    /// A row that was cut short within the error lacks this.
    forfeited: Option<bool>,
}

impl LogRow for GameRow {
    type Columns = GameColumns;
    const FILE: &str = "games.csv";
    const REQUIRED: &[&str] = &["game", "white", "black", "start", "moves", "result"];
    const FORMER_LAST_COLUMNS: &[&str] = &["ending", "black_overruns"];

    fn to_columns(&self) -> GameColumns {
        let ([white, black], end) = (self.efforts, GameEnd::of(&self.game));
        GameColumns {
            game: self.number,
            white: guard_cell(&self.names[0]).into(),
            black: guard_cell(&self.names[1]).into(),
            start: self.game.start().to_string(),
            moves: Some(Move::join(self.game.moves())),
            result: self.outcome().to_string(),
            plies: self.game.moves().len(),
            white_nodes: white.nodes,
            black_nodes: black.nodes,
            white_depth_sum: white.depth_sum,
            black_depth_sum: black.depth_sum,
            white_seconds: white.seconds.map(Seconds),
            black_seconds: black.seconds.map(Seconds),
            forfeit_reason: Some(guard_cell(&self.forfeit_reason).into()),
            ending: Some(end.name().to_owned()),
            white_overruns: white.overruns,
            black_overruns: black.overruns,
            forfeit_error: Some(guard_cell(&self.forfeit_error).replace('\n', LINE_BREAK)),
            forfeited: Some(end == GameEnd::Forfeit),
        }
    }

    fn from_columns(row: GameColumns) -> Result<GameRow> {
        let mut game =
            Game::new(row.start.parse().with_context(|| format!("start {:?}", row.start))?);
        for (text, number) in row.moves.iter().flat_map(|moves| moves.split(';')).zip(1..) {
            let mut play = || anyhow::Ok(game.play(text.parse()?)?);
            play().with_context(|| format!("move {number}, {:?}", text.trim()))?;
        }
        let effort = |nodes, depth_sum, seconds: Option<Seconds>, overruns| Effort {
            nodes,
            depth_sum,
            seconds: seconds.map(|seconds| seconds.0),
            overruns,
        };
        let parsed = GameRow {
            number: row.game,
            names: [printable(&row.white), printable(&row.black)],
            efforts: [
                effort(row.white_nodes, row.white_depth_sum, row.white_seconds, row.white_overruns),
                effort(row.black_nodes, row.black_depth_sum, row.black_seconds, row.black_overruns),
            ],
            forfeit_reason: printable(&row.forfeit_reason.unwrap_or_default()),
            forfeit_error: printable(&row.forfeit_error.unwrap_or_default())
                .replace(LINE_BREAK, "\n"),
            game,
        };
        check_ending(row.ending.as_deref(), GameEnd::of(&parsed.game))?;
        check_result(&row.result, parsed.outcome())?;
        Ok(parsed)
    }
}

/// Only a forfeit must be stated, as the moves show any other ending.
fn check_ending(stated: Option<&str>, end: GameEnd) -> Result<()> {
    if stated.map_or(end != GameEnd::Forfeit, |stated| stated.eq_ignore_ascii_case(end.name())) {
        return Ok(());
    }
    let actually = match end {
        GameEnd::Forfeit => "do not finish the game".to_owned(),
        GameEnd::Played(_) => format!("end with {}", end.name()),
    };
    bail!("the ending is {:?}, but the moves {actually}", stated.unwrap_or_default())
}

fn check_result(text: &str, outcome: Outcome) -> Result<()> {
    let stated = match text.parse::<Color>() {
        Ok(color) => Outcome::Win(color),
        Err(_) if text.eq_ignore_ascii_case("tie") => Outcome::Tie,
        Err(_) => bail!("result {text:?}: expected w, b or tie"),
    };
    ensure!(stated == outcome, "the result is {stated}, but the moves give {outcome}");
    Ok(())
}
