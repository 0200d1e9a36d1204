//! The problems that need a search. Their trees are small enough for plain minimax in Python.

use pentago_coach::check::generator::{Generator, LARGE_PENALTY, Problems};
use pentago_coach::check::model::Model;
use pentago_coach::check::problem::Problem;
use pentago_core::game::{Ending, Move, Position, Verdict};
use pentago_core::limits::Stop;
use pentago_core::search::perft;

use crate::commands::check::tested_program::TestedProgram;

/// Most moves lose to the reply. In the last problems, some of them are also hopeful.
pub(super) fn defences(tested: &TestedProgram) -> Problems {
    tested.problems(("defences", 0), &|generator| {
        let tempts = |problem: &Problem| {
            let hopeful = hopeful_moves(problem);
            let is_few = 2 * hopeful.len() <= problem.model.moves(&problem.position).len();
            !hopeful.is_empty() && is_few && !hopeful.iter().any(|&mv| problem.accepts(mv))
        };
        let empty = generator.empty_for(2);
        let mut late = sharp(generator, empty, 2, Verdict::Tie);
        let mut problems = Vec::from_iter(late.by_ref().take(4));
        problems.extend(sharp(generator, empty + 1, 2, Verdict::Tie).take(4));
        if !generator.model.doubts.own_twist {
            problems.extend(late.take(400).filter(tempts).take(10));
        }
        problems
    })
}

/// A few moves win in three plies.
pub(super) fn attacks(tested: &TestedProgram) -> Problems {
    tested.problems(("attacks", 0), &|generator| {
        let with = |empty, count| sharp(generator, empty, 3, Verdict::Win).take(count);
        match generator.empty_for(3) {
            3 => with(3, 10).chain(with(4, 4)).collect(),
            empty => with(empty, 8).collect(),
        }
    })
}

/// Most moves lose, and some of them only to the second reply. These trees are the largest, so
/// only the smallest few are kept, and they are left out where faults would make them hard to find.
pub(super) fn long_defences(tested: &TestedProgram) -> Problems {
    if tested.model != Model::default() {
        return Problems::default();
    }
    tested.problems(("long defences", 0), &|generator| {
        let needs_four = |problem: &Problem| {
            Problem::new(problem.model, problem.position, 3).right.len() >= 2 * problem.right.len()
        };
        let all = sharp(generator, 4, 4, Verdict::Tie);
        let mut problems = Vec::from_iter(all.filter(needs_four).take(3));
        problems.sort_by_cached_key(|problem| perft(&problem.position, 4, &Stop::default()).ok());
        problems.truncate(2);
        problems
    })
}

/// Positions in which the heuristic alone decides, as nobody can make five within two plies.
pub(super) fn quiet(tested: &TestedProgram) -> Problems {
    let model = tested.model.without_doubts();
    tested.problems_in(model, ("quiet", 0), &|generator| {
        let flaws = |position: &Position| model.nearness_of_five(position, 2);
        generator.problems(14, 1, flaws).take(16).collect()
    })
}

/// Problems with this result at `plies`, which a ply less does not settle.
fn sharp(
    generator: Generator,
    empty: u8,
    plies: u8,
    result: Verdict,
) -> impl Iterator<Item = Problem> {
    let model = generator.model;
    generator.problems(empty, plies, move |position| {
        let has_result = model.is_quiet(position)
            && model.result(position, plies - 1) == Some(Verdict::Tie)
            && model.result(position, plies) == Some(result);
        match has_result {
            true => Problem::new(model, *position, plies).excess_answers(),
            false => LARGE_PENALTY,
        }
    })
}

/// The moves that win, or may seem to, if the other side makes its worst reply.
pub(super) fn hopeful_moves(problem: &Problem) -> Vec<Move> {
    let Problem { model, position, .. } = problem;
    let is_hopeful = |after: &Position| model.can_end(after, 1, &|end| end == Ending::LosingTwist);
    model.moves(position).into_iter().filter(|&mv| is_hopeful(&problem.after(mv))).collect()
}
