//! Whether a program finds what minimax finds, where wins and losses decide the move.

use anyhow::Result;
use pentago_coach::check::problem::Problem;
use pentago_core::game::{Position, Verdict};

use super::pruning::shows_pruning;
use super::sets::{attacks, defences, hopeful_moves, long_defences};
use crate::commands::check::result::{CheckResult, not_shown, not_tested, passed};
use crate::commands::check::rules::twist_wins;
use crate::commands::check::tested_program::{DepthReading, NO_POSITIONS, TestedProgram};

const NO_LOOK_AHEAD: &str = "it does not see the other side's reply";

/// Whether a miss is no fault, because the program chooses its own depth and does not always claim
/// this one. A Monte Carlo search reports the depth of its longest line, which varies.
fn is_excused(tested: &mut TestedProgram, problem: &Problem) -> Result<bool> {
    if tested.reading != DepthReading::Ignored {
        return Ok(false);
    }
    let claimed = tested.ask(&problem.position, problem.plies)?.depth;
    let mut is_bound = claimed >= Some(problem.plies);
    for Problem { position, .. } in twist_wins(tested).iter().take(2) {
        is_bound &= tested.ask(position, problem.plies)?.depth == claimed;
    }
    Ok(!is_bound)
}

pub(crate) fn minimising(tested: &mut TestedProgram) -> Result<CheckResult> {
    let defences = defences(tested);
    if defences.is_empty() {
        return not_tested(NO_POSITIONS);
    }
    let (mut misses, mut hopes, mut declined, mut counts_replies) =
        (Vec::new(), Vec::new(), 0, true);
    for problem in defences.iter() {
        let (reply, hopeful) = (tested.ask(&problem.position, 2)?, hopeful_moves(problem));
        declined += usize::from(!hopeful.is_empty() && !hopeful.contains(&reply.mv));
        counts_replies &= reply.nodes > Some(3 * problem.position.legal_moves().len() as u64);
        if !problem.accepts(reply.mv) {
            misses.push(problem);
            hopes.extend(hopeful.contains(&reply.mv).then_some(problem));
        }
    }
    // A guess is hopeful one time in two at most, and another fault may raise hopes of its own.
    let always_hopes = hopes.len() >= 7 + 2 * declined;
    match misses.first() {
        None => passed("expects the other side's best reply"),
        Some(first) if !(always_hopes && counts_replies) && is_excused(tested, first)? => {
            not_shown(NO_LOOK_AHEAD)
        }
        Some(_) if always_hopes => tested.counterexample(hopes[0])?.fails(
            "The other side does not minimise. Whenever some reply would lose for that side, the \
             program plays for it, as if both sides wanted the same. One level must take the \
             lowest score; in negamax, each child's score changes sign.",
        ),
        Some(first) => match tested.without_pruning(first, minimising)? {
            Some(result) => Ok(result),
            None => not_tested("it misses some replies, for a reason that this check cannot tell"),
        },
    }
}

/// How a program does in the problems that need a search.
pub(super) enum Showing {
    /// It solves all that there are, or all within the depth that it chooses, up to these plies.
    Sees(u8),
    Misses(Box<Problem>),
}

pub(super) fn showing(tested: &mut TestedProgram) -> Result<Showing> {
    let mut seen = 1;
    for set in [defences, attacks, long_defences] {
        let problems = set(tested);
        match tested.first_unsolved(&problems)? {
            None => seen = problems.first().map_or(seen, |problem| problem.plies),
            Some(problem) if is_excused(tested, problem)? => break,
            Some(problem) => return Ok(Showing::Misses(Box::new(problem.clone()))),
        }
    }
    Ok(Showing::Sees(seen))
}

pub(crate) fn best_move(tested: &mut TestedProgram) -> Result<CheckResult> {
    let showing = showing(tested)?;
    match &showing {
        Showing::Sees(1) if defences(tested).is_empty() => not_tested(NO_POSITIONS),
        Showing::Sees(1) => not_shown(NO_LOOK_AHEAD),
        Showing::Sees(plies) => passed(format!("finds each win and defence within {plies} plies")),
        Showing::Misses(problem) => {
            if tested.unavoided_fault.is_some() || shows_pruning(tested, &showing)? != Some(true) {
                return first_wrong_node(tested, problem);
            }
            let unpruned = tested.without_pruning(problem, best_move)?;
            tested.is_right_unpruned = matches!(unpruned, Some(CheckResult::Passed(_)));
            unpruned.map_or_else(|| not_shown("it misses some, as \"pruning\" shows"), Ok)
        }
    }
}

pub(super) fn first_wrong_node(
    tested: &mut TestedProgram,
    problem: &Problem,
) -> Result<CheckResult> {
    let model = problem.model;
    let errs = |tested: &mut TestedProgram, position: &Position, plies| {
        let problem = Problem::new(model, *position, plies);
        Ok(problem.right.len() < model.moves(position).len() && !tested.solves(&problem)?)
    };
    let (position, plies) = tested.descend(problem.position, problem.plies, errs)?;
    let problem = Problem::new(model, position, plies);
    let symptom = match problem.winning_reply(tested.ask(&position, plies)?.mv) {
        Some(reply) => format!("It overlooks the reply {reply}, which wins."),
        None => "It passes over the best move.".to_owned(),
    };
    let claims_the_win = [tested.claim(&problem)?, problem.result()] == [Some(Verdict::Win); 2];
    let cause = match plies {
        1 => "Only one ply is searched here, so look at how it lists and scores its moves.",
        _ if claims_the_win => {
            "Its score is right, so it keeps the wrong move. A move that was cut off returns only \
             a bound, which may equal the best score: take a new best move on >, never on >=."
        }
        _ if tested.is_right_unpruned => {
            "With its option Search set to minimax it is right, so the fault is in the pruning. \
             Look for a cutoff that comes too soon (alpha and beta swapped, negated or compared \
             wrongly), or a best move that is replaced on >= and not on >."
        }
        _ => {
            "It is right about each position one move on, so the result is lost on its way up. \
             Look for a cutoff that comes too soon (alpha and beta swapped, negated or compared \
             wrongly), a best move that is replaced on >= and not on >, a level that does not \
             minimise, or moves that are left out."
        }
    };
    tested.counterexample(&problem)?.fails(format!("{symptom} {cause}"))
}
