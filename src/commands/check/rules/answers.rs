//! The first questions, which show how to ask the program and how to read its answers.

use anyhow::Result;
use pentago_coach::check::problem::Problem;
use pentago_core::game::{Color, Twist};

use super::shrink::smallest;
use super::twists::{TRIALS, missed_by};
use super::wins::{last_stone_wins, missed, placement_wins};
use crate::commands::check::forfeit::unless_forfeit;
use crate::commands::check::result::{CheckResult, passed};
use crate::commands::check::scores::ScoreScale;
use crate::commands::check::tested_program::{DepthReading, TestedProgram};

/// Depth 2 must find this many more wins than depth 1, for that not to be chance.
const MORE_WINS: usize = 5;

pub(crate) fn answers(tested: &mut TestedProgram) -> Result<CheckResult> {
    let placements = placement_wins(tested);
    unless_forfeit(notice_running_total(tested, &placements[0]))?;
    // The program may read depth 1 as half a move, or as none. A later check judges that.
    let twists = last_stone_wins(tested);
    let basics = [twists.clone(), placements.iter().step_by(11).cloned().collect()].concat();
    let mut misses_with = |reading, problems: &[Problem]| {
        tested.reading = reading;
        let solved = problems.iter().map(|problem| unless_forfeit(tested.solves(problem)));
        solved.map(|solved| Ok(usize::from(solved? != Some(true)))).sum::<Result<usize>>()
    };
    let is_short = 3 * misses_with(DepthReading::Plies, &twists)? > 2 * twists.len()
        && misses_with(DepthReading::Plies, &basics)?
            >= misses_with(DepthReading::Short(1), &basics)? + MORE_WINS;
    tested.reading = if is_short { DepthReading::Short(1) } else { DepthReading::Plies };
    learn_scale(tested)?;
    passed("starts, and plays legal moves")
}

fn notice_running_total(tested: &mut TestedProgram, problem: &Problem) -> Result<()> {
    let mut count = || tested.ask_afresh(&problem.position, 2).map(|reply| reply.nodes);
    if let [Some(first @ 1..), Some(second), Some(third)] = [count()?, count()?, count()?]
        && (second, third) == (2 * first, 3 * first)
    {
        tested.running_total = Some(third);
        tested
            .observe("Its counter is not reset, so each count includes all before it.".to_owned());
    }
    Ok(())
}

fn learn_scale(tested: &mut TestedProgram) -> Result<()> {
    let mut scores = Vec::new();
    for problem in placement_wins(tested) {
        let reply = tested.ask(&problem.position, 1)?;
        let value = reply.value.filter(|_| problem.accepts(reply.mv));
        scores.extend(value.map(|value| (problem.position.side_to_move(), value)));
    }
    tested.scale = ScoreScale::learn(&scores);
    Ok(())
}

pub(crate) fn sides(tested: &mut TestedProgram) -> Result<CheckResult> {
    let mut missed = missed(tested, &placement_wins(tested))?;
    for twist in Twist::ALL {
        missed.extend(missed_by(tested, tested.model, twist, TRIALS)?);
    }
    let misses_as = |side| missed.iter().filter(move |miss| miss.position.side_to_move() == side);
    for bad in Color::BOTH {
        let misses = Vec::from_iter(misses_as(bad));
        let others = misses_as(!bad).count();
        if misses.len() >= others + 18 && 2 * misses.len() >= 3 * others {
            let example = smallest(tested, misses[0])?;
            (tested.only_side, tested.is_fault_avoided) = (Some(!bad), true);
            learn_scale(tested)?;
            let (bad, good) = (bad.name(), (!bad).name());
            return example.fails(format!(
                "It finds wins as {good}, but not as {bad}. It may always play or score for \
                 {good}: the letter after the position says who is to move. In the other checks it \
                 was given {good} alone."
            ));
        }
    }
    passed("plays as well with either colour")
}
