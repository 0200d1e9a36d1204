//! A review as a table for the terminal and as a chart.

use pentago_coach::record::Names;
use pentago_coach::review::{Mistake, Review, ReviewedMove, Standing};

use crate::report::{Axis, Chart, Point, Scale, Series, Stroke, Table};

const BAR_WIDTH: usize = 10;
const LEGEND: &str = "\"About\" is an estimate of white's share of the point; every other standing is proved. \
    ?? marks a proved mistake, and ? one that rests on an estimate. \"In N\" is in at most N moves, counting both sides.";

pub(super) fn to_text(review: &Review, names: &Names) -> String {
    format!("{}\n{}\n", table(review).to_text(), review.conclusion(names))
}

fn table(review: &Review) -> Table {
    let columns = ["Move", "Standing", "White", "Remark", "Better"];
    let mut table =
        Table::new("Review", &columns).with_text_columns(columns.len()).with_note(LEGEND);
    for (number, mv) in (1..).zip(review.moves()) {
        let filled = (mv.standing.white_share * BAR_WIDTH as f32).round() as usize;
        let remark = mv.mistake.as_ref().map(|mistake| {
            let remark = format!("{} {}", mistake.sign(), mistake.mark);
            match mistake.only_hastens_loss() {
                true => [format!("{remark}; {} loses later", mistake.better), String::new()],
                false => [remark, mistake.better.to_string()],
            }
        });
        let cells = [
            format!("{number:>2} {} {}", mv.before.side_to_move(), mv.played),
            mv.standing.to_string(),
            format!("{:.<BAR_WIDTH$}", "#".repeat(filled)),
        ];
        table.push(cells.into_iter().chain(remark.unwrap_or_default()));
    }
    table
}

pub(super) fn chart(review: &Review) -> Chart {
    let series = |name: &str, stroke: Stroke, wanted: fn(&Standing) -> bool| {
        let moves = review.moves().iter().zip(1_u8..).filter(|(mv, _)| wanted(&mv.standing));
        let point = |(mv, number): (&ReviewedMove, u8)| Point {
            flag: mv.mistake.as_ref().map(Mistake::sign),
            ..Point::new(number.into(), mv.standing.white_share.into())
        };
        Series { name: name.into(), stroke, points: moves.map(point).collect() }
    };
    let series = vec![
        series("estimated", Stroke::MarkersOnly, |standing| !standing.is_proved),
        series("proved", Stroke::MarkersOnly, |standing| standing.is_proved),
        series("course of the game", Stroke::Reference, |_| true),
    ];
    let (x, y) = (
        Axis::new("After move", Scale::Whole),
        Axis::new("White's share of the point", Scale::Percent),
    );
    let subtitle = "Above 50% white is ahead, and below it black. ?? marks a proved mistake, and \
                        ? one that rests on an estimate";
    Chart::lines("How the game went", subtitle, [x, y], series)
}
