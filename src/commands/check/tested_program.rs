//! The program under test, and what has been learned about how to ask it.

use std::collections::HashMap;

use anyhow::Result;
use pentago_core::engine::{Engine, EngineSpec, Fault, Request};
use pentago_core::game::{Move, Position, Value, Verdict};
use pentago_core::limits::{Limits, Stop};

use super::problem::{Problem, empty_cells, forced_result};
use super::result::{Counterexample, Observations};
use super::scores::ScoreScale;

pub(super) const IGNORES_DEPTH: &str = "it does not follow the depth that it is given";
const STALLED: &str = "stalled";

/// What a program makes of the depth that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DepthReading {
    Plies,
    /// It looks this many plies less far.
    Short(u8),
    /// A placement is one, and its twist another.
    Steps,
    Ignored,
}

impl DepthReading {
    pub fn depth_for(self, plies: u8) -> u8 {
        match self {
            DepthReading::Plies | DepthReading::Ignored => plies,
            DepthReading::Short(lack) => plies + lack,
            DepthReading::Steps => 2 * plies,
        }
    }
}

/// A move, with whichever figures the program gave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Reply {
    pub mv: Move,
    pub value: Option<Value>,
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
}

/// Whether the program crashed or gave no legal move, and so is worth asking again. After a stall,
/// that would cost the whole wait once more.
pub(super) fn failed_quickly(error: &anyhow::Error) -> bool {
    error.downcast_ref::<Counterexample>().is_some_and(|example| !example.got.starts_with(STALLED))
}

pub(crate) struct TestedProgram<'a> {
    engine: Engine,
    stop: &'a Stop,
    replies: HashMap<(Position, u8), Reply>,
    /// The heuristics that its own is compared with, the likeliest first.
    pub heuristics: &'a [&'a str],
    pub reading: DepthReading,
    pub scale: Option<ScoreScale>,
    pub observations: Observations,
}

impl<'a> TestedProgram<'a> {
    pub fn start(spec: &EngineSpec, heuristics: &'a [&str], stop: &'a Stop) -> Result<Self> {
        Ok(TestedProgram {
            engine: Engine::start(spec, stop).map_err(|error| diagnose(error, None))?,
            stop,
            replies: HashMap::new(),
            heuristics,
            reading: DepthReading::Plies,
            scale: None,
            observations: Observations::default(),
        })
    }

    /// Records something that the program does in a way of its own.
    pub fn observe(&mut self, convention: String) {
        self.observations.conventions.push(convention);
    }

    pub fn ask(&mut self, position: &Position, plies: u8) -> Result<Reply> {
        self.ask_depth(position, self.reading.depth_for(plies))
    }

    /// A question is put only once, as a slow program's time is what a check costs.
    pub fn ask_depth(&mut self, position: &Position, depth: u8) -> Result<Reply> {
        if let Some(&reply) = self.replies.get(&(*position, depth)) {
            return Ok(reply);
        }
        let reply = self.ask_afresh(position, depth)?;
        self.replies.insert((*position, depth), reply);
        Ok(reply)
    }

    pub fn ask_afresh(&mut self, position: &Position, depth: u8) -> Result<Reply> {
        let spec = self.engine.spec();
        // A search that another limit cuts short would be taken for a shallow one.
        let limits = match spec.algorithm() == "oneshot" || !spec.takes_depth() {
            true => Limits { depth: spec.takes_depth().then_some(depth), ..spec.limits() },
            false => Limits { depth: Some(depth), ..Limits::default() },
        };
        self.engine.new_game(1);
        let found = self.engine.run(Request { position, limits, stop: self.stop, excluded: &[] });
        self.stop.check()?;
        let found = found.and_then(|found| match position.legalize(found.best_move) {
            Ok(_) => Ok(found),
            Err(reason) => Err(Fault(format!("played an illegal move: {reason}")).into()),
        });
        let found = found.map_err(|error| diagnose(error, Some((*position, depth))))?;
        Ok(Reply {
            mv: found.best_move,
            value: found.known.value.then_some(found.value),
            depth: found.known.depth.then_some(found.depth),
            nodes: found.known.nodes.then_some(found.counters.nodes_visited),
        })
    }

    pub fn solves(&mut self, problem: &Problem) -> Result<bool> {
        Ok(problem.accepts(self.ask(&problem.position, problem.plies)?.mv))
    }

    pub fn first_unsolved<'p>(&mut self, problems: &'p [Problem]) -> Result<Option<&'p Problem>> {
        for problem in problems {
            if !self.solves(problem)? {
                return Ok(Some(problem));
            }
        }
        Ok(None)
    }

    /// The result that the program's score claims, if it has one that can be read.
    pub fn claim(&mut self, problem: &Problem) -> Result<Option<Verdict>> {
        let value = self.ask(&problem.position, problem.plies)?.value;
        let side = problem.position.side_to_move();
        Ok(self.scale.zip(value).and_then(|(scale, value)| scale.claim(side, value)))
    }

    /// For a problem that the program got wrong: by its move, or else by its score.
    pub fn counterexample(&mut self, problem: &Problem) -> Result<Counterexample> {
        let Problem { position, plies, best, .. } = *problem;
        let Reply { mv, value, .. } = self.ask(&position, plies)?;
        let (expected, got, moves) = match value.filter(|_| problem.accepts(mv)) {
            Some(value) => {
                let result = forced_result(&position, plies);
                let expected = format!("the score of a {result}, for {}", problem.describe(mv));
                (expected, format!("the score {value}"), None)
            }
            None => (problem.describe(best), problem.describe(mv), Some([mv, best])),
        };
        Ok(Counterexample { moves, ..self.difference(&position, plies, [expected, got]) })
    }

    pub fn difference(
        &self,
        at: &Position,
        plies: u8,
        [expected, got]: [String; 2],
    ) -> Counterexample {
        let question = Some((*at, self.reading.depth_for(plies)));
        Counterexample { question, expected, got, ..Counterexample::default() }
    }

    /// From a node at which the program `differs` from us, goes down to one at which it still does
    /// while at none of its children. Returns that node and the plies that are left there.
    pub fn descend(
        &mut self,
        mut position: Position,
        mut plies: u8,
        mut differs: impl FnMut(&mut Self, &Position, u8) -> Result<bool>,
    ) -> Result<(Position, u8)> {
        'deeper: while plies > 1 {
            for child in position.legal_moves().into_iter().map(|mv| position.after(mv)) {
                if child.outcome().is_none() && differs(self, &child, plies - 1)? {
                    (position, plies) = (child, plies - 1);
                    continue 'deeper;
                }
            }
            break;
        }
        Ok((position, plies))
    }
}

/// Turns a program's fault into a [`Counterexample`] with the likeliest cause. Any other error is
/// ours, and is left as it is.
fn diagnose(error: anyhow::Error, question: Option<(Position, u8)>) -> anyhow::Error {
    let Some(Fault(got)) = error.downcast_ref() else { return error };
    let (expected, explanation) = match question {
        None => ("a program that starts", "It could not be started."),
        Some((position, depth)) => ("a legal move", likely_cause(got, &position, depth)),
    };
    let (expected, got) = (expected.to_owned(), got.clone());
    let example = Counterexample { question, expected, got, ..Counterexample::default() };
    example.explained(explanation).into()
}

fn likely_cause(fault: &str, position: &Position, depth: u8) -> &'static str {
    let empty = empty_cells(position);
    if fault.starts_with(STALLED) {
        "It gave no answer in time. If it is only slow, raise timeout=."
    } else if fault.contains("is taken") {
        "It plays on a stone. The position comes row by row across the whole board, but a move \
         names a block and a cell in that block: check how it gets from one to the other."
    } else if forced_result(position, depth.min(empty)) == Verdict::Loss {
        "It gives no legal move when every move loses. If the best score starts at that of a \
         loss, no move ever beats it: start lower, or with the first move."
    } else if depth > empty {
        "It gives no legal move when the board fills up before the depth is reached. A full board \
         ends the game, and must be scored before its moves are looked at."
    } else {
        "It gives no legal move here. Add ,log=FILE to --engine to see what it is sent and what it answers."
    }
}
