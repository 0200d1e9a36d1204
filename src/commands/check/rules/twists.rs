//! Whether a program turns each block both ways, and what it does if not.
//!
//! A wrong turn is named only once the program has played for fives that this turn alone would make.

use anyhow::Result;
use pentago_coach::check::model::{Model, TwistModel};
use pentago_coach::check::problem::Problem;
use pentago_coach::check::turn::Turn;
use pentago_core::game::Twist;

use super::lines::unexplained_misses;
use super::losses::finds_every_loss;
use super::shrink::smallest;
use super::wins::{by_twist, missed};
use crate::commands::check::result::{CheckResult, Figure, not_tested, passed};
use crate::commands::check::tested_program::TestedProgram;

/// The wins that each twist gets, and again for each wrong turn that is suspected.
pub(super) const TRIALS: usize = 8;
/// The wins that each twist gets if some misses fit no wrong turn.
const RETRIALS: usize = 24;
/// A share of misses that leaves no sign of a twist being right.
const MOST: f64 = 0.6;
/// With two empty cells the board does not fill, and a deeper search finds no other win.
const EMPTY: u8 = 2;

const UNKNOWN: &str =
    "it may move the stones wrongly, or not count a five that a twist makes as a win";

pub(super) fn missed_by(
    tested: &mut TestedProgram,
    model: Model,
    twist: Twist,
    trials: usize,
) -> Result<Vec<Problem>> {
    missed(tested, &by_twist(tested, model, twist, EMPTY, trials))
}

/// Of each twist, the share of its wins that the program misses, and whether that stands out. A
/// program that rates other moves above a win misses some by every twist, and by placements too.
fn survey(tested: &mut TestedProgram, model: Model) -> Result<[(f64, bool); 8]> {
    let (placements, asked) = unexplained_misses(tested)?;
    let by_placement = placements.len() as f64 / asked as f64;
    let mut shares = [0.0; 8];
    for twist in Twist::ALL {
        let misses = missed_by(tested, model, twist, RETRIALS)?;
        shares[twist.index()] = misses.len() as f64 / RETRIALS as f64;
    }
    Ok(Twist::ALL.map(|twist| {
        let others = Twist::ALL.into_iter().filter(|other| other.block() != twist.block());
        let elsewhere = others.map(|other| shares[other.index()]).sum::<f64>() / 6.0;
        let share = shares[twist.index()];
        (share, share > MOST.min(0.3 + 2.0 * elsewhere).max(0.3 + 2.0 * by_placement))
    }))
}

/// The wrong turn that the program takes this twist for, in words too. `likeliest` is tried first.
fn identify(
    tested: &mut TestedProgram,
    twist: Twist,
    likeliest: Option<&str>,
) -> Result<Option<(Turn, &'static str)>> {
    let mut mistakes = Turn::mistakes(twist.direction());
    mistakes.sort_by_key(|&(_, words)| Some(words) != likeliest);
    'mistakes: for (turn, words) in mistakes {
        let model = tested.model.with_twist(twist, TwistModel::Wrong(turn));
        for count in [1, TRIALS - 1] {
            let problems = by_twist(tested, model, twist, EMPTY, count);
            if problems.len() < count || tested.first_unsolved(&problems)?.is_some() {
                continue 'mistakes;
            }
            // Where the other twist of the block wins too, it shows nothing about this one.
            if tested.ask(&problems[0].position, 1)?.mv.twist != Some(twist) {
                continue 'mistakes;
            }
        }
        return Ok(Some((turn, words)));
    }
    Ok(None)
}

pub(crate) fn twists(tested: &mut TestedProgram) -> Result<CheckResult> {
    let (mut model, mut found, mut suspects) = (tested.model, Vec::new(), Vec::new());
    for twist in Twist::ALL {
        let Some(miss) = missed_by(tested, tested.model, twist, TRIALS)?.into_iter().next() else {
            continue;
        };
        match identify(tested, twist, found.last().map(|&(_, cause, _)| cause))? {
            Some((turn, cause)) => {
                model = model.with_twist(twist, TwistModel::Wrong(turn));
                found.push((twist, cause, miss));
            }
            None => suspects.push((twist, miss)),
        }
    }
    // A twist's misses may have been due to the block's other twist, which is now allowed for.
    let shares = if suspects.is_empty() { Default::default() } else { survey(tested, model)? };
    for (twist, miss) in suspects.into_iter().filter(|(twist, _)| shares[twist.index()].1) {
        if tested.has_played(twist) {
            found.push((twist, UNKNOWN, miss));
        } else {
            model = model.with_twist(twist, TwistModel::Untried);
            found.push((twist, "it never chooses such a twist, in any position", miss));
        }
    }
    let Some((twist, _, problem)) = found.first().cloned() else {
        return match shares.iter().any(|&(share, _)| share > MOST) && !finds_every_loss(tested)? {
            true => not_tested("it passes over too many wins to tell how it turns the blocks"),
            false => passed("turns each block both ways"),
        };
    };
    let mut example = smallest(tested, &problem)?;
    if let Some((position, _)) = example.question
        && let TwistModel::Wrong(_) = model.twists[twist.index()]
        && let Some(ours) = position.winning_move()
    {
        example
            .figures
            .push(Figure::plain(format!("its own {ours}"), model.after(&position, ours)));
        example = example.explained("The last board is what the program makes of our move.");
    }
    let mut causes: Vec<(&str, Vec<String>)> = Vec::new();
    for (twist, cause, _) in found {
        match causes.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, twists)) => twists.push(twist.to_string()),
            None => causes.push((cause, vec![twist.to_string()])),
        }
    }
    let sentences = causes.iter().map(|(cause, twists)| match twists.len() {
        8 => format!("It misses wins by any twist: {cause}. "),
        _ => format!("It misses wins by {}: {cause}. ", twists.join(", ")),
    });
    let explanation = String::from_iter(sentences)
        + "R is clockwise: it takes cell 1 of the block to cell 3, and 2 to 6. L takes 1 to 7, and \
           2 to 4.";
    let is_understood = causes.iter().all(|&(cause, _)| cause != UNKNOWN);
    if is_understood && model.twists != [TwistModel::Untried; 8] {
        (tested.model, tested.is_fault_avoided) = (model, true);
    }
    match is_understood && model.has_wrong_turns() {
        true => example.proves(explanation),
        false => example.fails(explanation),
    }
}
