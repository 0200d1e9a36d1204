//! The problems that need a search. Their trees are small enough for plain minimax in Python.

use std::sync::LazyLock;

use pentago_core::game::{Ending, Move, Position, Verdict};
use pentago_core::limits::Stop;
use pentago_core::search::perft;

use crate::commands::check::generator::{LARGE_PENALTY, generate};
use crate::commands::check::problem::{Problem, endings, forced_result, forced_result_of};

/// Most moves lose to the reply. In the second half, some of them are also hopeful.
pub(super) static DEFENCES: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    let tempts = |problem: &Problem| {
        let hopeful = hopeful_moves(&problem.position);
        (1..=8).contains(&hopeful.len()) && !hopeful.iter().any(|&mv| problem.accepts(mv))
    };
    let plain = sharp(2, 2, Verdict::Tie).take(4).chain(sharp(3, 2, Verdict::Tie).take(4));
    plain.chain(sharp(2, 2, Verdict::Tie).skip(4).filter(tempts).take(6)).collect()
});

/// A few moves win in three plies.
pub(super) static ATTACKS: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    sharp(3, 3, Verdict::Win).take(10).chain(sharp(4, 3, Verdict::Win).take(4)).collect()
});

/// Most moves lose, and some of them only to the second reply. These trees are the largest, so
/// only the smallest few are kept.
pub(super) static LONG_DEFENCES: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    let needs_four = |problem: &Problem| {
        Problem::new(problem.position, 3).right.len() >= 2 * problem.right.len()
    };
    let mut problems = Vec::from_iter(sharp(4, 4, Verdict::Tie).filter(needs_four).take(3));
    problems.sort_by_cached_key(|problem| perft(&problem.position, 4, &Stop::default()).ok());
    problems.truncate(2);
    problems
});

/// One move wins at once, and others before and after it win later.
pub(super) static SOONER_WINS: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    let winners = |position: &Position, plies| {
        let wins = |&mv: &Move| forced_result_of(position, mv, plies) == Verdict::Win;
        Vec::from_iter(position.legal_moves().into_iter().filter(wins))
    };
    let positions = generate(8, 3, |position| match winners(position, 1)[..] {
        [only] => {
            let all = winners(position, 3);
            let at_an_end = all.first() == Some(&only) || all.last() == Some(&only);
            5_usize.saturating_sub(all.len()) + usize::from(at_an_end)
        }
        _ => LARGE_PENALTY,
    });
    let problem = |position| {
        let right = winners(&position, 1);
        Problem { position, plies: 3, best: right[0], right }
    };
    positions.take(6).map(problem).collect()
});

/// Problems with this result at `plies`, which a ply less does not settle.
fn sharp(empty: u8, plies: u8, result: Verdict) -> impl Iterator<Item = Problem> {
    let positions = generate(plies.into(), empty, move |position| {
        let has_result = forced_result(position, plies - 1) == Verdict::Tie
            && forced_result(position, plies) == result
            && endings(position).iter().all(Option::is_none);
        if has_result { Problem::new(*position, plies).excess_answers() } else { LARGE_PENALTY }
    });
    positions.map(move |position| Problem::new(position, plies))
}

/// The moves that win if the other side makes its worst reply.
pub(super) fn hopeful_moves(position: &Position) -> Vec<Move> {
    let is_hopeful = |&mv: &Move| endings(&position.after(mv)).contains(&Some(Ending::LosingTwist));
    position.legal_moves().into_iter().filter(is_hopeful).collect()
}
