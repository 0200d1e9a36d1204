//! Reports as text and as a page for a student, as a table for a teacher, and for other programs.

mod data;
mod page;
mod text;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::result::{CheckReport, CheckResult};
use super::rubric::{Mark, Rubric};
use crate::files::{cannot_write, check_writable};
use crate::run::{distinct_names, write_result};
pub(super) use data::{to_csv, to_json_line};
pub(super) use text::{paragraph, to_table, to_text};

const TABLE: &str = "marks.csv";

/// Finds out before the checks that their results could not be written.
pub(super) fn prepare_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(cannot_write(folder))?;
    check_writable(&folder.join(TABLE))
}

/// Each student gets a folder, which says nothing about any other.
pub(super) fn write_folder(
    folder: &Path,
    reports: &[CheckReport],
    rubric: &Rubric,
    seed: u64,
) -> Result<()> {
    write_result(&folder.join(TABLE), &to_csv(reports, rubric)?)?;
    write_result(&folder.join("junit.xml"), data::to_junit(reports, rubric).as_bytes())?;
    let names = Vec::from_iter(reports.iter().map(|report| folder_name(&report.name)));
    for (report, name) in reports.iter().zip(distinct_names(names.iter().map(String::as_str))) {
        let own = folder.join(name);
        fs::create_dir_all(&own).with_context(cannot_write(&own))?;
        write_result(&own.join("feedback.html"), page::to_page(report, rubric, seed).as_bytes())?;
        write_result(&own.join("results.json"), data::to_gradescope(report, rubric).as_bytes())?;
    }
    Ok(())
}

/// A name that stays within the folder, and that every system takes.
fn folder_name(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_ ,'()".contains(c);
    let plain = name.chars().take(60).map(|c| if is_plain(c) { c } else { '_' });
    String::from_iter(plain).trim().to_owned()
}

/// The word for a result, and what to say beside it.
fn summary(result: &CheckResult) -> (&'static str, &str) {
    match result {
        CheckResult::Passed(what) => ("ok", what),
        CheckResult::Failed(_) => ("FAILED", "see below"),
        CheckResult::Advice(_) => ("advice", "see below"),
        CheckResult::NotShown(why) => ("not shown", why),
        CheckResult::NotTested(why) => ("not tested", why),
    }
}

/// The faults, what was shown of the search, and the mark, in a few sentences.
fn conclusion(report: &CheckReport, rubric: &Rubric) -> [String; 3] {
    let faults = Vec::from_iter(report.failures().map(|(name, _)| format!("\"{name}\"")));
    let faults = match faults.len() {
        0 => "No fault was found.".to_owned(),
        1 => format!("A fault was found in {}.", faults[0]),
        _ => format!("Faults were found in {}.", crate::report::list(&faults)),
    };
    let shown = match (report.observations.searches, report.observations.prunes) {
        (true, true) => "It was shown to search to the depth that it is given, and to prune.",
        (true, false) => "It was shown to search to the depth that it is given, but not to prune.",
        (false, true) => "It was shown to prune, but not to search to the depth that it is given.",
        (false, false) => "It was not shown to search to the depth that it is given, nor to prune.",
    };
    let Mark { points, max_points, untested } = rubric.mark(report);
    let mut mark = format!("Points: {points} of {max_points}.");
    if untested > 0.0 {
        mark += &format!(" Another {untested} belong to checks that could not be made.");
    }
    [faults, shown.to_owned(), mark]
}
