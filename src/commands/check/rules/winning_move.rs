//! Whether a program takes every win, once the lines and the twists that it gets wrong are known.

use anyhow::Result;
use pentago_core::game::Twist;

use super::lines::unexplained_misses;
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
        true => {
            "See whether it looks for five in a row, scores it for the right side and above every \
             other move, and ends its search there."
        }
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
