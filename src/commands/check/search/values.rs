//! Holding a program's values against ours, where its heuristic turns out to be one that we have.

use anyhow::Result;
use pentago_core::game::{Position, Value};

use super::sets::DEFENCES;
use crate::commands::check::reference::{Reference, open_positions};
use crate::commands::check::result::CheckResult;
use crate::commands::check::tested_program::{DepthReading, IGNORES_DEPTH, TestedProgram};

pub(in crate::commands::check) fn values(
    tested: &mut TestedProgram,
    heuristics: &[String],
) -> Result<CheckResult> {
    if tested.reading == DepthReading::Ignored {
        return Ok(CheckResult::not_tested(IGNORES_DEPTH));
    }
    if tested.scale.is_none() {
        return Ok(CheckResult::not_tested("it gives no scores that can be read"));
    }
    let open = open_positions();
    // The threats in these tell a plain search from one that goes on while there are any.
    let threats = DEFENCES.iter().map(|problem| problem.position);
    let probes = Vec::from_iter(open.iter().map(|&(position, _)| position).chain(threats));
    for heuristic in heuristics {
        let mut ours = Reference::new("alphabeta", &[("heuristic", heuristic)])?;
        if agrees(tested, &mut ours, &probes, 1)? {
            tested
                .observations
                .conventions
                .push(format!("Its heuristic is the same as {heuristic}."));
            return compare(tested, &mut ours, open);
        }
        if heuristic != "none" && agrees(tested, &mut ours, &probes, 2)? {
            let (expected, got) = both(tested, &mut ours, &probes[0], 1)?;
            return Ok(tested.difference(&probes[0], 1, expected, got).fails(format!(
                "It looks one ply further than it is asked to: its values are those that the \
                 heuristic {heuristic} has a ply deeper. The root's own move is the first ply."
            )));
        }
    }
    Ok(CheckResult::not_tested("its heuristic is none of ours; --heuristic takes your weights"))
}

/// Whether its values at one ply are ours at `plies`.
fn agrees(
    tested: &mut TestedProgram,
    ours: &mut Reference,
    probes: &[Position],
    plies: u8,
) -> Result<bool> {
    for position in probes {
        if theirs(tested, position, 1)? != Some(ours.value(position, plies)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn theirs(tested: &mut TestedProgram, position: &Position, plies: u8) -> Result<Option<Value>> {
    let scored = tested.scale.zip(tested.ask(position, plies)?.value);
    Ok(scored
        .map(|(scale, value)| Value::Estimate(scale.for_mover(position.side_to_move(), value))))
}

fn both(
    tested: &mut TestedProgram,
    ours: &mut Reference,
    position: &Position,
    plies: u8,
) -> Result<(String, String)> {
    let text = |value: Value| format!("the value {value} for the side to move");
    let got = theirs(tested, position, plies)?.map(text).unwrap_or_default();
    Ok((text(ours.value(position, plies)?), got))
}

fn compare(
    tested: &mut TestedProgram,
    ours: &mut Reference,
    open: &[(Position, u8)],
) -> Result<CheckResult> {
    // Each program has its own numbers for wins and losses, so only estimates are compared.
    let mut differs = |tested: &mut TestedProgram, position: &Position, plies| {
        let expected = ours.value(position, plies)?;
        Ok(expected.verdict().is_none()
            && theirs(tested, position, plies)?.is_some_and(|got| got != expected))
    };
    for (position, plies) in open {
        if !differs(tested, position, *plies)? {
            continue;
        }
        let (position, plies) = tested.descend(*position, *plies, &mut differs)?;
        if plies == 1 {
            return Ok(CheckResult::not_tested(
                "its heuristic differs from ours in some positions",
            ));
        }
        let (expected, got) = both(tested, ours, &position, plies)?;
        return Ok(tested.difference(&position, plies, expected, got).fails(
            "Its value is not minimax's, though it is in each position one move on. Either it \
             prunes a move that matters, or at this depth it takes the heuristic from the wrong \
             side. Switch the pruning off to see which.",
        ));
    }
    Ok(CheckResult::passed("has the values of minimax, at depths 1 to 3"))
}
