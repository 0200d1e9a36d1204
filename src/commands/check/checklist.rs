//! The checks in their order, and how one fault is kept from being blamed in another check.
//!
//! A check that finds a fault tells the [model](pentago_coach::check::model), so that later questions avoid it.
//! Where that cannot be done, later checks may still be passed, but a wrong answer in them proves
//! nothing and is reported as not tested.

use anyhow::Result;
use pentago_coach::check::generator::ProblemCache;
use pentago_core::engine::EngineSpec;
use pentago_core::limits::Stop;

use super::result::{CheckReport, CheckResult, Counterexample, Observations};
use super::tested_program::TestedProgram;
use super::{counts, rules, search};
use crate::program::has_stalled;
use crate::run::Progress;

/// Each stall costs a whole timeout, so the checks end after this many.
const MOST_STALLS: usize = 2;

type Check = fn(&mut TestedProgram) -> Result<CheckResult>;

pub(super) const CHECKS: [(&str, Check); 21] = [
    ("answers", rules::answers),
    ("sides", rules::sides),
    ("lines", rules::lines),
    ("twists", rules::twists),
    ("winning move", rules::winning_move),
    ("last stone", rules::last_stone),
    ("own twist", rules::own_twist),
    ("double five", rules::double_five),
    ("placement", rules::placement),
    ("game over", rules::game_over),
    ("full board", rules::full_board),
    ("lost position", rules::lost_position),
    ("too shallow", search::far_enough),
    ("too deep", search::no_further),
    ("minimising", search::minimising),
    ("best move", search::best_move),
    ("pruning", search::pruning),
    ("values", search::values),
    ("sooner win", search::sooner_win),
    ("heuristic", search::heuristic),
    ("counts", counts::counts),
];

/// What a program may lack without a fault, unless it is asked for.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Requirement {
    /// It searches to the depth that it is given
    Search,
    /// It leaves out nodes that minimax visits
    Pruning,
}

/// What is the same for each program of a class.
pub(super) struct Checklist<'a> {
    pub cache: ProblemCache,
    pub heuristics: &'a [&'a str],
    pub required: &'a [Requirement],
    pub progress: Progress,
}

impl Checklist<'_> {
    /// `spec` may already be the [`Counterexample`] of a program that cannot be started.
    pub fn check(&self, name: &str, spec: Result<EngineSpec>, stop: &Stop) -> Result<CheckReport> {
        let (checks, observations) = Default::default();
        let mut report = CheckReport { name: name.to_owned(), checks, observations };
        match spec.and_then(|spec| TestedProgram::start(&spec, &self.cache, self.heuristics, stop))
        {
            Ok(tested) => self.run_checks(tested, &mut report)?,
            Err(error) => {
                report.checks.push((CHECKS[0].0, CheckResult::Failed(Box::new(error.downcast()?))));
                self.progress.advance(1);
                self.skip_the_rest(&mut report, "it could not be started");
            }
        }
        Ok(report)
    }

    fn run_checks(&self, mut tested: TestedProgram, report: &mut CheckReport) -> Result<()> {
        let (mut stalls, mut first_forfeit) = (0, None);
        for (name, check) in CHECKS {
            let result = match check(&mut tested).map_err(anyhow::Error::downcast::<Counterexample>)
            {
                Ok(result) => result,
                Err(Err(ours)) => return Err(ours),
                Err(Ok(example)) => {
                    stalls += usize::from(has_stalled(&example.got));
                    let earlier =
                        if example.is_forfeit { first_forfeit } else { tested.unavoided_fault };
                    first_forfeit = first_forfeit.or(example.is_forfeit.then_some(name));
                    match earlier {
                        Some(earlier) => CheckResult::NotTested(format!(
                            "it goes wrong here too, which the fault in \"{earlier}\" may explain"
                        )),
                        None => CheckResult::Failed(Box::new(example)),
                    }
                }
            };
            let is_avoided = std::mem::take(&mut tested.is_fault_avoided);
            if matches!(result, CheckResult::Failed(_)) && !is_avoided {
                tested.unavoided_fault.get_or_insert(name);
            }
            report.checks.push((name, result));
            self.progress.advance(1);
            if !tested.has_answered() {
                self.skip_the_rest(report, "it gave no legal move at all");
                return Ok(());
            } else if stalls == MOST_STALLS {
                self.skip_the_rest(report, "it has stalled twice, and is asked no more");
                break;
            }
        }
        let scale = tested.scale.filter(|_| tested.only_side.is_none());
        let conventions = scale.map(|scale| scale.describe()).into_iter();
        report.observations = Observations {
            conventions: conventions.chain(tested.observations.conventions).collect(),
            ..tested.observations
        };
        self.required.iter().for_each(|requirement| requirement.enforce(report));
        Ok(())
    }

    fn skip_the_rest(&self, report: &mut CheckReport, why: &str) {
        for (name, _) in &CHECKS[report.checks.len()..] {
            report.checks.push((name, CheckResult::NotTested(why.to_owned())));
            self.progress.advance(1);
        }
    }
}

impl Requirement {
    fn enforce(self, report: &mut CheckReport) {
        let (check, wanted) = match self {
            Requirement::Search => ("too shallow", "a search to the depth that it is given"),
            Requirement::Pruning => ("pruning", "pruning"),
        };
        for (_, result) in report.checks.iter_mut().filter(|(name, _)| *name == check) {
            if let CheckResult::NotShown(why) | CheckResult::NotTested(why) = result {
                *result = CheckResult::Failed(Box::new(Counterexample {
                    explanation: format!("What is required could not be shown: {why}."),
                    expected: wanted.to_owned(),
                    got: "no sign of it".to_owned(),
                    ..Counterexample::default()
                }));
            }
        }
    }
}
