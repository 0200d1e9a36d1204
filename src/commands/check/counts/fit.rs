//! Finding the conventions that give a program's counts, and the first node at which none does.

use std::collections::HashSet;
use std::sync::LazyLock;

use anyhow::Result;
use pentago_core::game::{Ending, Position, Verdict};
use pentago_core::search::Unit;
use pentago_core::words::counted;

use super::convention::{Counting, Textbook};
use crate::commands::check::generator::generate_where;
use crate::commands::check::problem::{endings, forced_result};
use crate::commands::check::reference::{can_end, open_positions};
use crate::commands::check::result::{CheckResult, Counterexample, not_tested, passed};
use crate::commands::check::tested_program::{DepthReading, IGNORES_DEPTH, TestedProgram};
use crate::report::number::count;

const FIVES: [Ending; 4] =
    [Ending::Placement, Ending::Twist, Ending::LosingTwist, Ending::DoubleFive];

/// The last of the [`ENDGAMES`] have a winning placement, which programs list in different ways.
const WITH_PLACEMENT: usize = 2;

/// Searches that reach the end of the game, so that no heuristic has a say in their counts. The
/// first two have no five, so that the order of moves has none either.
static ENDGAMES: LazyLock<Vec<(Position, u8)>> = LazyLock::new(|| {
    let dead = |empty| generate_where(10, empty, move |p| !can_end(p, empty, &FIVES)).take(1);
    let open = generate_where(10, 3, |position| {
        forced_result(position, 1) == Verdict::Tie
            && can_end(position, 2, &[Ending::Twist])
            && !can_end(position, 3, &[Ending::Placement])
    });
    let placement = generate_where(10, 2, |position| can_end(position, 2, &[Ending::Placement]));
    let positions =
        dead(1).chain(dead(2)).chain(open.take(6)).chain(placement.take(WITH_PLACEMENT));
    positions.map(|position| (position, position.board().empty().count())).collect()
});

/// A position, the plies that it was searched to, and the nodes that the program counted.
type Counted = (Position, u8, u64);

struct Fit {
    search: Textbook,
    counting: Counting,
    /// For each of the program's counts, whether this gives it.
    matches: Vec<bool>,
}

pub(crate) fn counts(tested: &mut TestedProgram) -> Result<CheckResult> {
    if tested.reading == DepthReading::Ignored {
        return not_tested(IGNORES_DEPTH);
    }
    let Some(endgames) = ask_counts(tested, &ENDGAMES)? else {
        return not_tested("it gives no node counts");
    };
    let (position, plies, nodes) = endgames[2];
    if tested.ask_afresh(&position, tested.reading.depth_for(plies))?.nodes != Some(nodes) {
        return not_tested(
            "the same search gives another count each time. Unless it uses chance, its counter or \
             its table is not reset",
        );
    }
    let searches = [Unit::Ply, Unit::Step].into_iter().flat_map(|unit| {
        [Textbook::minimax(unit)].into_iter().chain(Textbook::alphabetas(unit, "none"))
    });
    let Some(mut fit) = best_fit(searches, &Counting::ALL, &endgames)? else {
        return not_tested(
            "they are not those of plain minimax or alpha-beta, as is to be expected with a table, \
             move ordering or deepening",
        );
    };
    let (counted, counter) = fit.counting.describe();
    tested.observe(format!("It counts {counted}."));
    if let Some(at) = fit.matches.iter().position(|&matches| !matches) {
        tested.observations.difference = Some(first_difference(tested, &fit, endgames[at])?);
        if at < endgames.len() - WITH_PLACEMENT {
            let nearest = format!("Its counts are nearest to {}.", fit.search.describe());
            tested.observe(nearest);
            return not_tested("they differ from ours in places, which need be no fault");
        }
    }
    tested.observe(format!("Its search is {}.", fit.search.describe()));

    let open = ask_counts(tested, open_positions())?.unwrap_or_default();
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
fn ask_counts(
    tested: &mut TestedProgram,
    questions: &[(Position, u8)],
) -> Result<Option<Vec<Counted>>> {
    let mut counts = Vec::new();
    for &(position, plies) in questions {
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
    let cause = if theirs > ours && endings(&position).contains(&Some(Ending::Placement)) {
        "A placement wins here. That is one move, as no twist follows it, but the program seems \
         to list it with each of the eight."
    } else if theirs < ours && position.winning_move().is_some() {
        "A move wins here, and the program seems to look no further once it has found one."
    } else if theirs < ours && boards.len() < moves.len() && !fit.search.prunes() {
        "Some moves lead to the same board here, and the program may search it only once."
    } else {
        "The counts agree in each position one move on, so the program tries these moves in \
         another order, or hands other bounds down to them."
    };
    let counts = [ours, theirs].map(|nodes| counted(count(nodes as f64), "node"));
    Ok(tested.difference(&position, plies, counts).explained(cause))
}
