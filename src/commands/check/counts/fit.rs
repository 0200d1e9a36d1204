//! Finding the conventions that give a program's counts, and the first node at which none does.

use std::collections::HashSet;

use anyhow::Result;
use pentago_coach::check::generator::Problems;
use pentago_coach::check::model::{Doubts, Model};
use pentago_coach::check::problem::Problem;
use pentago_core::game::{Ending, Position, Verdict};
use pentago_core::search::Unit;
use pentago_core::words::counted;

use super::convention::{Counting, Textbook};
use crate::commands::check::reference::open_positions;
use crate::commands::check::result::{CheckResult, Counterexample, not_tested, passed};
use crate::commands::check::tested_program::{
    DepthReading, IGNORES_DEPTH, NO_POSITIONS, TestedProgram,
};
use crate::report::number::count;

/// The last of the [`endgames`] have a winning placement, which programs list in different ways.
const WITH_PLACEMENT: usize = 2;
const ENDGAMES: usize = 8 + WITH_PLACEMENT;

/// Searches that reach the end of the game, so that no heuristic has a say in their counts. The
/// first two have no five, so that the order of moves has none either.
fn endgames(tested: &TestedProgram) -> Problems {
    tested.problems(("endgames", 0), &|generator| {
        let model = generator.model;
        let is_placement = |ending| ending == Ending::Placement;
        let is_fair = |position: &Position, plies| {
            !model.can_end(position, plies, &|_| false)
                && model.result(position, plies) != Some(Verdict::Loss)
        };
        let open = generator.problems(3, 3, |position| {
            let is_open = model.result(position, 1) == Some(Verdict::Tie)
                && model.can_end(position, 2, &|ending| ending == Ending::Twist)
                && !model.can_end(position, 3, &is_placement);
            usize::from(!(is_open && is_fair(position, 3)))
        });
        let placement = generator.problems(2, 2, |position| {
            usize::from(!(model.can_end(position, 2, &is_placement) && is_fair(position, 2)))
        });
        let drawn = [generator.drawn(1, 1), generator.drawn(2, 1)].concat();
        drawn.into_iter().chain(open.take(6)).chain(placement.take(WITH_PLACEMENT)).collect()
    })
}

/// A position, the plies that it was searched to, and the nodes that the program counted.
type Counted = (Position, u8, u64);

struct Fit {
    search: Textbook,
    counting: Counting,
    /// For each of the program's counts, whether this gives it.
    matches: Vec<bool>,
}

fn has_our_tree(tested: &TestedProgram) -> bool {
    // Hardly an endgame is without these.
    let Doubts { last_stone, own_twist, game_over, .. } = tested.model.doubts;
    tested.model.without_doubts() == Model::default() && !(last_stone || own_twist || game_over)
}

fn fit_endgames(counts: &[Counted]) -> Result<Option<Fit>> {
    let searches = [Unit::Ply, Unit::Step].into_iter().flat_map(|unit| {
        [Textbook::minimax(unit)].into_iter().chain(Textbook::alphabetas(unit, "none"))
    });
    best_fit(searches, &Counting::ALL, counts)
}

/// Whether a textbook alpha-beta gives its counts in the endgames, and minimax does not.
pub(crate) fn has_the_counts_of_alphabeta(tested: &mut TestedProgram) -> Result<bool> {
    if tested.reading == DepthReading::Ignored || !has_our_tree(tested) {
        return Ok(false);
    }
    let mut counts = ask_counts(tested, &endgames(tested))?.unwrap_or_default();
    counts.truncate(ENDGAMES - WITH_PLACEMENT);
    Ok(fit_endgames(&counts)?
        .is_some_and(|fit| fit.search.prunes() && !fit.matches.contains(&false)))
}

pub(crate) fn counts(tested: &mut TestedProgram) -> Result<CheckResult> {
    if tested.reading == DepthReading::Ignored {
        return not_tested(IGNORES_DEPTH);
    }
    if !has_our_tree(tested) {
        return not_tested("its other faults give it another tree than ours");
    }
    let Some(endgames) = ask_counts(tested, &endgames(tested))? else {
        return not_tested("it gives no node counts");
    };
    if endgames.len() < ENDGAMES {
        return not_tested(NO_POSITIONS);
    }
    let (position, plies, nodes) = endgames[2];
    if tested.ask_afresh(&position, tested.reading.depth_for(plies))?.nodes != Some(nodes) {
        return not_tested(
            "the same search gives another count each time. Unless it uses chance, its table is \
             not reset",
        );
    }
    let Some(mut fit) = fit_endgames(&endgames)? else {
        return not_tested(
            "they are not those of plain minimax or alpha-beta, as is to be expected with a table, \
             move ordering or deepening",
        );
    };
    let (counted, counter) = fit.counting.describe();
    tested.observe(format!("It counts {counted}."));
    if let Some(at) = fit.matches.iter().position(|&matches| !matches) {
        if tested.unavoided_fault.is_some() {
            return not_tested("they differ from ours, which its other faults may explain");
        }
        tested.observations.difference = Some(first_difference(tested, &fit, endgames[at])?);
        if at < endgames.len() - WITH_PLACEMENT {
            let nearest = format!("Its counts are nearest to {}.", fit.search.describe());
            tested.observe(nearest);
            return not_tested("they differ from ours in places, which need be no fault");
        }
    }
    tested.observe(format!("Its search is {}.", fit.search.describe()));

    let open = ask_counts(tested, &open_positions(tested))?.unwrap_or_default();
    let searches = tested.heuristics.iter().map(|heuristic| fit.search.with_heuristic(heuristic));
    let whole =
        best_fit(searches, &[fit.counting], &open)?.filter(|fit| !fit.matches.contains(&false));
    let scope = match (whole.is_some(), tested.observations.difference.is_some()) {
        (true, false) => "",
        (true, true) => ", unless a placement wins",
        (false, false) => ", in searches that reach the end of the game",
        (false, true) => ", in searches that reach the end of the game without a winning placement",
    };
    fit.search.heuristic = whole.map_or("lines".to_owned(), |whole| whole.search.heuristic);
    tested.observations.spec_text = fit.search.start()?.spec_text();
    passed(match &tested.observations.spec_text {
        Some(spec_text) => format!("are the {counter} of {spec_text}{scope}"),
        None => format!("are those of the search below{scope}"),
    })
}

/// The program's count for each question, or `None` if it does not give them all.
fn ask_counts(tested: &mut TestedProgram, questions: &[Problem]) -> Result<Option<Vec<Counted>>> {
    let mut counts = Vec::new();
    for &Problem { position, plies, .. } in questions {
        let Some(nodes) = tested.ask(&position, plies)?.nodes else { return Ok(None) };
        counts.push((position, plies, nodes));
    }
    Ok(Some(counts))
}

/// The search and the way of counting that give the most of the program's counts, among those that
/// give its first two.
fn best_fit(
    searches: impl Iterator<Item = Textbook>,
    countings: &[Counting],
    counts: &[Counted],
) -> Result<Option<Fit>> {
    let mut fits = Vec::new();
    for search in searches {
        let mut counter = search.start()?;
        let size =
            |(position, plies, _): &Counted| counter.size(position, search.unit.depth_of(*plies));
        let sizes = counts.iter().map(size).collect::<Result<Vec<_>>>()?;
        for &counting in countings {
            let ours = sizes.iter().map(|size| size.map(|size| counting.of(size)));
            let matches = ours.zip(counts).map(|(ours, theirs)| ours == Some(theirs.2)).collect();
            fits.push(Fit { search: search.clone(), counting, matches });
        }
    }
    let misses = |fit: &Fit| fit.matches.iter().filter(|&&matches| !matches).count();
    Ok(fits.into_iter().filter(|fit| fit.matches.starts_with(&[true, true])).min_by_key(misses))
}

fn first_difference(
    tested: &mut TestedProgram,
    fit: &Fit,
    from: Counted,
) -> Result<Counterexample> {
    let mut counter = fit.search.start()?;
    let mut both = |tested: &mut TestedProgram, position: &Position, plies| {
        let size = counter.size(position, fit.search.unit.depth_of(plies))?.unwrap_or_default();
        anyhow::Ok((fit.counting.of(size), tested.ask(position, plies)?.nodes.unwrap_or(0)))
    };
    let (position, plies) = tested.descend(from.0, from.1, |tested, position, plies| {
        both(tested, position, plies).map(|(ours, theirs)| ours != theirs)
    })?;
    let (ours, theirs) = both(tested, &position, plies)?;
    let moves = position.legal_moves();
    let boards: HashSet<Position> = moves.iter().map(|&mv| position.after(mv)).collect();
    let cause = if theirs > ours && moves.iter().any(|mv| mv.twist.is_none()) {
        "A placement wins here. That is one move, as no twist follows it, but the program seems \
         to list it with each of the eight."
    } else if theirs < ours
        && position.winning_move().is_some()
        && (plies == 1 || !fit.search.prunes())
    {
        "A move wins here, and the program seems to look no further once it has found one."
    } else if theirs < ours && boards.len() < moves.len() && !fit.search.prunes() {
        "Some moves lead to the same board here, and the program may search it only once."
    } else {
        "The counts agree in each position one move on, so the program tries these moves in \
         another order, hands other bounds down to them, or stops at a win."
    };
    let counts = [ours, theirs].map(|nodes| counted(count(nodes as f64), "node"));
    Ok(tested.difference(&position, plies, counts).explained(cause))
}
