//! The program under test, and what has been learned about how to ask it.

use std::collections::HashMap;

use anyhow::Result;
use pentago_coach::check::generator::{ProblemCache, Problems, Recipe, SetName};
use pentago_coach::check::model::Model;
use pentago_coach::check::problem::Problem;
use pentago_core::engine::{Engine, EngineSpec, Fault, Request};
use pentago_core::game::{Color, Move, Position, Twist, Value, Verdict};
use pentago_core::limits::{Limits, Stop};

use super::forfeit::{diagnose, unless_forfeit};
use super::result::{CheckResult, Counterexample, Figure, Observations};
use super::scores::ScoreScale;
use crate::engines;

pub(super) const IGNORES_DEPTH: &str = "it does not follow the depth that it is given";
pub(super) const NO_POSITIONS: &str = "no position was found that avoids its other faults";
const SEARCH_OPTION: &str = "option.Search";

/// What a program makes of the depth that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DepthReading {
    Plies,
    /// It looks this many plies less far.
    Short(u8),
    /// It looks a ply further.
    Long,
    /// A placement is one, and its twist another.
    Steps,
    Ignored,
}

impl DepthReading {
    pub fn depth_for(self, plies: u8) -> u8 {
        match self {
            DepthReading::Plies | DepthReading::Ignored => plies,
            DepthReading::Short(lack) => plies + lack,
            DepthReading::Long => (plies - 1).max(1),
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

pub(crate) struct TestedProgram<'a> {
    engine: Engine,
    stop: &'a Stop,
    cache: &'a ProblemCache,
    replies: HashMap<(Position, u8), Reply>,
    /// The heuristics that its own is compared with, the likeliest first.
    pub heuristics: &'a [&'a str],
    pub model: Model,
    pub reading: DepthReading,
    pub scale: Option<ScoreScale>,
    /// The one colour that it plays well. The stones of a position change colour to suit it.
    pub only_side: Option<Color>,
    /// Its last count, if it never sets its counter back.
    pub running_total: Option<u64>,
    /// The check in hand has seen to it that later questions avoid the fault that it found.
    pub is_fault_avoided: bool,
    /// The first check whose fault cannot be avoided, and so may spoil any later answer.
    pub unavoided_fault: Option<&'static str>,
    /// It finds the best moves once its pruning is switched off.
    pub is_right_unpruned: bool,
    pub observations: Observations,
}

impl<'a> TestedProgram<'a> {
    pub fn start(
        spec: &EngineSpec,
        cache: &'a ProblemCache,
        heuristics: &'a [&'a str],
        stop: &'a Stop,
    ) -> Result<Self> {
        Ok(TestedProgram {
            engine: Engine::start(spec, stop).map_err(|error| diagnose(error, None))?,
            stop,
            cache,
            replies: HashMap::new(),
            heuristics,
            model: Model::default(),
            reading: DepthReading::Plies,
            scale: None,
            only_side: None,
            running_total: None,
            is_fault_avoided: false,
            unavoided_fault: None,
            is_right_unpruned: false,
            observations: Observations::default(),
        })
    }

    /// Problems that avoid the faults which have been found.
    pub fn problems(&self, name: SetName, recipe: Recipe) -> Problems {
        self.problems_in(self.model, name, recipe)
    }

    pub fn problems_in(&self, model: Model, name: SetName, recipe: Recipe) -> Problems {
        self.cache.get(model, name, recipe)
    }

    /// Records something that the program does in a way of its own.
    pub fn observe(&mut self, convention: String) {
        self.observations.conventions.push(convention);
    }

    /// Makes a check with the program's pruning switched off, as our adapters let it be. `None` if
    /// that cannot be done, or does not change its answer to `problem`.
    pub fn without_pruning(
        &mut self,
        problem: &Problem,
        check: fn(&mut TestedProgram) -> Result<CheckResult>,
    ) -> Result<Option<CheckResult>> {
        let spec = self.engine.spec();
        if spec.algorithm() != "ugi" || spec.key(SEARCH_OPTION).is_some() {
            return Ok(None);
        }
        let keys = [(SEARCH_OPTION.to_owned(), "minimax".to_owned())];
        let spec = engines::parse_with_keys(&spec.to_string(), &keys, None)?;
        let started = TestedProgram::start(&spec, self.cache, self.heuristics, self.stop);
        let Some(started) = unless_forfeit(started)? else { return Ok(None) };
        let TestedProgram { model, reading, scale, only_side, unavoided_fault, .. } = *self;
        let running_total = self.running_total.and(Some(0));
        let mut unpruned = TestedProgram {
            model,
            reading,
            scale,
            only_side,
            unavoided_fault,
            running_total,
            ..started
        };
        let Problem { position, plies, .. } = problem;
        match unless_forfeit(unpruned.ask(position, *plies))? {
            Some(reply) if reply != self.ask(position, *plies)? => {}
            _ => return Ok(None),
        }
        Ok(Some(match check(&mut unpruned) {
            Ok(CheckResult::Passed(what)) => {
                CheckResult::Passed(format!("{what}, with its pruning switched off"))
            }
            Ok(other) => other,
            Err(error) => {
                let example: Counterexample = error.downcast()?;
                let explanation = format!(
                    "{} This was with its option Search set to minimax.",
                    example.explanation
                );
                return Err(Counterexample { explanation, ..example }.into());
            }
        }))
    }

    pub fn has_answered(&self) -> bool {
        !self.replies.is_empty()
    }

    pub fn has_played(&self, twist: Twist) -> bool {
        self.replies.values().any(|reply| reply.mv.twist == Some(twist))
    }

    pub fn ask(&mut self, position: &Position, plies: u8) -> Result<Reply> {
        self.ask_depth(position, self.reading.depth_for(plies))
    }

    /// A question is put only once, as a slow program's time is what a check costs.
    pub fn ask_depth(&mut self, position: &Position, depth: u8) -> Result<Reply> {
        let question = (self.as_given(position), depth);
        if let Some(&reply) = self.replies.get(&question) {
            return Ok(reply);
        }
        let reply = self.ask_afresh(position, depth)?;
        self.replies.insert(question, reply);
        Ok(reply)
    }

    pub fn ask_afresh(&mut self, position: &Position, depth: u8) -> Result<Reply> {
        let (spec, position) = (self.engine.spec(), &self.as_given(position));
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
        let found = found.map_err(|error| {
            // It will be started again.
            self.running_total = self.running_total.and(Some(0));
            diagnose(error, Some((*position, depth)))
        })?;
        let expanded = found.nodes_expanded(self.engine.spec());
        let mut nodes = found.known.nodes.then_some(found.counters.nodes_visited).or(expanded);
        if let Some((total, earlier)) = nodes.zip(self.running_total) {
            (nodes, self.running_total) = (total.checked_sub(earlier), Some(total));
        }
        Ok(Reply {
            mv: found.best_move,
            value: found.known.value.then_some(found.value),
            depth: found.known.depth.then_some(found.depth),
            nodes,
        })
    }

    fn as_given(&self, position: &Position) -> Position {
        Position::new(position.board(), self.only_side.unwrap_or(position.side_to_move()))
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
        let Reply { mv, value, .. } = self.ask(&problem.position, problem.plies)?;
        let problem = &Problem { position: self.as_given(&problem.position), ..problem.clone() };
        let Problem { position, plies, best, .. } = *problem;
        let model = problem.model;
        let figure = |label, before: &Position, mv: Move| {
            let alone = model.after(&Position::start(Color::White), mv).stones(Color::White);
            Figure {
                caption: format!("{label} {mv}"),
                position: model.after(before, mv),
                new_stone: alone.cells().next(),
                turned: mv.twist.map(Twist::block),
            }
        };
        let mut figures = vec![figure("after its", &position, mv)];
        let reply = problem.winning_reply(mv);
        figures.extend(reply.map(|reply| figure("and then", &problem.after(mv), reply)));
        let answers = match value.zip(problem.result()).filter(|_| problem.accepts(mv)) {
            Some((value, result)) => [
                format!("the score of a {result}, for {}", problem.describe(mv)),
                format!("the score {value}"),
            ],
            None => {
                figures.push(figure("after our", &position, best));
                [problem.describe(best), problem.describe(mv)]
            }
        };
        let explanation = match model.has_wrong_turns() {
            true => {
                "The blocks turn here as the program turns them, so its twists are not to blame."
            }
            false => "",
        };
        Ok(Counterexample { figures, ..self.difference(&position, plies, answers) }
            .explained(explanation))
    }

    pub fn difference(
        &self,
        at: &Position,
        plies: u8,
        [expected, got]: [String; 2],
    ) -> Counterexample {
        let question = Some((self.as_given(at), self.reading.depth_for(plies)));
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
        let model = self.model;
        'deeper: while plies > 1 {
            for child in model.moves(&position).into_iter().map(|mv| model.after(&position, mv)) {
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
