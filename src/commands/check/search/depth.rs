//! Whether a program looks as far ahead as it is asked to.

use anyhow::Result;
use pentago_core::game::{Position, Verdict};
use pentago_core::words::counted;

use super::sets::{ATTACKS, DEFENCES, LONG_DEFENCES};
use crate::commands::check::generator::generate_where;
use crate::commands::check::problem::{Problem, empty_cells, endings, forced_result};
use crate::commands::check::result::{CheckResult, not_tested, passed};
use crate::commands::check::rules::last_stone_wins;
use crate::commands::check::tested_program::{DepthReading, IGNORES_DEPTH, Reply, TestedProgram};
use crate::report::number::count;

/// Reaches the end of the game from three empty cells, however a program reads it.
const FULL_DEPTH: u8 = 6;
/// This many answers must change with the depth, before that is not put down to chance.
const CHANGES: usize = 3;

pub(crate) fn far_enough(tested: &mut TestedProgram) -> Result<CheckResult> {
    if !follows_depth(tested)? {
        tested.reading = DepthReading::Ignored;
        return not_tested(IGNORES_DEPTH);
    }
    let sets = DEFENCES.iter().chain(ATTACKS.iter()).chain(LONG_DEFENCES.iter());
    let problems = Vec::from_iter(last_stone_wins().chain(sets).cloned());
    tested.reading = DepthReading::Plies;
    let Some(unsolved) = first_miss(tested, &problems)? else {
        return passed("looks as far ahead as it is asked to");
    };
    for reading in [DepthReading::Short(1), DepthReading::Short(2), DepthReading::Steps] {
        tested.reading = reading;
        if first_miss(tested, &problems)?.is_some() {
            continue;
        }
        let DepthReading::Short(lack) = reading else {
            let convention = "Depth counts steps: a placement is one, and its twist another.";
            tested.observe(convention.to_owned());
            return passed("looks as far ahead as it is asked to, in steps");
        };
        tested.reading = DepthReading::Plies;
        return tested.counterexample(unsolved)?.fails(format!(
            "It looks {} less far than it is asked to, for it finds this at depth {}. Depth 1 is \
             its own move, and depth 2 the reply too. See whether the root takes one off the depth \
             twice, or the search stops at 1 and not at 0.",
            if lack == 1 { "one ply" } else { "two plies" },
            unsolved.plies + lack
        ));
    }
    tested.reading = DepthReading::Plies;
    if unsolved.plies > 2 && stops_short(tested, &problems, unsolved.plies)? {
        let reach = unsolved.plies - 1;
        if tested.ask(&unsolved.position, unsolved.plies)?.depth == Some(reach) {
            tested.reading = DepthReading::Ignored;
            return not_tested(format!("it says that it stops at depth {reach}"));
        }
        return tested.counterexample(unsolved)?.fails(format!(
            "It looks no further than {}: at a greater depth its answers are the same.",
            counted(reach, "ply")
        ));
    }
    not_tested("its search goes wrong at every depth")
}

/// The searches come first, as a program to which depth 1 is no move at all breaks down there.
fn first_miss<'p>(
    tested: &mut TestedProgram,
    problems: &'p [Problem],
) -> Result<Option<&'p Problem>> {
    let (wins, searches) =
        problems.split_at(problems.partition_point(|problem| problem.plies == 1));
    match tested.first_unsolved(searches)? {
        None => tested.first_unsolved(wins),
        unsolved => Ok(unsolved),
    }
}

/// Whether more depth solves what less did not, or else changes answers that repeat themselves.
fn follows_depth(tested: &mut TestedProgram) -> Result<bool> {
    let least = tested.reading.depth_for(1);
    let (mut gains, mut losses, mut changed) = (0, 0, Vec::new());
    let move_and_nodes = |reply: Reply| (reply.mv, reply.nodes);
    for problem in DEFENCES.iter().chain(ATTACKS.iter()).filter(|p| empty_cells(&p.position) <= 3) {
        let shallow = tested.ask_depth(&problem.position, least)?;
        let deep = tested.ask_depth(&problem.position, FULL_DEPTH)?;
        gains += usize::from(!problem.accepts(shallow.mv));
        losses += usize::from(!problem.accepts(deep.mv));
        if move_and_nodes(shallow) != move_and_nodes(deep) {
            changed.push((&problem.position, [(least, shallow), (FULL_DEPTH, deep)]));
        }
    }
    if losses == 0 && gains >= 2 * CHANGES {
        return Ok(true);
    }
    for (position, replies) in changed.iter().take(2 * CHANGES) {
        for &(depth, reply) in replies {
            if move_and_nodes(tested.ask_afresh(position, depth)?) != move_and_nodes(reply) {
                return Ok(false);
            }
        }
    }
    Ok(changed.len() >= CHANGES)
}

fn stops_short(tested: &mut TestedProgram, problems: &[Problem], plies: u8) -> Result<bool> {
    for Problem { position, .. } in problems.iter().filter(|problem| problem.plies >= plies) {
        let [before, now] = [tested.ask(position, plies - 1)?, tested.ask(position, plies)?];
        if (before.mv, before.nodes) != (now.mv, now.nodes) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Moves cannot show this, as a heuristic that looks for threats also sees a ply further. Counts
/// can: with three empty cells, they stop growing at the depth that reaches the end of the game.
pub(crate) fn no_further(tested: &mut TestedProgram) -> Result<CheckResult> {
    if tested.reading == DepthReading::Ignored {
        return not_tested(IGNORES_DEPTH);
    }
    if tested.first_unsolved(&Vec::from_iter(DEFENCES.iter().map(a_ply_less)))?.is_some() {
        return passed("looks no further ahead than it is asked to");
    }
    let is_quiet = |position: &Position| {
        forced_result(position, 3) == Verdict::Tie && endings(position).iter().all(Option::is_none)
    };
    let mut example = None;
    for position in generate_where(7, 3, is_quiet).take(4) {
        let mut nodes = |plies| tested.ask(&position, plies).map(|reply| reply.nodes);
        match [nodes(1)?, nodes(2)?, nodes(3)?] {
            [Some(one), Some(two), Some(three)] if one < two && two == three => {
                example = example.or(Some((position, two)))
            }
            [Some(_), Some(two), Some(three)] if two < three => {
                return passed("looks no further ahead than it is asked to");
            }
            _ => {
                example = None;
                break;
            }
        }
    }
    let Some((position, nodes)) = example else {
        return not_tested(
            "at depth 1 it already sees the reply. Either its heuristic looks for threats, or it \
             searches too deep; only node counts can tell which",
        );
    };
    let expected = "fewer nodes than at the next depth, which reaches the end".to_owned();
    let got = format!("{} at both depths", counted(count(nodes as f64), "node"));
    tested.difference(&position, 2, [expected, got]).fails(
        "It looks one ply further than it is asked to: two plies already take it to the end of \
         this game, which is three away. The root's own move is the first ply, so the root must \
         hand depth - 1 to its children.",
    )
}

fn a_ply_less(problem: &Problem) -> Problem {
    Problem { plies: problem.plies - 1, ..problem.clone() }
}
