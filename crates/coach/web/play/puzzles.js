// Puzzles: wins and only defences, from a seed or from the player's own game.

import { find } from "../dom.js";
import { currentView, damagedLink, packPosition, setAddress, unpackPosition } from "./address.js";
import { ask, frameAfter } from "./api.js";
import { makeOffer } from "./move-input.js";
import { reasonOf } from "./notices.js";
import { nextOwnPuzzle, onOwnPuzzleChosen, showOwnPuzzles } from "./own-puzzles.js";
import { button, field, playOut, present, showCaption, write } from "./page.js";
import { keep, recall } from "./store.js";
import { puzzleTitle } from "./words.js";
/** @import {Fields} from "./address.js" */
/** @import {Frame} from "./api.js" */

/**
 * @typedef {object} Puzzle
 * @property {{position: string, isDefence: boolean, plies: number}} key What the engine needs to judge a move.
 * @property {string} task
 * @property {Frame} frame
 * @property {{moveNumber: number, wasMissed: boolean} | null} inGame
 */

/**
 * @typedef {object} Attempt
 * @property {Fields} link What brings the puzzle back.
 * @property {Puzzle} puzzle What is left to solve.
 * @property {Frame[]} frames From the first position to that of `puzzle`.
 * @property {Frame[]} beyond What is shown after that.
 * @property {"open" | "judging" | "wrong" | "solved" | "shown"} stage
 * @property {string} remark
 * @property {string | null} advice
 */

const form = find(document, "#puzzle-choice", HTMLFormElement);

/** @type {Attempt | null} Each change makes a new one, so that work for an old one can tell. */
let attempt = recall("puzzle", null);
/** Counts the requests for a puzzle. */
let requests = 0;

const isOpen = () => currentView() === "puzzles";

/** @param {Puzzle} puzzle */
function task({ key, task }) {
  return key.isDefence || key.plies < 3 ? task : `${task} That is ${Math.ceil(key.plies / 2)} moves of yours.`;
}

export function showPuzzles() {
  showOwnPuzzles();
  return attempt || requests > 0 ? stopWaiting() : fetchPuzzle();
}

/** Goes back to the attempt as it was before an answer was awaited. */
function stopWaiting() {
  requests++;
  showButtons(false);
  if (attempt) return update(attempt.stage === "judging" ? { stage: "open", beyond: [] } : {});
  showCaption({ headline: "No puzzle", detail: "Choose a task and a grade, or go to the next puzzle." });
}

/** @param {URLSearchParams} link By a seed, as the form has it, or by a position and a length. */
export async function followPuzzleLink(link) {
  const theme = link.get("theme") ?? "win";
  if (theme !== "win" && theme !== "defence") throw damagedLink(`there is no task "${theme}"`);
  const number = (/** @type {string} */ name, /** @type {number} */ least, /** @type {number} */ most) => {
    const value = Number(link.get(name) || NaN);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw damagedLink(`its ${name} must be a whole number from ${least} to ${most}`);
  };
  const position = link.get("position");
  if (position === null) {
    const choice = { theme, grade: number("grade", 1, 5), seed: number("seed", 0, Number(field(form, "seed").max)) };
    for (const [name, value] of Object.entries(choice)) field(form, name).value = String(value);
    return fetchPuzzle();
  }
  const key = { position: unpackPosition(position), isDefence: theme === "defence", plies: number("plies", 1, 10) };
  const puzzle = await makePuzzle({ linkedPuzzle: key }).catch((error) => Promise.reject(damagedLink(reasonOf(error))));
  if (puzzle) await begin(puzzle);
}

/** @param {boolean} isWaiting */
function showButtons(isWaiting) {
  const stage = isWaiting ? "judging" : attempt?.stage;
  const isOver = stage === "solved" || stage === "shown";
  button("puzzle-stop").hidden = stage !== "judging";
  button("puzzle-again").hidden = stage !== "wrong";
  button("puzzle-hint").hidden = stage !== "open";
  button("puzzle-solution").hidden = stage !== "open" && stage !== "wrong";
  button("puzzle-next").classList.toggle("main", isOver);
  write("puzzle-next", attempt?.link.position && !nextOwnPuzzle(attempt.frames[0]) ? "New puzzle" : "Next puzzle");
}

/** @param {Partial<Attempt>} changes */
async function update(changes) {
  if (!attempt) return;
  keep("puzzle", (attempt = { ...attempt, ...changes }));
  const { link, puzzle, frames, beyond, stage, remark, advice } = attempt;
  setAddress(link, "puzzle");
  showButtons(false);
  await present({
    frames: [...frames, ...beyond],
    headline: {
      open: puzzleTitle(puzzle.key),
      judging: "Checking…",
      wrong: "Not that one",
      solved: "Solved!",
      shown: "The solution",
    }[stage],
    detail: remark || (stage === "open" ? task(puzzle) : ""),
    token: puzzle.frame.side,
    tone: stage === "solved" ? "good" : stage === "wrong" ? "bad" : undefined,
    advice,
    onMove: stage === "open" ? judge : undefined,
  });
}

/**
 * @param {Puzzle} puzzle
 * @param {Fields} [link] Unless its position is to stand for it.
 */
function begin(puzzle, link) {
  const { position, isDefence, plies } = puzzle.key;
  link ??= { theme: isDefence ? "defence" : "win", plies, position: packPosition(position) };
  requests++;
  attempt = { link, puzzle, frames: [puzzle.frame], beyond: [], stage: "open", remark: "", advice: null };
  return update({});
}

/**
 * @param {object} question
 * @returns {Promise<Puzzle | null>}
 */
function makePuzzle(question) {
  const request = ++requests;
  showCaption({ headline: "Making a puzzle…" });
  makeOffer(null, {});
  showButtons(true);
  return askOrGiveUp(question, () => isOpen() && request === requests);
}

async function fetchPuzzle() {
  if (!form.reportValidity()) return;
  const [theme, grade, seed] = ["theme", "grade", "seed"].map((name) => field(form, name).value);
  keep("puzzle-choice", { theme, grade, seed });
  const choice = { theme, grade: Number(grade), seed: Number(seed) };
  const puzzle = await makePuzzle({ puzzle: choice });
  // The seed does not come last, as a link that is cut short would give another puzzle.
  if (puzzle) await begin(puzzle, { theme, seed, grade });
}

/**
 * @param {object} question
 * @param {() => boolean} isWanted
 */
function askOrGiveUp(question, isWanted) {
  return ask(question, isWanted).catch((error) => {
    if (isWanted()) stopWaiting();
    throw error;
  });
}

/**
 * Asks about the attempt as it stands.
 * @param {object} question
 */
function askWhileUnchanged(question) {
  const mine = attempt;
  showButtons(true);
  return askOrGiveUp(question, () => isOpen() && attempt === mine);
}

/** @param {Frame[]} frames Played out after those that are shown. */
function playOn(frames) {
  let expected = attempt;
  return playOut(
    frames.length,
    () => isOpen() && attempt === expected,
    (step) => {
      const shown = update({ beyond: [...(attempt?.beyond ?? []), frames[step]] });
      expected = attempt;
      return shown;
    },
  );
}

/** @param {string} move */
async function judge(move) {
  if (!attempt) return;
  const { puzzle, frames } = attempt;
  const tried = await frameAfter(puzzle.frame, move);
  update({ stage: "judging", beyond: [tried], remark: "", advice: null });
  const ruling = await askWhileUnchanged({ attempt: { key: puzzle.key, move } });
  if (!ruling) return;
  if (ruling.rest) {
    const remark = `Right. The reply was ${ruling.rest.frame.move}.`;
    return update({
      stage: "open",
      puzzle: ruling.rest,
      frames: [...frames, tried, ruling.rest.frame],
      beyond: [],
      remark,
    });
  }
  if (ruling.solved)
    return update({
      stage: "solved",
      beyond: ruling.solved,
      remark: puzzle.key.isDefence ? "That move holds." : "That is five in a row.",
    });
  await update({ stage: "wrong", remark: ruling.reason });
  playOn(ruling.refutation);
}

/** @returns {Promise<Frame[] | null>} */
function solution() {
  return askWhileUnchanged({ solution: attempt?.puzzle.key });
}

const choice = recall("puzzle-choice", { theme: "win", grade: "2", seed: String(Math.floor(1e6 * Math.random())) });
for (const [name, value] of Object.entries(choice)) field(form, name).value = value;
form.onchange = fetchPuzzle;
form.addEventListener("submit", (event) => event.preventDefault());

button("puzzle-again").onclick = () => update({ stage: "open", beyond: [], remark: "" });
button("puzzle-stop").onclick = stopWaiting;
button("puzzle-next").onclick = () => {
  const own = attempt && nextOwnPuzzle(attempt.frames[0]);
  if (own) return begin(own);
  field(form, "seed").stepUp();
  return fetchPuzzle();
};
button("puzzle-hint").onclick = async () => {
  const frames = await solution();
  const move = frames?.[0].move;
  if (move && attempt?.advice) update({ advice: move, remark: `The move is ${move}.` });
  else if (move) update({ advice: move.split(" ")[0], remark: "The cell is marked. Ask again for the whole move." });
};
button("puzzle-solution").onclick = async () => {
  update({ stage: "judging", beyond: [], remark: "", advice: null });
  const frames = await solution();
  if (!frames) return;
  await update({ stage: "shown", remark: frames.map((frame) => frame.move).join("; ") });
  playOn(frames);
};
onOwnPuzzleChosen((puzzle) => begin(puzzle).then(() => scrollTo(0, 0)));
