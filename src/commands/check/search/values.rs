//! Compares a program's values with ours, where its heuristic turns out to be one that we have.

use anyhow::Result;
use pentago_coach::check::problem::Problem;
use pentago_core::game::{Position, Value};

use super::sets::defences;
use crate::commands::check::reference::{Reference, open_positions};
use crate::commands::check::result::{CheckResult, not_tested, passed};
use crate::commands::check::tested_program::{
    DepthReading, IGNORES_DEPTH, NO_POSITIONS, TestedProgram,
};

pub(crate) fn values(tested: &mut TestedProgram) -> Result<CheckResult> {
    if tested.reading == DepthReading::Ignored {
        return not_tested(IGNORES_DEPTH);
    }
    if tested.scale.is_none() {
        return not_tested("it gives no scores that can be read");
    }
    if !tested.model.has_the_right_tree() || tested.reading == DepthReading::Long {
        return not_tested("its other faults give it another tree than ours");
    }
    let (open, threats) = (open_positions(tested), defences(tested));
    if open.is_empty() {
        return not_tested(NO_POSITIONS);
    }
    // The threats in these tell a plain search from one that goes on while there are any.
    let probes = Vec::from_iter(open.iter().chain(threats.iter()).map(|problem| problem.position));
    for heuristic in tested.heuristics.iter().copied() {
        let mut ours = Reference::new("alphabeta", &[("heuristic", heuristic)])?;
        if agrees(tested, &mut ours, &probes, 1)? {
            tested.observe(format!("Its heuristic is the same as {heuristic}."));
            return compare(tested, &mut ours, &open);
        }
        if heuristic != "none" && agrees(tested, &mut ours, &probes, 2)? {
            let values = both_values(tested, &mut ours, &probes[0], 1)?;
            tested.observations.searches = false;
            return tested.difference(&probes[0], 1, values).fails(format!(
                "It looks one ply further than it is asked to: its values are those that the \
                 heuristic {heuristic} has a ply deeper. The root's own move is the first ply."
            ));
        }
    }
    not_tested("its heuristic is none of ours; --heuristic takes your weights")
}

/// Whether its values at one ply are ours at `plies`.
fn agrees(
    tested: &mut TestedProgram,
    ours: &mut Reference,
    probes: &[Position],
    plies: u8,
) -> Result<bool> {
    for position in probes {
        if their_value(tested, position, 1)? != Some(ours.value(position, plies)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn their_value(
    tested: &mut TestedProgram,
    position: &Position,
    plies: u8,
) -> Result<Option<Value>> {
    let (value, side) = (tested.ask(position, plies)?.value, position.side_to_move());
    Ok(tested.scale.zip(value).map(|(scale, value)| Value::Estimate(scale.for_mover(side, value))))
}

fn both_values(
    tested: &mut TestedProgram,
    ours: &mut Reference,
    position: &Position,
    plies: u8,
) -> Result<[String; 2]> {
    let text = |value: Value| format!("the value {value} for the side to move");
    let got = their_value(tested, position, plies)?.map(text).unwrap_or_default();
    Ok([text(ours.value(position, plies)?), got])
}

fn compare(
    tested: &mut TestedProgram,
    ours: &mut Reference,
    open: &[Problem],
) -> Result<CheckResult> {
    // Each program has its own numbers for wins and losses, so only estimates are compared.
    let mut differs = |tested: &mut TestedProgram, position: &Position, plies| {
        let expected = ours.value(position, plies)?;
        Ok(expected.verdict().is_none()
            && their_value(tested, position, plies)?.is_some_and(|got| got != expected))
    };
    for Problem { position, plies, .. } in open {
        if !differs(tested, position, *plies)? {
            continue;
        }
        let (position, plies) = tested.descend(*position, *plies, &mut differs)?;
        if plies == 1 {
            return not_tested("its heuristic differs from ours in some positions");
        }
        let values = both_values(tested, ours, &position, plies)?;
        return tested.difference(&position, plies, values).fails(
            "Its value is not minimax's, though it is in each position one move on. Either it \
             prunes a move that matters, or at this depth it takes the heuristic from the wrong \
             side. Switch the pruning off to see which.",
        );
    }
    passed("has the values of minimax, at depths 1 to 3")
}
