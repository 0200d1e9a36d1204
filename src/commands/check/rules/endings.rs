//! Whether a program knows the ways in which a game ends, apart from a plain win.

use anyhow::Result;
use pentago_coach::check::generator::{Generator, LARGE_PENALTY, Problems};
use pentago_coach::check::model::{Doubts, Effect, Model, is_five};
use pentago_coach::check::problem::Problem;
use pentago_core::game::lines::LINES;
use pentago_core::game::{Ending, Move, Position, Stones, Twist, Verdict};

use super::shrink::smallest;
use super::wins::{last_stone_wins, missed, twist_wins};
use crate::commands::check::result::{CheckResult, not_tested, passed};
use crate::commands::check::search::follows_depth;
use crate::commands::check::tested_program::{NO_POSITIONS, TestedProgram};

const PROBLEMS_PER_SET: usize = 6;

/// How the moves of a position end the game.
#[derive(Default)]
struct Tally {
    placements: usize,
    twists: usize,
    losses: usize,
    doubles: usize,
    /// Those that make no five.
    quiet: usize,
    all: usize,
}

fn is_quiet(effect: Effect) -> bool {
    matches!(effect, Effect::GoesOn | Effect::Ends(Ending::FullBoard))
}

fn tally(model: &Model, position: &Position) -> Tally {
    let mut tally = Tally::default();
    for effect in model.effects(position) {
        tally.all += 1;
        match effect {
            Effect::Ends(Ending::Placement) => tally.placements += 1,
            Effect::Ends(Ending::Twist) => tally.twists += 1,
            Effect::Ends(Ending::LosingTwist) => tally.losses += 1,
            Effect::Ends(Ending::DoubleFive) => tally.doubles += 1,
            effect => tally.quiet += usize::from(is_quiet(effect)),
        }
    }
    tally
}

/// Problems of one ply with the last stone, or with the last but one if it gets the last wrong.
fn last_moves(generator: Generator, flaws: &dyn Fn(&Position) -> usize) -> Vec<Problem> {
    generator.problems(generator.empty_for(1), 1, flaws).take(PROBLEMS_PER_SET).collect()
}

/// Three moves in four lose, or half if a reply follows. More than that are very hard to find.
fn losing_twists(tested: &TestedProgram) -> Problems {
    tested.problems(("losing twists", 0), &|generator| {
        last_moves(generator, &|position| {
            let Tally { losses, quiet, all, .. } = tally(&generator.model, position);
            let others = all - losses - quiet;
            if generator.empty_for(1) == 1 {
                return losses.abs_diff(3 * all / 4) + others;
            }
            // With a reply to come, the other moves must not all lose to it, or none is wrong.
            match (all / 2).saturating_sub(losses) + others {
                0 => usize::from(Problem::new(generator.model, *position, 1).right.len() > quiet),
                flaws => 1 + flaws,
            }
        })
    })
}

/// The double fives that give one side more lines. A program that just adds up lines gets only
/// those wrong, and they are too rare to matter.
fn uneven_doubles(model: &Model, position: &Position) -> usize {
    let lines = |stones: Stones| LINES.iter().filter(|&&line| stones.contains_all(line)).count();
    let moves = model.moves(position).into_iter().map(|mv| (mv, model.after(position, mv)));
    let doubles = moves.filter(|(mv, after)| after.ending(*mv) == Some(Ending::DoubleFive));
    doubles.filter(|(_, after)| lines(after.board().mover) != lines(after.board().opponent)).count()
}

/// A rule about the end of the game, as it is put to a program's author.
struct Rule {
    kept: &'static str,
    broken: &'static str,
    /// What later questions avoid, unless the program is seen to keep the rule.
    doubt: fn(&mut Doubts) -> &mut bool,
}

impl Rule {
    /// Fails with the first problem in which the move is wrong, or the score claims another result.
    fn judge(&self, tested: &mut TestedProgram, problems: &[Problem]) -> Result<CheckResult> {
        *(self.doubt)(&mut tested.model.doubts) = true;
        tested.is_fault_avoided = true;
        if let Some(problem) = tested.first_unsolved(problems)? {
            return smallest(tested, problem)?.fails(self.broken);
        }
        let mut telling = 0;
        for problem in problems {
            telling +=
                usize::from(!problem.is_doubtful(tested.ask(&problem.position, problem.plies)?.mv));
            if tested.claim(problem)?.zip(problem.result()).is_some_and(|(its, ours)| its != ours) {
                return tested.counterexample(problem)?.fails(self.broken);
            }
        }
        if 2 * telling <= problems.len().max(PROBLEMS_PER_SET) {
            return not_tested(NO_POSITIONS);
        }
        *(self.doubt)(&mut tested.model.doubts) = false;
        passed(self.kept)
    }
}

/// The lines and the twists are settled, so a win that is still missed is due to the full board.
pub(crate) fn last_stone(tested: &mut TestedProgram) -> Result<CheckResult> {
    let problems = last_stone_wins(tested);
    let misses = missed(tested, &problems);
    // A full board that is scored wrongly spoils most of them.
    if misses.as_ref().is_ok_and(|misses| 4 * misses.len() <= problems.len()) {
        return passed("wins with the stone that fills the board");
    }
    tested.model.doubts.last_stone = true;
    // No position keeps a search of unknown depth away from the full board.
    tested.is_fault_avoided = follows_depth(tested)?;
    tested.counterexample(&misses?[0])?.fails(
        "It misses a win when its stone fills the board, though not earlier in the game. Look for \
         five before calling a full board a tie, and score a full board without five as a tie.",
    )
}

pub(crate) fn own_twist(tested: &mut TestedProgram) -> Result<CheckResult> {
    let rule = Rule {
        kept: "does not twist the other side into five",
        broken: "It twists the other side into five in a row. After a twist, look for five of both \
                 colours: the side that has them wins, whoever moved.",
        doubt: |doubts| &mut doubts.own_twist,
    };
    rule.judge(tested, &losing_twists(tested))
}

pub(crate) fn double_five(tested: &mut TestedProgram) -> Result<CheckResult> {
    let model = tested.model;
    // Whether it keeps the first or the last of equal moves, it meets a wrong one there.
    let lesser_flaws = |position: &Position, right| {
        let effects = model.effects(position);
        let loud = Vec::from_iter(effects.into_iter().filter(|&effect| !is_quiet(effect)));
        let is_at_an_end = [loud.first(), loud.last()].contains(&Some(&Effect::Ends(right)));
        uneven_doubles(&model, position) + usize::from(is_at_an_end)
    };
    let beside_a_win = tested.problems(("double or win", 0), &|generator| {
        last_moves(generator, &|position| {
            let Tally { twists, doubles, quiet, all, .. } = tally(&model, position);
            let others = all - twists - doubles - quiet;
            twists.abs_diff(1)
                + 2_usize.saturating_sub(doubles)
                + others
                + lesser_flaws(position, Ending::Twist)
        })
    });
    let among_losses = (!model.doubts.own_twist).then(|| {
        tested.problems(("double or loss", 0), &|generator| {
            last_moves(generator, &|position| {
                let Tally { losses, doubles, all, .. } = tally(&model, position);
                2 * (all - losses - doubles)
                    + doubles.abs_diff(1)
                    + lesser_flaws(position, Ending::DoubleFive)
            })
        })
    });
    let rule = Rule {
        kept: "takes five for both sides as a tie",
        broken: "It does not score five for both sides as a tie. Look for both colours' fives \
                 before naming a winner, and do not return at the first that is found.",
        doubt: |doubts| &mut doubts.double_five,
    };
    rule.judge(tested, &[beside_a_win, among_losses.unwrap_or_default()].concat())
}

pub(crate) fn placement(tested: &mut TestedProgram) -> Result<CheckResult> {
    let model = tested.model;
    let spoiled_by_any_twist = |position: &Position| {
        let Tally { placements, twists, .. } = tally(&model, position);
        let keeps_the_win =
            |&mv: &Move| model.after(position, mv).ending(mv) == Some(Ending::Twist);
        let winning = position.legal_moves().into_iter().filter(|mv| mv.twist.is_none());
        let twisted = winning.flat_map(|mv| Twist::ALL.map(|twist| Move::new(mv.cell, twist)));
        let tried = twisted.filter(|mv| mv.twist.and_then(|twist| model.turn(twist)).is_some());
        match 8 * placements.abs_diff(1) + twists + tried.filter(keeps_the_win).count() {
            0 if uneven_doubles(&model, position) > 0 => 1,
            0 => Problem::new(model, *position, 1).excess_answers().min(1),
            flaws => 1 + flaws,
        }
    };
    let problems = tested.problems(("spoiled placements", 0), &|generator| {
        generator.problems(4, 1, spoiled_by_any_twist).take(PROBLEMS_PER_SET).collect()
    });
    let rule = Rule {
        kept: "wins by a placement, before any twist",
        broken: "It looks for five only after the twist. A placement that makes five wins there \
                 and then; here every twist would spoil it, or give the other side five too.",
        doubt: |doubts| &mut doubts.placement,
    };
    rule.judge(tested, &problems)
}

pub(crate) fn game_over(tested: &mut TestedProgram) -> Result<CheckResult> {
    let model = tested.model;
    // Nothing else makes five in two plies, so no other fault of a search can spoil the answer.
    let only_five = |position: &Position| {
        if tally(&model, position).placements != 1 {
            return LARGE_PENALTY;
        }
        let children = model.moves(position).into_iter().map(|mv| model.after(position, mv));
        let effects = children.chain([*position]).flat_map(|node| model.effects(&node));
        match effects.filter(|&effect| !is_quiet(effect)).count() - 1 {
            0 => Problem::new(model, *position, 2).right.len() - 1,
            others => 1 + others,
        }
    };
    let problems = tested.problems(("only five", 0), &|generator| {
        generator.problems(3, 2, only_five).take(PROBLEMS_PER_SET).collect()
    });
    let rule = Rule {
        kept: "stops searching at five in a row",
        broken: "It sees this win one ply ahead, but not when it searches deeper. Five in a row \
                 ends the game: test for it at every node, and not only when the depth runs out.",
        doubt: |doubts| &mut doubts.game_over,
    };
    rule.judge(tested, &problems)
}

pub(crate) fn full_board(tested: &mut TestedProgram) -> Result<CheckResult> {
    let model = tested.model;
    if model.doubts.last_stone {
        return not_tested("it goes wrong on a full board in \"last stone\" already");
    }
    let mut last_stones = twist_wins(tested);
    last_stones.extend(
        (!model.doubts.own_twist).then(|| losing_twists(tested).to_vec()).into_iter().flatten(),
    );
    let mut problems =
        Vec::from_iter(last_stones.iter().map(|problem| Problem::new(model, problem.position, 2)));
    let ties = tested.problems(("drawn", 1), &|generator| generator.drawn(1, PROBLEMS_PER_SET));
    problems.extend(ties.iter().map(|problem| Problem { plies: 2, ..problem.clone() }));
    let rule = Rule {
        kept: "takes a full board as a tie",
        broken: "It does not score a full board as a tie when there is depth left. A loop over no \
                 moves returns the score that it began with, so test for a full board before it.",
        doubt: |doubts| &mut doubts.full_board,
    };
    let result = rule.judge(tested, &problems)?;
    // Any one number may stand for a tie, and from either side, but it is always the same.
    let mut sizes = Vec::new();
    for problem in ties.iter() {
        let (value, side) =
            (tested.ask(&problem.position, 1)?.value, problem.position.side_to_move());
        let score = tested.scale.zip(value).map(|(scale, value)| scale.for_mover(side, value));
        sizes.extend(score.map(|score| (score.abs(), problem)));
    }
    sizes.sort_by_key(|&(size, _)| size);
    sizes.dedup_by_key(|&mut (size, _)| size);
    let [_, _, .., (_, problem)] = sizes[..] else { return Ok(result) };
    tested.counterexample(problem)?.fails(
        "It scores a full board with its heuristic, so one tie seems better than another. A full \
         board without five is a tie, and worth 0.",
    )
}

/// Any legal move will do. No later question is a lost position.
pub(crate) fn lost_position(tested: &mut TestedProgram) -> Result<CheckResult> {
    let model = tested.model.without_doubts();
    let problems = tested.problems_in(model, ("lost", 0), &|generator| {
        let at_once = generator.problems(1, 1, |position| {
            let Tally { losses, all, .. } = tally(&model, position);
            all - losses
        });
        let to_the_reply = generator.problems(3, 2, |position| {
            let is_lost = model.result(position, 2) == Some(Verdict::Loss);
            usize::from(!is_lost || model.can_end(position, 1, &is_five))
        });
        at_once.take(2).chain(to_the_reply.take(4)).collect()
    });
    tested.is_fault_avoided = true;
    tested.first_unsolved(&problems)?;
    passed("still moves when every move loses")
}
