//! Reports for other programs: JSON, CSV, and the formats of Gradescope and JUnit.

use anyhow::Result;
use pentago_core::text::printable;
use serde_json::{Value, json};

use super::text::example_text;
use super::{conclusion, summary};
use crate::commands::check::checklist::CHECKS;
use crate::commands::check::result::{CheckReport, CheckResult, Counterexample};
use crate::commands::check::rubric::Rubric;
use crate::files::guard_cell;

/// A whole number is written without a point.
fn number(points: f64) -> Value {
    if points.fract() == 0.0 { json!(points as i64) } else { json!(points) }
}

fn advice(report: &CheckReport) -> Vec<&str> {
    report.advice().map(|(_, example)| example.explanation.as_str()).collect()
}

pub(crate) fn to_json_line(report: &CheckReport, rubric: &Rubric) -> String {
    let check = |(name, result): &(&str, CheckResult)| {
        let (passed, example) = match result {
            CheckResult::Passed(what) => (true, &Counterexample::default().explained(what)),
            CheckResult::Failed(example) => (false, &**example),
            _ => return None,
        };
        let mut fields = example_fields(json!({ "name": name, "passed": passed }), example);
        let mark = rubric.mark_of(name, result);
        (fields["points"], fields["max_points"]) = (number(mark.points), number(mark.max_points));
        Some(fields)
    };
    let (observations, mark) = (&report.observations, rubric.mark(report));
    let difference = observations.difference.as_ref();
    let not_tested =
        report.undecided().map(|(name, why)| json!({ "name": name, "explanation": why }));
    let fields = json!({
        "engine": report.name,
        "passed": report.has_passed(),
        "checks": Vec::from_iter(report.checks.iter().filter_map(check)),
        "not_tested": Vec::from_iter(not_tested),
        "conventions": observations.conventions,
        "spelling": observations.spec_text,
        "count_difference": difference.map(|example| example_fields(json!({}), example)),
        "points": number(mark.points),
        "max_points": number(mark.max_points),
        "untested_points": number(mark.untested),
        "searches": observations.searches,
        "prunes": observations.prunes,
        "advice": advice(report),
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

/// A row has the first fault in full, then the mark, and then the points of each check.
pub(crate) fn to_csv(reports: &[CheckReport], rubric: &Rubric) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let header = "engine,passed,fault,position,depth,expected,got,explanation,not_tested,spelling,\
                  points,max_points,untested_points,searches,prunes,faults,advice";
    let counted = CHECKS.iter().filter(|(name, _)| rubric.counts(name));
    let counted = counted.map(|(name, _)| format!("points_{}", name.replace(' ', "_")));
    csv.write_record(header.split(',').map(str::to_owned).chain(counted))?;
    for report in reports {
        let none = Counterexample::default();
        let (fault, example) = report.failures().next().unwrap_or(("", &none));
        let (position, depth) =
            example.question.map(|(at, depth)| (at.to_string(), depth.to_string())).unzip();
        let (observations, mark) = (&report.observations, rubric.mark(report));
        let cells = [
            &report.name,
            &fault.is_empty().to_string(),
            fault,
            &position.unwrap_or_default(),
            &depth.unwrap_or_default(),
            &example.expected,
            &example.got,
            &example.explanation,
            &Vec::from_iter(report.undecided().map(|(name, _)| name)).join("; "),
            observations.spec_text.as_deref().unwrap_or_default(),
            &mark.points.to_string(),
            &mark.max_points.to_string(),
            &mark.untested.to_string(),
            &observations.searches.to_string(),
            &observations.prunes.to_string(),
            &Vec::from_iter(report.failures().map(|(name, _)| name)).join("; "),
            &advice(report).join(" "),
        ];
        let counted = report.checks.iter().filter(|(name, _)| rubric.counts(name));
        let points = counted.map(|(name, result)| rubric.mark_of(name, result).points.to_string());
        let cells = cells.map(|cell| guard_cell(&printable(cell)).into_owned());
        csv.write_record(cells.into_iter().chain(points))?;
    }
    Ok(csv.into_inner()?)
}

/// All that there is to say about one check.
fn details(result: &CheckResult) -> String {
    match result {
        CheckResult::Failed(example) | CheckResult::Advice(example) => example_text(example),
        _ => format!("{}: {}", summary(result).0, summary(result).1),
    }
}

pub(super) fn to_gradescope(report: &CheckReport, rubric: &Rubric) -> String {
    let test = |(name, result): &(&str, CheckResult)| {
        let mark = rubric.mark_of(name, result);
        let has_lost = matches!(result, CheckResult::Failed(_)) || mark.points < mark.max_points;
        json!({
            "name": name,
            "score": number(mark.points),
            "max_score": number(mark.max_points),
            "status": if has_lost { "failed" } else { "passed" },
            "output": details(result),
        })
    };
    // Gradescope would show a check as passed if it has no points and was not made.
    let has_a_say = |(name, result): &&(&str, CheckResult)| {
        !matches!(result, CheckResult::NotShown(_) | CheckResult::NotTested(_))
            || rubric.mark_of(name, result).max_points > 0.0
    };
    let fields = json!({
        "score": number(rubric.mark(report).points),
        "output": conclusion(report, rubric).join("\n"),
        "tests": Vec::from_iter(report.checks.iter().filter(has_a_say).map(test)),
    });
    format!("{fields:#}\n")
}

/// A test suite for each program.
pub(super) fn to_junit(reports: &[CheckReport], rubric: &Rubric) -> String {
    // XML allows neither of these characters, even as a reference.
    let xml = |text: &str| {
        html_escape::encode_double_quoted_attribute(&text.replace(['\u{fffe}', '\u{ffff}'], "?"))
            .into_owned()
    };
    let mut text =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"pentago check\">\n"
            .to_owned();
    for report in reports {
        let (program, mark) = (xml(&report.name), rubric.mark(report));
        text += &format!(
            "<testsuite name=\"{program}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n\
             <properties><property name=\"points\" value=\"{}\"/>\
             <property name=\"max_points\" value=\"{}\"/></properties>\n",
            report.checks.len(),
            report.failures().count(),
            report.undecided().count(),
            mark.points,
            mark.max_points
        );
        for (name, result) in &report.checks {
            let details = xml(&details(result));
            let body = match result {
                CheckResult::Failed(example) => {
                    let message = xml(&printable(&example.explanation));
                    format!("<failure message=\"{message}\">{details}</failure>")
                }
                CheckResult::NotShown(_) | CheckResult::NotTested(_) => {
                    format!("<skipped message=\"{details}\"/>")
                }
                _ => format!("<system-out>{details}</system-out>"),
            };
            text +=
                &format!("<testcase classname=\"{program}\" name=\"{name}\">{body}</testcase>\n");
        }
        text += "</testsuite>\n";
    }
    text + "</testsuites>\n"
}
