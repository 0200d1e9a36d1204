//! The points that each check is worth, and the mark that they make.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pentago_core::text::{Lines, TomlText, check_version};
use serde::Deserialize;

use super::checklist::CHECKS;
use super::result::{CheckReport, CheckResult};
use crate::files::read_lines;

const DEFAULT: &str = include_str!("../../../examples/rubric.toml");
const MOST_POINTS: f64 = 1_000_000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RubricFile {
    version: Option<u32>,
    points: BTreeMap<String, f64>,
}

/// Points above 0 are earned by passing a check. Those below 0 are lost by failing it.
pub(super) struct Rubric(BTreeMap<&'static str, f64>);

/// In one check, or in all.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub points: f64,
    pub max_points: f64,
    /// The points that were not given because their checks could not tell.
    pub untested: f64,
}

impl Rubric {
    pub fn read(path: Option<&Path>) -> Result<Rubric> {
        let name = path.unwrap_or(Path::new("rubric.toml")).display();
        let lines = path.map_or_else(|| Lines::new(&name, Cursor::new(DEFAULT)), read_lines)?;
        let file: RubricFile = TomlText::new(lines)?.parse()?;
        check_version(&name, file.version)?;
        let (names, mut rubric) = (CHECKS.map(|(name, _)| name), BTreeMap::new());
        for (key, points) in file.points {
            let meant = key.trim().to_lowercase().replace(['_', '-'], " ");
            let check = names.into_iter().find(|&check| check == meant).with_context(|| {
                format!("{name}: there is no check called {key:?}, only {}", names.join(", "))
            })?;
            ensure!(
                points.abs() <= MOST_POINTS,
                "{name}: {key} may have {MOST_POINTS} points at most"
            );
            ensure!(rubric.insert(check, points).is_none(), "{name}: {check} is there twice");
        }
        ensure!(rubric.values().any(|&points| points > 0.0), "{name} gives no points to any check");
        Ok(Rubric(rubric))
    }

    /// Whether the check can change a mark.
    pub fn counts(&self, check: &str) -> bool {
        self.0.get(check).is_some_and(|&points| points != 0.0)
    }

    pub fn mark_of(&self, check: &str, result: &CheckResult) -> Mark {
        let worth = self.0.get(check).copied().unwrap_or(0.0);
        let (max_points, deduction) = if worth > 0.0 { (worth, 0.0) } else { (0.0, worth) };
        let (points, untested) = match result {
            CheckResult::Passed(_) => (max_points, 0.0),
            CheckResult::Failed(_) | CheckResult::Advice(_) => (deduction, 0.0),
            CheckResult::NotShown(_) => (0.0, 0.0),
            CheckResult::NotTested(_) => (0.0, max_points),
        };
        Mark { points, max_points, untested }
    }

    pub fn mark(&self, report: &CheckReport) -> Mark {
        let total = |part: fn(Mark) -> f64| {
            let parts = report.checks.iter().map(|(name, result)| part(self.mark_of(name, result)));
            // Tenths do not add up exactly.
            (parts.sum::<f64>().max(0.0) * 1e6).round() / 1e6
        };
        Mark {
            points: total(|mark| mark.points),
            max_points: total(|mark| mark.max_points),
            untested: total(|mark| mark.untested),
        }
    }
}
