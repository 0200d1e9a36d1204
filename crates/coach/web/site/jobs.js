// Slow work, one job at a time, as src/server/jobs.rs does it for the program.

import { Runner } from "./runner.js";

/** Enough to step back through a whole game without a new search. */
const MAX_KEPT = 64;
/** A trace may take megabytes, so it is kept only while it is among this many of the newest answers. */
const MAX_TRACE_AGE = 4;

/** @typedef {{question: string, isDone: boolean, answer: unknown, error?: unknown}} Job */

const runner = new Runner();
/** @type {Job[]} The newest first. Only that one can be unfinished. */
let kept = [];

/** @param {string} question */
function start(question) {
  /** @type {Job} */
  const job = { question, isDone: false, answer: null };
  kept = [job, ...kept].slice(0, MAX_KEPT);
  if (kept[MAX_TRACE_AGE]?.question.startsWith('{"search"')) kept.splice(MAX_TRACE_AGE, 1);
  runner
    .run({ ask: {} }, question, (answer) => (job.answer = answer))
    .then(
      (answer) => Object.assign(job, { isDone: true, answer }),
      (error) => Object.assign(job, { isDone: true, error }),
    );
}

function endUnfinished() {
  if (kept[0]?.isDone !== false) return;
  kept.shift();
  runner.stop();
}

/**
 * The answer so far. Only a fresh question ends the work on another.
 * @param {unknown} details
 * @param {boolean} isFresh
 */
export function askJob(details, isFresh) {
  const question = JSON.stringify(details);
  const job = kept.find((job) => job.question === question);
  if (job?.error) {
    // The next try may find the network that this one lacked.
    kept = kept.filter((other) => other !== job);
    throw job.error;
  }
  if (job) return { isDone: job.isDone, answer: job.answer };
  if (isFresh) endUnfinished();
  if (kept[0]?.isDone !== false) start(question);
  return { isDone: false, answer: null };
}

/** @param {unknown} details */
export function cancelJob(details) {
  if (kept[0]?.question === JSON.stringify(details)) endUnfinished();
}
