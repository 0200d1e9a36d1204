//! One student's feedback, as a page that needs no other file and runs no script.

use pentago_coach::page::REPORT_STYLE;
use pentago_coach::picture;

use super::{conclusion, summary};
use crate::commands::check::result::{CheckReport, CheckResult, Counterexample, Figure};
use crate::commands::check::rubric::{Mark, Rubric};
use crate::report::escape;

const STYLE: &str = include_str!("feedback.css");
const KEY: &str = "The move 3/8 1R puts a stone on cell 8 of block 3, and turns block 1 right. The \
    blocks are numbered 1 to 4 in reading order, and the cells of each 1 to 9. A ply is one move by one \
    side. On the boards, a dot marks the new stone, a blue frame the block that turned, and red rings \
    five in a row.";

pub(super) fn to_page(report: &CheckReport, rubric: &Rubric, seed: u64) -> String {
    let title = format!("Feedback for {}", escape(&report.name));
    let [faults, shown, mark] = conclusion(report, rubric).map(|sentence| escape(&sentence));
    let mut body =
        format!("<h1>{title}</h1>\n<p class=\"mark\">{mark}</p>\n<p>{faults} {shown}</p>\n");
    for (name, example) in report.failures() {
        body += &format!("<h2 class=\"failed\">Fault: {name}</h2>\n{}", section(example));
    }
    for (name, example) in report.advice() {
        body += &format!("<h2>Advice: {name}</h2>\n{}", section(example));
    }
    if report.failures().chain(report.advice()).any(|(_, example)| example.question.is_some()) {
        body += &format!("<p class=\"note\">{KEY}</p>\n");
    }
    body += "<h2>Every check</h2>\n<table class=\"checks\">\n<tr><th>Check</th><th>Result</th>\
             <th>Points</th><th>What was seen</th></tr>\n";
    body.extend(report.checks.iter().map(|(name, result)| row(name, result, rubric)));
    body += "</table>\n";
    let conventions = &report.observations.conventions;
    if !conventions.is_empty() {
        let items = conventions.iter().map(|item| format!("<li>{}</li>\n", escape(item)));
        body += &format!(
            "<h2>Conventions that it seems to follow</h2>\n<ul>\n{}</ul>\n",
            String::from_iter(items)
        );
    }
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{REPORT_STYLE}{STYLE}</style>\n</head>\n<body>\n{body}\
         <footer><p>To put the same questions to your program again, run \
         <code>pentago check FILE --seed {seed}</code>.</p></footer>\n</body>\n</html>\n"
    )
}

fn row(name: &str, result: &CheckResult, rubric: &Rubric) -> String {
    let (class, (word, seen)) = match result {
        CheckResult::Passed(_) => ("passed", summary(result)),
        CheckResult::Failed(_) => ("failed", ("failed", "see above")),
        CheckResult::Advice(_) => ("advice", ("advice", "see above")),
        _ => ("open", summary(result)),
    };
    let points = match rubric.mark_of(name, result) {
        Mark { points, max_points, .. } if max_points > 0.0 => format!("{points} of {max_points}"),
        Mark { points, .. } if points < 0.0 => format!("−{}", -points),
        _ => String::new(),
    };
    format!(
        "<tr><td>{name}</td><td class=\"{class}\">{word}</td><td>{points}</td><td>{}</td></tr>\n",
        escape(seen)
    )
}

fn section(example: &Counterexample) -> String {
    let mut html = format!("<p>{}</p>\n", escape(&example.explanation));
    let mut facts = Vec::new();
    if let Some((position, depth)) = example.question {
        let draw = |Figure { caption, position, new_stone, turned }| {
            picture::board(&position, &caption, new_stone, turned) + "\n"
        };
        let boards = String::from_iter(example.boards().into_iter().map(draw));
        html += &format!("<div class=\"boards\">\n{boards}</div>\n");
        facts.push(("Given", format!("<code>{position}</code> at depth {depth}")));
    }
    if !example.got.is_empty() {
        facts.extend([("Expected", escape(&example.expected)), ("Got", escape(&example.got))]);
        let facts = facts.iter().map(|(label, fact)| format!("<dt>{label}</dt><dd>{fact}</dd>\n"));
        html += &format!("<dl>\n{}</dl>\n", String::from_iter(facts));
    }
    if !example.errors.is_empty() {
        let lines = Vec::from_iter(example.errors.iter().map(|line| escape(line)));
        html += &format!("<pre>{}</pre>\n", lines.join("\n"));
    }
    html
}
