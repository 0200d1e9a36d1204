//! Whether a program looks as far ahead as it is asked to.

use anyhow::Result;
use pentago_coach::check::problem::{Problem, empty_cells};
use pentago_core::game::Position;
use pentago_core::words::counted;

use super::sets::{attacks, defences, long_defences};
use crate::commands::check::forfeit::unless_forfeit;
use crate::commands::check::result::{CheckResult, Counterexample, not_shown, not_tested, passed};
use crate::commands::check::rules::twist_wins;
use crate::commands::check::tested_program::{DepthReading, IGNORES_DEPTH, Reply, TestedProgram};
use crate::report::number::count;

/// Reaches the end of the game from three empty cells, however a program reads it.
const FULL_DEPTH: u8 = 6;
/// This many answers must change with the depth, before that is not put down to chance.
const CHANGES: usize = 3;

pub(crate) fn far_enough(tested: &mut TestedProgram) -> Result<CheckResult> {
    if !follows_depth(tested)? {
        tested.reading = DepthReading::Ignored;
        return not_shown(IGNORES_DEPTH);
    }
    let (defences, attacks) = (defences(tested), attacks(tested));
    if defences.is_empty() || attacks.is_empty() {
        return by_counts(tested);
    }
    let mut problems = [defences, attacks, long_defences(tested)].concat();
    let first_reading = std::mem::replace(&mut tested.reading, DepthReading::Plies);
    if first_reading != DepthReading::Plies {
        // These come last, as a program to which depth 1 is no move at all breaks down there.
        problems.extend(twist_wins(tested));
    }
    let Some(unsolved) = tested.first_unsolved(&problems)? else {
        return reads_depth_as(tested, DepthReading::Plies, None);
    };
    let example = tested.counterexample(unsolved)?;
    for reading in [DepthReading::Short(1), DepthReading::Short(2), DepthReading::Steps] {
        tested.reading = reading;
        if let Some(None) = unless_forfeit(tested.first_unsolved(&problems))? {
            return reads_depth_as(tested, reading, Some(example));
        }
    }
    tested.reading = DepthReading::Plies;
    if unsolved.plies > 2 && stops_short(tested, &problems, unsolved.plies)? {
        let reach = unsolved.plies - 1;
        let claimed = tested.ask(&unsolved.position, unsolved.plies)?.depth;
        (tested.reading, tested.is_fault_avoided) = (DepthReading::Ignored, true);
        if claimed == Some(reach) {
            return not_shown(format!("it says that it stops at depth {reach}"));
        }
        return example.fails(format!(
            "It looks no further than {}: at a greater depth its answers are the same.",
            counted(reach, "ply")
        ));
    }
    tested.reading = first_reading;
    by_counts(tested)
}

/// The result for a program that has been shown to read the depth in this way.
fn reads_depth_as(
    tested: &mut TestedProgram,
    reading: DepthReading,
    example: Option<Counterexample>,
) -> Result<CheckResult> {
    (tested.reading, tested.is_fault_avoided) = (reading, true);
    if let (DepthReading::Short(lack), Some(example)) = (reading, example) {
        let right_depth = example.question.map_or(0, |(_, depth)| depth + lack);
        return example.proves(format!(
            "It looks {} less far than it is asked to. It gets this position right only at depth \
             {right_depth}. Depth 1 is its own move, and depth 2 the reply too. See whether the root \
             takes one off the depth twice, or the search stops at 1 and not at 0.",
            if lack == 1 { "one ply" } else { "two plies" },
        ));
    }
    tested.observations.searches = true;
    if reading == DepthReading::Steps {
        tested.observe("Depth counts steps: a placement is one, and its twist another.".to_owned());
        return passed("looks as far ahead as it is asked to, in steps");
    }
    passed("looks as far ahead as it is asked to")
}

/// For a program whose moves cannot show how far it looks.
fn by_counts(tested: &mut TestedProgram) -> Result<CheckResult> {
    match Growth::measure(tested)? {
        Some(Growth { end: 3, .. }) => reads_depth_as(tested, DepthReading::Plies, None),
        Some(Growth { end: 6, .. }) => reads_depth_as(tested, DepthReading::Steps, None),
        // One that counts only expanded nodes may count the full board too, a ply later.
        Some(growth @ Growth { end: end @ (4 | 5), .. }) if growth.nodes_at(1) > 1 => {
            tested.reading = DepthReading::Plies;
            let expected = "a search to the end of the game, which is three plies away".to_owned();
            let [short, whole] = [3, end].map(|depth| count(growth.nodes_at(depth) as f64));
            let got = format!("{short} nodes, where the whole search has {whole}");
            let example = tested.difference(&growth.position, 3, [expected, got]);
            reads_depth_as(tested, DepthReading::Short(end - 3), Some(example))
        }
        _ => not_tested(
            "its moves go wrong at every depth, and no node counts show how far it looks",
        ),
    }
}

/// A program's counts at each depth, with three empty cells and no five in reach. They stop
/// changing at the depth that takes it to the end of the game.
struct Growth {
    position: Position,
    nodes: Vec<u64>,
    end: u8,
}

impl Growth {
    /// `None` unless the counts come to an end, and at the same depth in several positions.
    fn measure(tested: &mut TestedProgram) -> Result<Option<Growth>> {
        let doubts = tested.model.doubts;
        let deepest = if doubts.last_stone || doubts.full_board { 3 } else { FULL_DEPTH + 1 };
        let model = tested.model.without_doubts();
        let drawn = tested.problems_in(model, ("drawn", 3), &|generator| generator.drawn(3, 3));
        let mut found: Option<Growth> = None;
        for &Problem { position, .. } in drawn.iter() {
            let mut nodes = Vec::new();
            for depth in 1..=deepest {
                let reply = unless_forfeit(tested.ask_depth(&position, depth))?;
                let Some(count) = reply.and_then(|reply| reply.nodes) else { return Ok(None) };
                nodes.push(count);
            }
            let end =
                nodes.windows(2).rposition(|pair| pair[0] != pair[1]).map_or(1, |at| at as u8 + 2);
            if end == deepest || found.get_or_insert(Growth { position, nodes, end }).end != end {
                return Ok(None);
            }
        }
        Ok(found)
    }

    fn nodes_at(&self, depth: u8) -> u64 {
        self.nodes[usize::from(depth) - 1]
    }
}

/// Whether more depth solves what less did not, or else changes answers that repeat themselves.
pub(crate) fn follows_depth(tested: &mut TestedProgram) -> Result<bool> {
    let problems = [defences(tested), attacks(tested)].concat();
    // The first depth stops short of the full board, where a program may break down.
    for deep in [|problem: &Problem| problem.plies, |_: &Problem| FULL_DEPTH] {
        if unless_forfeit(gains_from_depth(tested, &problems, deep))? == Some(true) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn gains_from_depth(
    tested: &mut TestedProgram,
    problems: &[Problem],
    deep: fn(&Problem) -> u8,
) -> Result<bool> {
    let least = tested.reading.depth_for(1);
    let (mut gains, mut losses, mut changed) = (0, 0, Vec::new());
    let move_and_nodes = |reply: Reply| (reply.mv, reply.nodes);
    for problem in problems.iter().filter(|problem| empty_cells(&problem.position) <= 3) {
        let depths = [least, deep(problem)];
        let shallow = tested.ask_depth(&problem.position, depths[0])?;
        let deeper = tested.ask_depth(&problem.position, depths[1])?;
        gains += usize::from(!problem.accepts(shallow.mv));
        losses += usize::from(!problem.accepts(deeper.mv));
        if move_and_nodes(shallow) != move_and_nodes(deeper) {
            changed.push((&problem.position, [(depths[0], shallow), (depths[1], deeper)]));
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

/// Moves cannot show that a program looks too far, as a heuristic that looks for threats also sees
/// a ply further. Counts can.
pub(crate) fn no_further(tested: &mut TestedProgram) -> Result<CheckResult> {
    const KEPT: &str = "looks no further ahead than it is asked to";
    if tested.reading == DepthReading::Ignored {
        return not_tested(IGNORES_DEPTH);
    }
    let defences = defences(tested);
    let a_ply_less =
        Vec::from_iter(defences.iter().map(|problem| Problem { plies: 1, ..problem.clone() }));
    let sees_replies = tested.first_unsolved(&defences)?.is_none();
    if sees_replies && tested.first_unsolved(&a_ply_less)?.is_some() {
        return passed(KEPT);
    }
    match Growth::measure(tested)? {
        // One that stops at depth 2 has the same end, but at depth 1 it counts only its own 24 moves.
        Some(growth @ Growth { end: 2, .. }) if sees_replies || growth.nodes_at(1) > 2 * 25 => {
            let expected = "fewer nodes than at the next depth, which reaches the end".to_owned();
            let got =
                format!("{} at both depths", counted(count(growth.nodes_at(2) as f64), "node"));
            let example = tested.difference(&growth.position, 2, [expected, got]);
            (tested.reading, tested.is_fault_avoided) = (DepthReading::Long, true);
            tested.observations.searches = false;
            example.proves(
                "It looks one ply further than it is asked to. Two plies already take it to the \
                 end of this game, which is three away. The root's own move is the first ply, so \
                 the root must hand depth - 1 to its children.",
            )
        }
        Some(Growth { end: 3.., .. }) => passed(KEPT),
        _ if sees_replies => not_tested(
            "at depth 1 it already sees the reply. Either its heuristic looks for threats, or it \
             searches too deep; only node counts can tell which",
        ),
        _ => {
            not_tested("it misses replies at every depth, and no node counts show how far it looks")
        }
    }
}
