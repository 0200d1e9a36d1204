//! Whether a program takes a win by a placement, on each of the 32 lines.
//!
//! One that does not see a line misses most wins on it, and none on the lines that it sees. Misses
//! here and there have another cause, so no line is blamed for them.

use anyhow::Result;
use pentago_coach::check::problem::Problem;
use pentago_core::game::lines::{LINE_CELLS, LINE_COUNT};

use super::losses::finds_every_loss;
use super::shrink::smallest;
use super::wins::{FIRST_ROUND, by_placement, missed};
use crate::commands::check::result::{CheckResult, not_tested, passed};
use crate::commands::check::tested_program::TestedProgram;

/// How many wins a line gets after the first round: once any line has had a miss, and once it has.
const RETRIES: [usize; 2] = [2, 8];
/// Of its 14 wins. A line that is not seen is still completed by chance, one time in three or four.
const MISSES_TO_BLAME: usize = 6;
const SEES_ALL: &str = "sees five in a row on each of the 32 lines";

/// The wins that were missed on each line, and how many were asked for in all.
struct Survey {
    misses: Vec<Vec<Problem>>,
    asked: usize,
}

impl Survey {
    fn take(tested: &mut TestedProgram) -> Result<Survey> {
        let mut survey = Survey { misses: vec![Vec::new(); LINE_COUNT], asked: 0 };
        survey.ask(tested, 0..LINE_COUNT, 3, FIRST_ROUND)?;
        if !survey.lines_missed(1).is_empty() {
            survey.ask(tested, 0..LINE_COUNT, 4, RETRIES[0])?;
            survey.ask(tested, survey.lines_missed(1).into_iter(), 4, RETRIES[1])?;
        }
        Ok(survey)
    }

    fn ask(
        &mut self,
        tested: &mut TestedProgram,
        lines: impl Iterator<Item = usize>,
        empty: u8,
        count: usize,
    ) -> Result<()> {
        for line in lines {
            let problems = by_placement(tested, line, empty, count);
            self.asked += problems.len();
            self.misses[line].extend(missed(tested, &problems)?);
        }
        Ok(())
    }

    fn lines_missed(&self, times: usize) -> Vec<usize> {
        (0..LINE_COUNT).filter(|&line| self.misses[line].len() >= times).collect()
    }

    /// Whether every miss is explained by lines that the program does not see.
    fn blames_lines(&self) -> bool {
        let [missed, unseen] = [1, MISSES_TO_BLAME].map(|times| self.lines_missed(times).len());
        4 * unseen >= 3 * missed && missed <= 3 * LINE_COUNT / 4
    }
}

/// The wins by a placement that it misses though no known fault explains it, and how many it got.
pub(super) fn unexplained_misses(tested: &mut TestedProgram) -> Result<(Vec<Problem>, usize)> {
    let (survey, model, mut misses) = (Survey::take(tested)?, tested.model, Vec::new());
    for line in (0..LINE_COUNT).filter(|line| model.doubts.lines >> line & 1 == 0) {
        let judged_again = |miss: &Problem| Problem::new(model, miss.position, 1);
        misses
            .extend(missed(tested, &Vec::from_iter(survey.misses[line].iter().map(judged_again)))?);
    }
    Ok((misses, survey.asked))
}

pub(crate) fn lines(tested: &mut TestedProgram) -> Result<CheckResult> {
    let survey = Survey::take(tested)?;
    let unseen = survey.lines_missed(MISSES_TO_BLAME);
    let Some(&first) = unseen.first() else { return passed(SEES_ALL) };
    if !survey.blames_lines() {
        return match finds_every_loss(tested)? {
            true => passed(SEES_ALL),
            false => not_tested("it passes over too many wins to tell which lines it sees"),
        };
    }
    let example = smallest(tested, &survey.misses[first][0])?;
    let lines = survey.lines_missed(1);
    tested.model.doubts.lines = lines.iter().map(|line| 1 << line).sum();
    tested.is_fault_avoided = true;
    example.fails(format!(
        "It does not see five in a row on {} of the 32 lines: {}. Each row and column holds two \
         lines, each long diagonal two, and each of the four diagonals beside them one.",
        lines.len(),
        line_names(&lines)
    ))
}

/// `the diagonal from 1/2 to 4/6, the row from 1/1 to 2/2`
fn line_names(lines: &[usize]) -> String {
    let name = |&line: &usize| {
        let [first, .., last] = LINE_CELLS[line];
        let kind = match (first.row() == last.row(), first.column() == last.column()) {
            (true, _) => "row",
            (_, true) => "column",
            _ => "diagonal",
        };
        format!("the {kind} from {first} to {last}")
    };
    Vec::from_iter(lines.iter().map(name)).join(", ")
}
