//! A row of `games.csv`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::{Context, Result, bail, ensure};
use pentago_core::engine::{Analysis, EngineSpec};
use pentago_core::game::{Color, Ending, Game, Move, Outcome};
use pentago_core::text::printable;

use crate::table::{Column, LogRow, Row, guard_cell, or_empty, seconds};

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

    /// The same for two games in which the same `engines` made the same moves.
    pub fn fingerprint(&self, engines: [usize; 2]) -> u64 {
        let contents = (engines, self.game.start(), self.game.moves());
        BuildHasherDefault::<DefaultHasher>::new().hash_one(contents)
    }
}

/// As a constant, it would be compiled again, unoptimised, in the program.
static COLUMNS: &[Column<GameRow>] = &[
    ("game", |row| row.number.to_string()),
    ("white", |row| guard_cell(&row.names[0]).into()),
    ("black", |row| guard_cell(&row.names[1]).into()),
    ("start", |row| row.game.start().to_string()),
    ("moves", |row| Move::join(row.game.moves())),
    ("result", |row| row.outcome().to_string()),
    ("plies", |row| row.game.moves().len().to_string()),
    ("white_nodes", |row| or_empty(row.efforts[0].nodes)),
    ("black_nodes", |row| or_empty(row.efforts[1].nodes)),
    ("white_depth_sum", |row| or_empty(row.efforts[0].depth_sum)),
    ("black_depth_sum", |row| or_empty(row.efforts[1].depth_sum)),
    ("white_seconds", |row| row.efforts[0].seconds.map(seconds).unwrap_or_default()),
    ("black_seconds", |row| row.efforts[1].seconds.map(seconds).unwrap_or_default()),
    ("forfeit_reason", |row| guard_cell(&row.forfeit_reason).into()),
    ("ending", |row| GameEnd::of(&row.game).name().to_owned()),
    ("white_overruns", |row| or_empty(row.efforts[0].overruns)),
    ("black_overruns", |row| or_empty(row.efforts[1].overruns)),
    ("forfeit_error", |row| guard_cell(&row.forfeit_error).replace('\n', LINE_BREAK)),
    // A row that was cut short within the error lacks this.
    ("forfeited", |row| (GameEnd::of(&row.game) == GameEnd::Forfeit).to_string()),
];

impl LogRow for GameRow {
    const FILE: &str = "games.csv";
    const COLUMNS: &[Column<GameRow>] = COLUMNS;
    const REQUIRED: &[&str] = &["game", "white", "black", "start", "moves", "result"];
    const FORMER_LAST_COLUMNS: &[&str] = &["ending", "black_overruns"];

    fn read(row: &Row) -> Result<GameRow> {
        let (number, start) = (row.required("game")?, row.required_text("start")?);
        let mut game = Game::new(start.parse().with_context(|| format!("start {start:?}"))?);
        for (text, number) in row.get("moves").iter().flat_map(|moves| moves.split(';')).zip(1..) {
            let mut play = || anyhow::Ok(game.play(text.parse()?)?);
            play().with_context(|| format!("move {number}, {:?}", text.trim()))?;
        }
        let effort = |side: &str| {
            anyhow::Ok(Effort {
                nodes: row.optional(&[side, "_nodes"].concat())?,
                depth_sum: row.optional(&[side, "_depth_sum"].concat())?,
                seconds: row.optional(&[side, "_seconds"].concat())?,
                overruns: row.optional(&[side, "_overruns"].concat())?,
            })
        };
        let text = |column| printable(row.get(column).unwrap_or_default());
        let parsed = GameRow {
            number,
            names: [row.required("white")?, row.required("black")?],
            efforts: [effort("white")?, effort("black")?],
            forfeit_reason: text("forfeit_reason"),
            forfeit_error: text("forfeit_error").replace(LINE_BREAK, "\n"),
            game,
        };
        // A row that was cut short within its last cell fails here.
        row.optional::<bool>("forfeited")?;
        check_ending(row.get("ending"), GameEnd::of(&parsed.game))?;
        check_result(row.required_text("result")?, parsed.outcome())?;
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
