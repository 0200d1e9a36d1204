//! Slow work, done one job at a time, so that two sweeps never hold their memory together.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Result, anyhow};
use pentago_coach::answers::questions::Question;
use pentago_core::limits::Stop;
use pentago_core::threads::lock;
use serde_json::{Value as Json, json};

/// Enough to step back through a whole game without a new search.
const MAX_KEPT: usize = 64;
/// A trace may take megabytes, so it is kept only while it is among this many of the newest answers.
const MAX_TRACE_AGE: usize = 4;

enum JobState {
    /// With what is known so far.
    Working(Json),
    Done(Result<Json, String>),
}

struct Job {
    question: Question,
    stop: Stop,
    state: Mutex<JobState>,
}

impl Job {
    fn is_unfinished(&self) -> bool {
        matches!(*lock(&self.state), JobState::Working(_))
    }
}

pub(super) struct Jobs {
    /// The newest first. Only that one can be unfinished.
    kept: Mutex<VecDeque<Arc<Job>>>,
    worker: Sender<Arc<Job>>,
    stop: Stop,
}

impl Jobs {
    pub fn start(stop: &Stop) -> Result<Jobs> {
        let (worker, queue) = mpsc::channel::<Arc<Job>>();
        thread::Builder::new().spawn(move || {
            for job in queue.into_iter().filter(|job| !job.stop.is_requested()) {
                let show = |so_far| *lock(&job.state) = JobState::Working(so_far);
                let answer = job.question.answer(&job.stop, &show);
                *lock(&job.state) = JobState::Done(answer.map_err(|error| format!("{error:#}")));
            }
        })?;
        Ok(Jobs { kept: Mutex::default(), worker, stop: stop.clone() })
    }

    /// The answer so far. Only a fresh question ends the work on another, or else two tabs that
    /// keep asking would never let each other finish.
    pub fn ask(&self, question: Question, is_fresh: bool) -> Result<Json> {
        let mut kept = lock(&self.kept);
        if let Some(job) = kept.iter().find(|job| job.question == question) {
            return match &*lock(&job.state) {
                JobState::Working(so_far) => Ok(json!({ "isDone": false, "answer": so_far })),
                JobState::Done(Ok(answer)) => Ok(json!({ "isDone": true, "answer": answer })),
                JobState::Done(Err(reason)) => Err(anyhow!("{reason}")),
            };
        }
        if is_fresh {
            end_unfinished(&mut kept);
        }
        if !kept.front().is_some_and(|job| job.is_unfinished()) {
            let state = Mutex::new(JobState::Working(Json::Null));
            let job = Arc::new(Job { question, stop: self.stop.child(), state });
            self.worker
                .send(Arc::clone(&job))
                .map_err(|_| anyhow!("the thread for searches has ended"))?;
            kept.push_front(job);
            if kept
                .get(MAX_TRACE_AGE)
                .is_some_and(|job| matches!(job.question, Question::Search(_)))
            {
                kept.remove(MAX_TRACE_AGE);
            }
            kept.truncate(MAX_KEPT);
        }
        Ok(json!({ "isDone": false, "answer": null }))
    }

    /// Another tab that still wants the answer will ask for it again.
    pub fn cancel(&self, question: &Question) {
        let mut kept = lock(&self.kept);
        if kept.front().is_some_and(|job| job.question == *question) {
            end_unfinished(&mut kept);
        }
    }
}

fn end_unfinished(kept: &mut VecDeque<Arc<Job>>) {
    if let Some(job) = kept.front().filter(|job| job.is_unfinished()) {
        job.stop.request();
        kept.pop_front();
    }
}
