//! Reports for the terminal.

use pentago_core::game::{Cell, Color, draw_with};
use pentago_core::text::printable;
use pentago_core::words::counted;

use super::{conclusion, summary};
use crate::commands::check::result::{CheckReport, Counterexample, Figure};
use crate::commands::check::rubric::Rubric;
use crate::report::{Table, wrap};

const WIDTH: usize = 80;
const BOARD_WIDTH: usize = 20;

/// Wrapped, with the lines after the first indented as far as `label`.
pub(crate) fn paragraph(label: &str, text: &str) -> String {
    let text = printable(text);
    let lines = wrap(&text, WIDTH - label.len());
    format!("{label}{}\n", lines.join(&format!("\n{}", " ".repeat(label.len()))))
}

pub(crate) fn to_text(report: &CheckReport, rubric: &Rubric) -> String {
    let mut text = format!("{}\n\n", report.name);
    // Many checks in a row may have the same reason for not being made.
    for same in report.checks.chunk_by(|a, b| summary(&a.1) == summary(&b.1)) {
        let (mark, words) = summary(&same[0].1);
        let line = |name: &str| paragraph(&format!("{mark:<12}{name:<15}"), words);
        match same.len() {
            6.. => text += &line(&counted(same.len(), "check")),
            _ => text.extend(same.iter().map(|(name, _)| line(name))),
        }
    }
    let observations = &report.observations;
    if !observations.conventions.is_empty() {
        text += "\nConventions that it seems to follow:\n";
        text.extend(observations.conventions.iter().map(|convention| paragraph("- ", convention)));
    }
    if let Some(difference) = &observations.difference {
        text += "\nIts node counts differ from ours, which is no fault. They first differ here:\n";
        text += &with_labels(difference, ["Ours:     ", "Its own:  "]);
    }
    for (name, example) in report.advice() {
        text += &format!("\nAdvice: {name}\n{}", example_text(example));
    }
    for (name, example) in report.failures() {
        text += &format!("\nFAILED: {name}\n{}", example_text(example));
    }
    text + "\n" + &conclusion(report, rubric).map(|sentence| paragraph("", &sentence)).concat()
}

pub(super) fn example_text(example: &Counterexample) -> String {
    with_labels(example, ["Expected: ", "Got:      "])
}

fn with_labels(example: &Counterexample, [expected, got]: [&str; 2]) -> String {
    let mut text = paragraph("", &example.explanation);
    if let Some((position, depth)) = example.question {
        let boards = Vec::from_iter(example.boards().iter().map(board));
        for row in 0..boards[0].len() {
            let line = boards.iter().map(|board| format!("{:BOARD_WIDTH$}", board[row]));
            text += &format!("\n{}", String::from_iter(line).trim_end());
        }
        text += &format!("\n\nPosition: {position}\nDepth:    {depth}\n");
    }
    if !example.got.is_empty() {
        text += &(paragraph(expected, &example.expected) + &paragraph(got, &example.got));
    }
    text + &String::from_iter(
        example.errors.iter().map(|line| format!("  | {}\n", printable(line))),
    )
}

/// Five in a row is drawn in capitals.
fn board(Figure { caption, position, .. }: &Figure) -> Vec<String> {
    let token = |color: Color, cell| match position.stones(color).fives().contains(cell) {
        true => color.token().to_ascii_uppercase(),
        false => color.token(),
    };
    let symbol = |cell: Cell| position.stone(cell).map_or('.', |color| token(color, cell));
    [vec![caption.clone()], draw_with(|cell| symbol(cell).to_string())].concat()
}

pub(crate) fn to_table(reports: &[CheckReport], rubric: &Rubric) -> String {
    let columns = ["Program", "Result", "Faults", "Searches", "Prunes", "Points", "Untested"];
    let note = format!(
        "Points are out of {}. Untested points belong to checks that could not be made, and are not \
         given. Searches and Prunes say whether that was shown.",
        rubric.mark(&reports[0]).max_points
    );
    let mut table = Table::new("", &columns).with_text_columns(5).with_note(&note);
    let mut faults = String::new();
    for report in reports {
        let (mark, seen) = (rubric.mark(report), &report.observations);
        let [searches, prunes] =
            [seen.searches, seen.prunes].map(|it| if it { "yes" } else { "no" });
        table.push([
            report.name.clone(),
            if report.has_passed() { "ok" } else { "FAILED" }.to_owned(),
            Vec::from_iter(report.failures().map(|(name, _)| name)).join(", "),
            searches.to_owned(),
            prunes.to_owned(),
            mark.points.to_string(),
            if mark.untested > 0.0 { mark.untested.to_string() } else { String::new() },
        ]);
        for (_, Counterexample { explanation, got, is_forfeit, .. }) in report.failures() {
            let first_sentence =
                explanation.split_inclusive(". ").next().unwrap_or_default().trim();
            let detail = if *is_forfeit { format!(" ({got})") } else { String::new() };
            faults += &paragraph("- ", &format!("{}: {first_sentence}{detail}", report.name));
        }
    }
    let right = reports.iter().filter(|report| report.has_passed()).count();
    let all = counted(reports.len(), "program");
    format!("{}\n{right} of {all} passed.\n{faults}", table.to_text())
}
