//! Reports as text for a student, as a table for a teacher, and as JSON.

use std::iter::zip;

use anyhow::Result;
use pentago_core::game::{Cell, Color, Position, draw_with};
use pentago_core::text::printable;
use pentago_core::words::counted;
use serde_json::{Value, json};

use super::result::{CheckReport, CheckResult, Counterexample};
use crate::files::guard_cell;
use crate::report::{Table, wrap};

pub(super) const AFTER_A_FAULT: &str = "an earlier fault must be mended first";

const WIDTH: usize = 80;
const BOARD_WIDTH: usize = 24;

/// Wrapped, with the lines after the first indented as far as `label`.
pub(super) fn paragraph(label: &str, text: &str) -> String {
    let text = printable(text);
    let lines = wrap(&text, WIDTH - label.len());
    format!("{label}{}\n", lines.join(&format!("\n{}", " ".repeat(label.len()))))
}

pub(super) fn to_text(report: &CheckReport) -> String {
    let mut text = format!("{}\n\n", report.name);
    for (name, result) in &report.checks {
        let (mark, words) = match result {
            CheckResult::Passed(what) => ("ok", what.as_str()),
            CheckResult::Failed(_) => ("FAILED", "see below"),
            CheckResult::NotTested(why) if why == AFTER_A_FAULT => continue,
            CheckResult::NotTested(why) => ("not tested", why.as_str()),
        };
        text += &paragraph(&format!("{mark:<12}{name:<15}"), words);
    }
    let waiting = report.not_tested().filter(|&(_, why)| why == AFTER_A_FAULT).count();
    if waiting > 0 {
        text += &format!("{:<12}{} more, until that is mended\n", "not tested", waiting);
    }
    let observations = &report.observations;
    if !observations.conventions.is_empty() {
        text += "\nConventions that it seems to follow:\n";
        text.extend(observations.conventions.iter().map(|convention| paragraph("- ", convention)));
    }
    if let Some(difference) = &observations.difference {
        text += "\nIts node counts differ from ours, which is no fault. They first differ here:\n";
        text += &example_text(difference);
    }
    match report.failure() {
        Some((name, example)) => text + &format!("\nFAILED: {name}\n{}", example_text(example)),
        None => text + "\nNo fault was found.\n",
    }
}

fn example_text(example: &Counterexample) -> String {
    let mut text = paragraph("", &example.explanation) + "\n";
    if let Some((position, depth)) = example.question {
        let mut boards =
            vec![board(&format!("{} to move", position.side_to_move().name()), &position)];
        for (caption, mv) in zip(["after its", "after our"], example.moves.into_iter().flatten()) {
            boards.push(board(&format!("{caption} {mv}"), &position.after(mv)));
        }
        for row in 0..boards[0].len() {
            let line: String =
                boards.iter().map(|board| format!("{:BOARD_WIDTH$}", board[row])).collect();
            text += &format!("{}\n", line.trim_end());
        }
        text += &format!("\nPosition: {position}\nDepth:    {depth}\n");
    }
    text + &paragraph("Expected: ", &example.expected) + &paragraph("Got:      ", &example.got)
}

/// Five in a row is drawn in capitals.
fn board(caption: &str, position: &Position) -> Vec<String> {
    let token = |color: Color, cell| match position.stones(color).fives().contains(cell) {
        true => color.token().to_ascii_uppercase(),
        false => color.token(),
    };
    let symbol = |cell: Cell| position.stone(cell).map_or('.', |color| token(color, cell));
    [vec![caption.to_owned()], draw_with(|cell| symbol(cell).to_string())].concat()
}

pub(super) fn to_json_line(report: &CheckReport) -> String {
    let check = |(name, result): &(&str, CheckResult)| {
        let (passed, example) = match result {
            CheckResult::Passed(what) => (true, &Counterexample::default().explained(what)),
            CheckResult::Failed(example) => (false, &**example),
            CheckResult::NotTested(_) => return None,
        };
        Some(example_fields(json!({ "name": name, "passed": passed }), example))
    };
    let difference = report.observations.difference.as_ref();
    let not_tested =
        report.not_tested().map(|(name, why)| json!({ "name": name, "explanation": why }));
    let fields = json!({
        "engine": report.name,
        "passed": report.failure().is_none(),
        "checks": Vec::from_iter(report.checks.iter().filter_map(check)),
        "not_tested": Vec::from_iter(not_tested),
        "conventions": report.observations.conventions,
        "spelling": report.observations.spec_text,
        "count_difference": difference.map(|example| example_fields(json!({}), example)),
    });
    format!("{fields}\n")
}

/// Adds the fields of a counterexample to a JSON object.
fn example_fields(mut fields: Value, example: &Counterexample) -> Value {
    let given = |text: &String| json!((!text.is_empty()).then_some(text));
    fields["position"] = json!(example.question.map(|(position, _)| position.to_string()));
    fields["depth"] = json!(example.question.map(|(_, depth)| depth));
    fields["expected"] = given(&example.expected);
    fields["got"] = given(&example.got);
    fields["explanation"] = json!(example.explanation);
    fields
}

pub(super) fn to_table(reports: &[CheckReport]) -> String {
    let mut table = Table::new("", &["Program", "Result", "Passed", "Not tested", "Fault"])
        .with_text_columns(5);
    let mut faults = String::new();
    for report in reports {
        let failure = report.failure();
        let not_tested = report.not_tested().count();
        let passed = report.checks.len() - not_tested - usize::from(failure.is_some());
        table.push([
            report.name.clone(),
            if failure.is_some() { "FAILED" } else { "ok" }.to_owned(),
            passed.to_string(),
            not_tested.to_string(),
            failure.map(|(name, _)| name).unwrap_or_default().to_owned(),
        ]);
        if let Some((_, Counterexample { explanation, got, question, .. })) = failure {
            let detail = if question.is_none() { got } else { "" };
            faults += &paragraph("- ", &format!("{}: {explanation} {detail}", report.name));
        }
    }
    let right = reports.iter().filter(|report| report.failure().is_none()).count();
    let all = counted(reports.len(), "program");
    let advice = if faults.is_empty() { "" } else { " Check one alone to see its position drawn." };
    format!("{}\n{right} of {all} passed.{advice}\n{faults}", table.to_text())
}

pub(super) fn to_csv(reports: &[CheckReport]) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let header = "engine,passed,fault,position,depth,expected,got,explanation,not_tested,spelling";
    csv.write_record(header.split(','))?;
    for report in reports {
        let none = Counterexample::default();
        let (fault, example) = report.failure().unwrap_or(("", &none));
        let (position, depth) =
            example.question.map(|(at, depth)| (at.to_string(), depth.to_string())).unzip();
        let not_tested = Vec::from_iter(report.not_tested().map(|(name, _)| name)).join("; ");
        let cells = [
            &report.name,
            &fault.is_empty().to_string(),
            fault,
            &position.unwrap_or_default(),
            &depth.unwrap_or_default(),
            &example.expected,
            &example.got,
            &example.explanation,
            &not_tested,
            report.observations.spec_text.as_deref().unwrap_or_default(),
        ];
        csv.write_record(cells.map(|cell| guard_cell(&printable(cell)).into_owned()))?;
    }
    Ok(csv.into_inner()?)
}
