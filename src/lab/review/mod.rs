//! A game's moves judged one by one, as a table, as JSON and as a chart.

mod judgement;

use anyhow::Result;
use serde_json::json;

use crate::game::{Color, Game, Value, Verdict};
use crate::lab::record::Names;
use crate::lab::report::{Axis, Chart, Point, Scale, Series, Stroke, Table};
use crate::lab::run::Progress;
use crate::support::limits::Stop;
use judgement::{Judge, Turn};

const BAR_WIDTH: usize = 10;
const LEGEND: &str = "\"About\" is an estimate of white's share of the point; every other standing is proved. \
    ?? marks a proved mistake, and ? one that rests on an estimate. \"In N\" is in at most N moves, counting both sides.";

pub(crate) struct Review {
    turns: Vec<Turn>,
    is_over: bool,
}

/// How the game stands after a move.
fn standing(turn: &Turn) -> String {
    let (mover, other) = (turn.side.name(), (!turn.side).name());
    match turn.after.value {
        Value::WinIn(0) => format!("{other} has won"),
        Value::LossIn(0) => format!("{mover} has won"),
        Value::WinIn(plies) => format!("{other} wins in {plies}"),
        Value::LossIn(plies) => format!("{mover} wins in {plies}"),
        Value::Proved(Verdict::Win) => format!("{other} wins"),
        Value::Proved(Verdict::Loss) => format!("{mover} wins"),
        Value::Proved(Verdict::Tie) => "tie".to_owned(),
        Value::Estimate(_) => format!("about {:.0}%", 100.0 * turn.white_outlook()),
    }
}

/// For a move that has a mark.
fn sign(turn: &Turn) -> &'static str {
    if turn.is_proved() { "??" } else { "?" }
}

impl Review {
    pub fn of(game: &Game, stop: &Stop) -> Result<Review> {
        let (mut judge, progress) =
            (Judge::new(stop)?, Progress::new(game.moves().len() as u64, "moves"));
        let (mut after, mut turns) = (judge.assess(&game.position())?, Vec::new());
        // From the end, so that what is proved late in the game helps with the moves before.
        for (position, played) in Vec::from_iter(game.turns()).into_iter().rev() {
            let turn = judge.turn(&position, played, after)?;
            after = turn.before;
            turns.push(turn);
            progress.advance(1);
        }
        turns.reverse();
        let mut known = None;
        for (turn, (position, _)) in turns.iter_mut().zip(game.turns()) {
            judge.follow_up(&position, turn, known)?;
            known = Some(turn.after.value);
        }
        Ok(Review { turns, is_over: game.position().outcome().is_some() })
    }

    pub fn to_text(&self, names: &Names) -> String {
        let columns = ["Move", "Standing", "White", "Remark", "Better"];
        let mut table =
            Table::new("Review", &columns).with_text_columns(columns.len()).with_note(LEGEND);
        for (index, turn) in self.turns.iter().enumerate() {
            let filled = (turn.white_outlook() * BAR_WIDTH as f32).round() as usize;
            let remark = turn.mark().map(|(mark, better)| {
                [format!("{} {}", sign(turn), mark.texts().1), better.to_string()]
            });
            let cells = [
                format!("{:>2} {} {}", index + 1, turn.side, turn.played),
                standing(turn),
                format!("{:.<BAR_WIDTH$}", "#".repeat(filled)),
            ];
            table.push(cells.into_iter().chain(remark.unwrap_or_default()));
        }
        format!("{}\n{}\n", table.to_text(), self.conclusion(names))
    }

    /// Names the move that lost: the one that is proved to, or else the costliest by the estimate.
    fn conclusion(&self, names: &Names) -> String {
        let is_lost_at_the_end =
            |&side: &Color| self.turns.last().is_some_and(|turn| turn.leaves_lost(side));
        let Some(loser) = Color::BOTH.into_iter().find(is_lost_at_the_end) else {
            return if self.is_over {
                "Nobody lost this game."
            } else {
                "On the board, neither side is proved lost."
            }
            .to_owned();
        };
        let lost_from = self
            .turns
            .iter()
            .rposition(|turn| !turn.leaves_lost(loser))
            .map_or(0, |index| index + 1);
        let own_turns = self.turns[..=lost_from]
            .iter()
            .enumerate()
            .filter(|(_, turn)| turn.side == loser && turn.cost() > 0.0);
        let proved =
            own_turns.clone().find(|&(index, turn)| index == lost_from && turn.is_proved());
        let name = names.of(loser);
        let Some((index, turn)) =
            proved.or(own_turns.max_by(|a, b| a.1.cost().total_cmp(&b.1.cost())))
        else {
            return format!("{name} is proved lost from the start.");
        };
        let better =
            turn.mark().map_or_else(String::new, |(_, better)| format!("; better was {better}"));
        let certainty = match proved {
            Some(_) => "This is proved.".to_owned(),
            None => {
                format!("This is an estimate. The loss is proved from move {} on.", lost_from + 1)
            }
        };
        format!(
            "{name} lost the game with move {}, {}{better}.\n{certainty}",
            index + 1,
            turn.played
        )
    }

    pub fn to_json(&self) -> serde_json::Value {
        let entry = |(index, turn): (usize, &Turn)| {
            let (mark, better) = turn.mark().unzip();
            json!({
                "ply": index + 1,
                "side": turn.side.to_string(),
                "move": turn.played.to_string(),
                "value_before": turn.before.value.to_json(),
                "white_score_after": (f64::from(turn.white_outlook()) * 1000.0).round() / 1000.0,
                "score_is_proved": turn.after.is_proved(),
                "mark": mark.map(|mark| mark.texts().0),
                "mark_is_proved": mark.map(|_| turn.is_proved()),
                "better_move": better.map(|better| better.to_string()),
            })
        };
        self.turns.iter().enumerate().map(entry).collect()
    }

    pub fn chart(&self) -> Chart {
        let points = |wanted: fn(&Turn) -> bool| {
            let turns = self.turns.iter().zip(1_u8..).filter(|(turn, _)| wanted(turn));
            let point = |(turn, number): (&Turn, u8)| Point {
                flag: turn.mark().map(|_| sign(turn)),
                ..Point::new(number.into(), turn.white_outlook().into())
            };
            turns.map(point).collect()
        };
        let series = vec![
            Series {
                name: "estimated".into(),
                stroke: Stroke::MarkersOnly,
                points: points(|turn| !turn.after.is_proved()),
            },
            Series {
                name: "proved".into(),
                stroke: Stroke::MarkersOnly,
                points: points(|turn| turn.after.is_proved()),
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
        let subtitle = "Above 50% white is ahead, and below it black. ?? marks a proved mistake, and \
                        ? one that rests on an estimate";
        Chart::lines("How the game went", subtitle, [x, y], series)
    }
}
