//! Whether a program takes every win, once the lines and the twists that it gets wrong are known.

use anyhow::Result;
use pentago_core::game::Twist;

use super::lines::unexplained_misses;
use super::losses::losses_found;
use super::shrink::smallest;
use super::twists::{TRIALS, missed_by};
use crate::commands::check::result::{CheckResult, passed};
use crate::commands::check::tested_program::TestedProgram;

pub(crate) fn winning_move(tested: &mut TestedProgram) -> Result<CheckResult> {
    let (mut misses, mut asked) = unexplained_misses(tested)?;
    let model = tested.model;
    for twist in Twist::ALL.into_iter().filter(|&twist| model.turn(twist).is_some()) {
        misses.extend(missed_by(tested, model, twist, TRIALS)?);
        asked += TRIALS;
    }
    let Some(first) = misses.first() else { return passed("takes a win when it sees one") };
    let causes = match 2 * misses.len() > asked {
        true => match losses_found(tested)? {
            Some((found, asked)) => &format!(
                "It plays to lose: in {found} of {asked} others it finds the one twist that makes \
                 the other side's five. So a five has the wrong sign by the time that it reaches the \
                 root. See whose five is scored as a win, and in negamax, that each child's score \
                 is negated."
            ),
            None => {
                "See whether it looks for five in a row, scores it for the right side and above every \
                 other move, and ends its search there."
            }
        },
        false => {
            "It takes the others, and no line or twist stands out among the misses. See whether \
             another move can be rated above a win, whether a move is missing from its list or is \
             not taken back, and whether its search goes on after five in a row."
        }
    };
    smallest(tested, first)?.fails(format!(
        "It passes over a win at once in {} of {asked} positions. {causes}",
        misses.len()
    ))
}
