//! Finds the moves that changed a game. What is proved is kept apart from what is estimated.

use anyhow::Result;
use serde_json::json;

use super::view::Names;
use crate::engine::{Engine, EngineSpec};
use crate::game::{Color, Game, Move, Outcome, Position};
use crate::heuristic::network::expected_score;
use crate::limits::{Stop, all_cores};
use crate::report::{Axis, Chart, Plot, Point, Scale, Series, Stroke, Table, wrap};
use crate::run::Progress;
use crate::score::{Score, Value, Verdict};
use crate::solve::{Solver, SolverConfig};

/// A node limit gives the same review on every machine.
const ANALYST: &str = "best:nodes=10000000,solver=off";
/// A move that costs this share of a point, by the estimate, is pointed out.
const DOUBTFUL_LOSS: f32 = 0.15;
const BAR_WIDTH: usize = 10;

/// What a position is worth to its mover, and how to get it.
#[derive(Clone, Copy)]
struct Assessment {
    value: Value,
    best_move: Option<Move>,
}

impl Assessment {
    /// The share of a point that the mover can expect.
    fn outlook(self) -> f32 {
        match (self.value, self.value.verdict()) {
            (Value::Estimate(points), _) => expected_score(Score::new(points)),
            (_, verdict) => verdict.map_or(0.5, Verdict::share),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    ThrewAwayWin(Verdict),
    ThrewAwayTie,
    /// There was a forced win in this many plies, and the move played wins later or is not proved to.
    MissedWin(u8),
    /// The move is proved to lose, in a position that was not proved lost.
    AllowedWin,
    Doubtful,
}

impl Mark {
    fn of(before: Assessment, after: Assessment) -> Option<Mark> {
        let kept = after.value.verdict().map(|verdict| -verdict);
        match (before.value, before.value.verdict(), kept) {
            (_, Some(Verdict::Win), Some(kept)) if kept != Verdict::Win => {
                Some(Mark::ThrewAwayWin(kept))
            }
            (_, Some(Verdict::Tie), Some(Verdict::Loss)) => Some(Mark::ThrewAwayTie),
            (Value::WinIn(plies), ..) => {
                // A win that is proved at no stated length may be just as quick.
                let is_on_course = matches!(after.value, Value::LossIn(left) if left < plies)
                    || after.value == Value::Proved(Verdict::Loss);
                (!is_on_course).then_some(Mark::MissedWin(plies))
            }
            (_, None, Some(Verdict::Loss)) => Some(Mark::AllowedWin),
            (_, None, _) => (before.outlook() - (1.0 - after.outlook()) >= DOUBTFUL_LOSS)
                .then_some(Mark::Doubtful),
            _ => None,
        }
    }

    /// Its name in JSON, and in words.
    fn texts(self) -> (&'static str, String) {
        match self {
            Mark::ThrewAwayWin(left) => {
                ("threw_away_win", format!("threw away a win for a {left}"))
            }
            Mark::ThrewAwayTie => ("threw_away_tie", "threw away a tie".to_owned()),
            Mark::MissedWin(plies) => {
                ("missed_forced_win", format!("missed a forced win in {plies}"))
            }
            Mark::AllowedWin => ("allowed_forced_win", "allowed a forced win".to_owned()),
            Mark::Doubtful => ("doubtful", "looks doubtful".to_owned()),
        }
    }
}

struct Turn {
    side: Color,
    played: Move,
    before: Assessment,
    after: Assessment,
    /// With the better move.
    mark: Option<(Mark, Move)>,
}

impl Turn {
    fn white_outlook(&self) -> f32 {
        if self.side == Color::White { 1.0 - self.after.outlook() } else { self.after.outlook() }
    }

    /// How the game stands after the move.
    fn standing(&self) -> String {
        let (mover, other) = (self.side.name(), (!self.side).name());
        match self.after.value {
            Value::WinIn(0) => format!("{other} has won"),
            Value::LossIn(0) => format!("{mover} has won"),
            Value::WinIn(plies) => format!("{other} wins in {plies}"),
            Value::LossIn(plies) => format!("{mover} wins in {plies}"),
            Value::Proved(Verdict::Win) => format!("{other} wins"),
            Value::Proved(Verdict::Loss) => format!("{mover} wins"),
            Value::Proved(Verdict::Tie) => "tie".to_owned(),
            Value::Estimate(_) => format!("about {:.0}%", 100.0 * self.white_outlook()),
        }
    }
}

pub(super) struct Review {
    turns: Vec<Turn>,
    outcome: Option<Outcome>,
}

impl Review {
    pub fn of(game: &Game, stop: &Stop) -> Result<Review> {
        let mut analyst = Engine::start(&EngineSpec::parse(ANALYST, None)?, stop)?;
        let mut solver = Solver::new(SolverConfig::on_threads(all_cores()))?;
        let progress = Progress::new(game.moves().len() as u64, "moves");
        let mut after = assess(&game.position(), &mut analyst, &mut solver, stop)?;
        let mut turns = Vec::new();
        // From the end, so that what is proved late in the game helps with the moves before.
        for (position, played) in Vec::from_iter(game.turns()).into_iter().rev() {
            let mut before = assess(&position, &mut analyst, &mut solver, stop)?;
            if before.value.verdict().is_none() && after.value.verdict() == Some(Verdict::Loss) {
                before = Assessment { value: Value::Proved(Verdict::Win), best_move: Some(played) };
            }
            let differs = |better: &Move| {
                position.after(*better).board().canonical_key().0
                    != position.after(played).board().canonical_key().0
            };
            let mark = Mark::of(before, after).zip(before.best_move.filter(differs));
            turns.push(Turn { side: position.side_to_move(), played, before, after, mark });
            after = before;
            progress.advance(1);
        }
        turns.reverse();
        Ok(Review { turns, outcome: game.position().outcome() })
    }

    pub fn to_text(&self, names: &Names) -> String {
        let mut table = Table::new("Review", &["Move", "White's chances", "", "Remark"]).with_text_columns(4).with_note(
            "\"About\" marks an estimate of white's share of the point, and ? a move that only the estimate dislikes. \
             All else is proved, and ?? marks a proved mistake. Lengths are in plies.",
        );
        for (index, turn) in self.turns.iter().enumerate() {
            let filled = (turn.white_outlook() * BAR_WIDTH as f32).round() as usize;
            let remark = turn.mark.map(|(mark, better)| {
                format!(
                    "{} {}; better {better}",
                    if mark == Mark::Doubtful { "?" } else { "??" },
                    mark.texts().1
                )
            });
            let bar = format!("{:.<BAR_WIDTH$}", "#".repeat(filled));
            table.push([
                format!("{:>2} {} {}", index + 1, turn.side, turn.played),
                turn.standing(),
                bar,
                remark.unwrap_or_default(),
            ]);
        }
        format!("{}\n{}\n", table.to_text(), wrap(&self.conclusion(names), 80).join("\n"))
    }

    /// Names the move after which the loser was lost for good.
    fn conclusion(&self, names: &Names) -> String {
        let is_lost_after = |turn: &Turn, side: Color| {
            turn.after.value.verdict()
                == Some(if turn.side == side { Verdict::Win } else { Verdict::Loss })
        };
        let Some(loser) = Color::BOTH
            .into_iter()
            .find(|&side| self.turns.last().is_some_and(|turn| is_lost_after(turn, side)))
        else {
            return if self.outcome.is_some() {
                "Nobody lost this game."
            } else {
                "Neither side is proved lost."
            }
            .to_owned();
        };
        let index = self
            .turns
            .iter()
            .rposition(|turn| !is_lost_after(turn, loser))
            .map_or(0, |index| index + 1);
        let (turn, name) = (&self.turns[index], names.of(loser));
        let was_open = turn.before.value.verdict().is_none();
        let fall = |turn: &Turn| turn.before.outlook() + turn.after.outlook() - 1.0;
        let slips = self.turns[..=index]
            .iter()
            .enumerate()
            .filter(|(_, turn)| turn.side == loser && turn.mark.is_some());
        let costliest = slips
            .max_by(|a, b| fall(a.1).total_cmp(&fall(b.1)))
            .filter(|&(slip, _)| slip != index && was_open);
        let describe = |index: usize, turn: &Turn| {
            format!(
                "move {}, {}{}",
                index + 1,
                turn.played,
                turn.mark.map_or_else(String::new, |(_, better)| format!(" (better was {better})"))
            )
        };
        let proved = match (turn.side == loser, was_open) {
            (true, false) if turn.mark.is_some() => {
                format!("{name} lost the game with {}: this is proved.", describe(index, turn))
            }
            (true, true) => format!("{name} is proved lost after {}.", describe(index, turn)),
            _ => format!("{name} is proved lost from the start."),
        };
        proved
            + &costliest.map_or_else(String::new, |(index, turn)| {
                format!(
                    " By the estimate, the costliest mistake came earlier: {}.",
                    describe(index, turn)
                )
            })
    }

    pub fn to_json(&self) -> serde_json::Value {
        let entry = |(index, turn): (usize, &Turn)| {
            json!({
                "ply": index + 1,
                "side": turn.side.to_string(),
                "move": turn.played.to_string(),
                "value_before": turn.before.value.to_json(),
                "white_score_after": (f64::from(turn.white_outlook()) * 1000.0).round() / 1000.0,
                "score_is_proved": turn.after.value.verdict().is_some(),
                "mark": turn.mark.map(|(mark, _)| mark.texts().0),
                "mark_is_proved": turn.mark.map(|(mark, _)| mark != Mark::Doubtful),
                "better_move": turn.mark.map(|(_, better)| better.to_string()),
            })
        };
        self.turns.iter().enumerate().map(entry).collect()
    }

    pub fn chart(&self) -> Chart {
        let points = |wanted: fn(&Turn) -> bool| {
            let turns = self.turns.iter().zip(1_u8..).filter(|(turn, _)| wanted(turn));
            turns
                .map(|(turn, number)| Point::new(number.into(), turn.white_outlook().into()))
                .collect()
        };
        let series = vec![
            Series {
                name: "estimated".into(),
                stroke: Stroke::MarkersOnly,
                points: points(|turn| turn.after.value.verdict().is_none()),
            },
            Series {
                name: "proved".into(),
                stroke: Stroke::MarkersOnly,
                points: points(|turn| turn.after.value.verdict().is_some()),
            },
            Series {
                name: "course of the game".into(),
                stroke: Stroke::Reference,
                points: points(|_| true),
            },
        ];
        let (x, y) = (
            Axis::new("After move", Scale::Whole),
            Axis::new("White's share of the point", Scale::Percent),
        );
        Chart {
            title: "How the game went".into(),
            subtitle: "100% is a win for white, 50% a tie and 0% a win for black".into(),
            plot: Plot::Lines { x, y, series },
        }
    }
}

fn assess(
    position: &Position,
    analyst: &mut Engine,
    solver: &mut Solver,
    stop: &Stop,
) -> Result<Assessment> {
    if let Some(outcome) = position.outcome() {
        let value = match outcome {
            Outcome::Win(winner) if winner == position.side_to_move() => Value::WinIn(0),
            Outcome::Win(_) => Value::LossIn(0),
            Outcome::Tie => Value::Proved(Verdict::Tie),
        };
        return Ok(Assessment { value, best_move: None });
    }
    analyst.new_game(0);
    let found = analyst.think(position, stop)?;
    let estimate = Assessment { value: found.value, best_move: Some(found.best_move) };
    if found.value.verdict().is_some() || solver.affordable_sweep(position).is_none() {
        return Ok(estimate);
    }
    let solution = solver.solve(position, false, stop, &|_| ())?;
    Ok(solution.verdict.map_or(estimate, |verdict| Assessment {
        value: Value::Proved(verdict),
        best_move: solution.best_move,
    }))
}
