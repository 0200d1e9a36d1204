// Puzzles: wins and only defences, from a seed or from the player's own game.

import { counted, find, html } from "../dom.js";
import { ask, frameAfter, keep, recall, written } from "./api.js";
import { button, currentView, field, part, playOut, present, write } from "./page.js";
import { study } from "./study.js";
/** @import {Frame} from "./api.js" */

/**
 * @typedef {object} Puzzle
 * @property {{position: string, isDefence: boolean, plies: number}} key What the program needs to judge a move.
 * @property {string} task
 * @property {Frame} frame
 * @property {{moveNumber: number, wasMissed: boolean} | null} inGame
 */

/**
 * @typedef {object} Attempt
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
function title({ key }) {
  return key.isDefence ? "Find the only defence" : `Win in ${key.plies}`;
}

/** @param {Puzzle} puzzle */
function task({ key, task }) {
  return key.isDefence || key.plies < 3 ? task : `${task} That is ${Math.ceil(key.plies / 2)} moves of yours.`;
}

export function showPuzzles() {
  if (!attempt) return fetchPuzzle();
  // An answer that was awaited when the view was left will not come.
  return update(attempt.stage === "judging" ? { stage: "open", beyond: [] } : {});
}

/** @param {Partial<Attempt>} changes */
async function update(changes) {
  if (!attempt) return;
  keep("puzzle", (attempt = { ...attempt, ...changes }));
  const { puzzle, frames, beyond, stage, remark, advice } = attempt;
  const isOver = stage === "solved" || stage === "shown";
  button("puzzle-again").hidden = stage !== "wrong";
  button("puzzle-hint").hidden = stage === "wrong" || isOver;
  button("puzzle-solution").hidden = isOver;
  button("puzzle-next").classList.toggle("main", isOver);
  await present({
    frames: [...frames, ...beyond],
    headline: {
      open: title(puzzle),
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

/** @param {Puzzle} puzzle */
function begin(puzzle) {
  requests++;
  attempt = { puzzle, frames: [puzzle.frame], beyond: [], stage: "open", remark: "", advice: null };
  return update({});
}

async function fetchPuzzle() {
  if (!form.reportValidity()) return;
  const [theme, grade, seed] = ["theme", "grade", "seed"].map((name) => field(form, name).value);
  keep("puzzle-choice", { theme, grade, seed });
  const request = ++requests;
  write("headline", "Making a puzzle…");
  const puzzle = await ask(
    { puzzle: { theme, grade: Number(grade), seed: Number(seed) } },
    () => isOpen() && request === requests,
  );
  if (puzzle) await begin(puzzle);
}

/**
 * Asks about the attempt as it stands.
 * @param {object} question
 */
function askWhileUnchanged(question) {
  const mine = attempt;
  return ask(question, () => isOpen() && attempt === mine);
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

/** @param {Puzzle} puzzle */
function offerOwn(puzzle) {
  const note = html("span", { class: "note" }, puzzle.inGame?.wasMissed ? "missed" : "found");
  const entry = html("button", {}, `Move ${puzzle.inGame?.moveNumber}: ${title(puzzle).toLowerCase()}`, note);
  entry.onclick = () => begin(puzzle).then(() => scrollTo(0, 0));
  return entry;
}

const choice = recall("puzzle-choice", { theme: "win", grade: "2", seed: String(Math.floor(1e6 * Math.random())) });
for (const [name, value] of Object.entries(choice)) field(form, name).value = value;
form.onchange = fetchPuzzle;
form.addEventListener("submit", (event) => event.preventDefault());

button("puzzle-again").onclick = () => update({ stage: "open", beyond: [], remark: "" });
button("puzzle-next").onclick = () => {
  field(form, "seed").stepUp();
  fetchPuzzle();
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
button("find-puzzles").onclick = async () => {
  const moves = study.frames.length - 1;
  part("own-puzzles").replaceChildren();
  /** @type {Puzzle[] | null} */
  const found = await ask({ ownPuzzles: written(study.frames) }, isOpen, (done) =>
    write("own-note", `Looking at move ${done} of ${moves}…`),
  );
  write("own-note", found ? `${counted(found.length, "puzzle")} in ${counted(moves, "move")}.` : "");
  part("own-puzzles").replaceChildren(...(found ?? []).map(offerOwn));
};
