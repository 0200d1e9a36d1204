//! Whether a program finds what minimax finds, where wins and losses decide the move.

use anyhow::Result;
use pentago_core::game::{Position, Verdict};

use super::sets::{ATTACKS, DEFENCES, LONG_DEFENCES, SOONER_WINS, hopeful_moves};
use crate::commands::check::problem::{Problem, forced_result};
use crate::commands::check::result::{CheckResult, not_tested, passed};
use crate::commands::check::rules::last_stone_wins;
use crate::commands::check::tested_program::{DepthReading, TestedProgram};

/// Whether a miss is no fault, because the program chooses its own depth and does not always claim
/// this one. A Monte Carlo search reports the depth of its longest line, which varies.
fn is_excused(tested: &mut TestedProgram, problem: &Problem) -> Result<bool> {
    let claimed = tested.ask(&problem.position, problem.plies)?.depth;
    let mut is_bound = claimed >= Some(problem.plies);
    for Problem { position, .. } in last_stone_wins().take(2) {
        is_bound &= tested.ask(position, problem.plies)?.depth == claimed;
    }
    Ok(tested.reading == DepthReading::Ignored && !is_bound)
}

fn beyond_its_depth(plies: u8) -> Result<CheckResult> {
    not_tested(format!("it chooses its own depth, and does not see {plies} plies ahead"))
}

pub(crate) fn minimising(tested: &mut TestedProgram) -> Result<CheckResult> {
    let (mut misses, mut always_hopes, mut counts_replies) = (Vec::new(), true, true);
    for problem in DEFENCES.iter() {
        let (reply, hopeful) =
            (tested.ask(&problem.position, 2)?, hopeful_moves(&problem.position));
        always_hopes &= hopeful.is_empty() || hopeful.contains(&reply.mv);
        counts_replies &= reply.nodes > Some(3 * problem.position.legal_moves().len() as u64);
        misses.extend((!problem.accepts(reply.mv)).then_some(problem));
    }
    match misses.first() {
        None => passed("expects the other side's best reply"),
        Some(first) if !(always_hopes && counts_replies) && is_excused(tested, first)? => {
            beyond_its_depth(2)
        }
        Some(first) if always_hopes => {
            let hopes = |problem: &&&Problem| !hopeful_moves(&problem.position).is_empty();
            let problem = misses.iter().find(hopes).unwrap_or(first);
            tested.counterexample(problem)?.fails(
                "The other side does not minimise. Whenever some reply would lose for that side, \
                 the program plays for it, as if both sides wanted the same. One level must take \
                 the lowest score; in negamax, each child's score changes sign.",
            )
        }
        Some(_) => not_tested("it misses some replies, for another reason"),
    }
}

pub(crate) fn pruning(tested: &mut TestedProgram) -> Result<CheckResult> {
    for (set, plies) in [(&DEFENCES, 2), (&ATTACKS, 3), (&LONG_DEFENCES, 4)] {
        let Some(problem) = tested.first_unsolved(set)? else { continue };
        return match (is_excused(tested, problem)?, plies - 1) {
            (false, _) => first_wrong_node(tested, problem),
            (true, 1) => beyond_its_depth(2),
            (true, seen) => passed(format!(
                "if it prunes, that loses no win or defence within the {seen} plies that it sees"
            )),
        };
    }
    passed("if it prunes, that loses no win or defence within 4 plies")
}

fn first_wrong_node(tested: &mut TestedProgram, problem: &Problem) -> Result<CheckResult> {
    let errs = |tested: &mut TestedProgram, position: &Position, plies| {
        Ok(!tested.solves(&Problem::new(*position, plies))?)
    };
    let (position, plies) = tested.descend(problem.position, problem.plies, errs)?;
    let problem = Problem::new(position, plies);
    let played = tested.ask(&position, plies)?.mv;
    let reply = position.after(played).winning_move().filter(|_| plies > 1);
    let symptom = match reply {
        Some(reply) => format!("It overlooks the reply {reply}, which wins."),
        None => "It passes over the best move.".to_owned(),
    };
    let is_scored_rightly = tested.claim(&problem)? == Some(forced_result(&position, plies));
    let cause = match (plies, is_scored_rightly) {
        (1, _) => "Only one ply is searched here, so look at how it lists and scores its moves.",
        (_, true) if forced_result(&position, plies) == Verdict::Win => {
            "Its score is right, so it keeps the wrong move. A move that was cut off returns only \
             a bound, which may equal the best score: take a new best move on >, never on >=."
        }
        _ => {
            "It is right about each position one move on, so the result is lost on its way up. \
             Look for a cutoff that comes too soon (alpha and beta swapped, negated or compared \
             wrongly), for a best move that is replaced on >= and not on >, or for moves left out."
        }
    };
    tested.counterexample(&problem)?.fails(format!("{symptom} {cause}"))
}

pub(crate) fn sooner_win(tested: &mut TestedProgram) -> Result<CheckResult> {
    if tested.first_unsolved(&ATTACKS)?.is_some() {
        return beyond_its_depth(3);
    }
    for problem in SOONER_WINS.iter() {
        if !tested.solves(problem)? {
            return tested.counterexample(problem)?.fails(
                "It passes over a win at once for a later one, so all wins have the same score. \
                 Make a sooner win worth more, as by adding the depth that is left.",
            );
        }
    }
    passed("takes the sooner of two wins")
}
