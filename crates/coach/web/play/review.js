// Review: where a game turned, why, and a second try at each mistake.

import { find, html } from "../dom.js";
import { currentView } from "./address.js";
import { ask, frameAfter, written } from "./api.js";
import { drawGraph } from "./graph.js";
import { reasonOf } from "./notices.js";
import { button, part, present, write } from "./page.js";
import { keep, recall } from "./store.js";
import { change, line, playToTheEnd, showMoves, study } from "./study.js";
import { SIDE_NAMES, capitalised } from "./words.js";
/** @import {Frame} from "./api.js" */
/** @import {Scene} from "./page.js" */

/**
 * @typedef {object} Mistake
 * @property {object} key What the engine needs to judge another move in its place.
 * @property {string} words
 * @property {string} sign
 * @property {Frame[]} punishment From the move that was played.
 * @property {Frame[]} better
 * @property {boolean} isBetterCutShort The proof of its next move takes too long.
 * @property {boolean} onlyHastensLoss The other move loses too, but later.
 */
/** @typedef {{standing: string, whiteShare: number, isProved: boolean, mistake: Mistake | null}} Judged */

const progress = find(document, "#review-progress", HTMLProgressElement);

/** @type {{of: string, moves: Judged[], conclusion: string, memoryNote: string | null} | null} */
let review = recall("review", null);
/** @type {{of: string} | null} The review that is being made. */
let awaited = null;
/** @type {{of: string, reason: string} | null} One that is not begun again unless the person asks. */
let stopped = null;
/** @type {{of: unknown, caption: Omit<Scene, "frames">} | null} What is said of a variation. */
let lesson = null;

const isOpen = () => currentView() === "review";
const judged = () => (review?.of === subject() ? review.moves : []);

/** The question that a review of the study answers, as JSON. */
function subject() {
  const { frames, players } = study;
  const names = [players?.w.name ?? SIDE_NAMES.w, players?.b.name ?? SIDE_NAMES.b];
  return JSON.stringify({ review: { game: written(frames), names } });
}

/** The index of the move in question: the one that a variation replaces, or else the last. */
function focus() {
  return lessonCaption() ? (study.variation?.from ?? 0) : study.at - 1;
}

function lessonCaption() {
  const { variation, at } = study;
  return variation && at >= variation.from && lesson?.of === variation ? lesson.caption : null;
}

export async function showReview() {
  // After a reload, a line that the review was showing has lost its caption.
  if (study.variation && lesson?.of !== study.variation)
    return void change({ variation: null, at: Math.min(study.at, study.variation.from) });
  const [moves, frames] = [judged(), line().slice(0, study.at + 1)];
  const hasMoves = study.frames.length > 1;
  showMoves()
    .slice(0, study.variation?.from)
    .forEach((entry, index) => entry.append(html("b", {}, ` ${moves[index]?.mistake?.sign ?? ""}`)));
  const isStopped = stopped?.of === subject();
  part("reviewing").hidden = !hasMoves || moves.length > 0 || isStopped;
  button("review-again").hidden = !isStopped;
  part("findings").hidden = part("mistake").hidden = moves.length === 0;
  button("next-mistake").disabled = !moves.some((move) => move.mistake);
  for (const id of ["show-why", "try-again", "show-better"]) button(id).disabled = !moves[focus()]?.mistake;
  if (moves.length > 0) {
    part("graph").replaceChildren(drawGraph(moves, focus() + 1, (at) => change({ variation: null, at })));
    write("conclusion", review?.conclusion ?? "");
    write("review-memory", review?.memoryNote ?? "");
  } else if (hasMoves && !isStopped && awaited?.of !== subject()) {
    fetchReview();
  }
  await present({ frames, ...(moves.length > 0 ? (lessonCaption() ?? moveCaption()) : waitingCaption()) });
}

function waitingCaption() {
  if (study.frames.length === 1)
    return { headline: "Nothing to review yet", detail: "Play some moves, or open a game." };
  if (stopped?.of === subject()) return { headline: "The review has stopped", detail: stopped.reason };
  return { headline: "Reviewing the game…", detail: "Each move is searched, and solved where that can be." };
}

async function fetchReview() {
  const mine = (awaited = { of: subject() });
  const isWanted = () => isOpen() && awaited === mine && subject() === mine.of;
  Object.assign(progress, { max: study.frames.length - 1, value: 0 });
  try {
    const answer = await ask(JSON.parse(mine.of), isWanted, (done) => (progress.value = done));
    if (answer) keep("review", (review = { ...mine, ...answer }));
  } catch (error) {
    if (isWanted()) stop(capitalised(reasonOf(error)));
  }
  if (awaited !== mine) return;
  awaited = null;
  if (isOpen()) showReview();
}

/** @param {string} reason */
function stop(reason) {
  [awaited, stopped] = [null, { of: subject(), reason }];
  showReview();
}

/** @param {{standing: string, isProved: boolean}} judgement */
function standingWords({ standing, isProved }) {
  return isProved ? `Proved: ${standing}.` : `An estimate: ${standing} for white.`;
}

/** @returns {Omit<Scene, "frames">} */
function moveCaption() {
  const { at, frames } = study;
  if (at === 0) return { headline: "The start", detail: "Step through the game, or go to the next mistake." };
  const { mistake } = judged()[at - 1];
  const detail = `Move ${at}. ${standingWords(judged()[at - 1])}`;
  const headline = `${frames[at].move} ${mistake?.words ?? ""}`;
  return { headline, detail, token: frames[at - 1].side, tone: mistake ? "bad" : undefined };
}

/**
 * Shows other frames in the place of a move and all after it.
 * @param {number} from The index of that move.
 * @param {Frame[]} frames
 * @param {number} steps How many of them are on the board at first.
 * @param {Omit<Scene, "frames">} caption
 */
function teach(from, frames, steps, caption) {
  const variation = { from, frames };
  lesson = { of: variation, caption: { token: study.frames[from].side, ...caption } };
  return change({ variation, at: from + steps });
}

/**
 * @param {number} index
 * @param {string} move
 */
async function judgeTry(index, move) {
  const tried = await frameAfter(study.frames[index], move);
  teach(index, [tried], 1, { headline: `Checking ${move}…` });
  const mine = lesson;
  const isWanted = () => isOpen() && lesson === mine && study.variation === mine?.of;
  const answer = await ask({ retry: { key: judged()[index].mistake?.key, move } }, isWanted).catch(
    (error) =>
      void (
        isWanted() &&
        teach(index, [tried], 1, { headline: `${move} could not be checked`, detail: capitalised(reasonOf(error)) })
      ),
  );
  if (!answer) return;
  const standing = standingWords(answer);
  if (answer.isAsGood)
    return teach(index, [tried, ...answer.line], 1, {
      headline: `Yes, ${move} is as good as any`,
      detail: standing,
      tone: "good",
    });
  await teach(index, [tried, ...answer.line], 1, {
    headline: `${move} is not good enough`,
    detail: `${standing} This is what follows.`,
    tone: "bad",
  });
  playToTheEnd(isOpen);
}

button("stop-review").onclick = () => stop("");
button("review-again").onclick = () => {
  stopped = null;
  showReview();
};
button("next-mistake").onclick = () => {
  const flawed = judged().flatMap((move, index) => (move.mistake ? [index] : []));
  change({ variation: null, at: (flawed.find((index) => index > focus()) ?? flawed[0]) + 1 });
};
button("show-why").onclick = async () => {
  const [index, { mistake }] = [focus(), judged()[focus()]];
  if (!mistake) return;
  const detail = `${standingWords(judged()[index])} This is what follows.`;
  await teach(index, mistake.punishment, 1, {
    headline: `Why ${study.frames[index + 1].move} ${mistake.words}`,
    detail,
    tone: "bad",
  });
  playToTheEnd(isOpen);
};
button("show-better").onclick = async () => {
  const [index, { mistake }] = [focus(), judged()[focus()]];
  if (!mistake) return;
  const { move } = mistake.better[0];
  const end = mistake.isBetterCutShort ? " The line stops early, as its next move takes too long to prove." : "";
  await teach(index, mistake.better, 0, {
    headline: mistake.onlyHastensLoss ? `${move} loses too, but later` : `Better was ${move}`,
    detail: `This is how the game could have gone on.${end}`,
    tone: "good",
  });
  playToTheEnd(isOpen);
};
button("try-again").onclick = () => {
  const index = focus();
  const detail = `Find something better than ${study.frames[index + 1].move}. Any move that is as good as the best will do.`;
  teach(index, [], 0, { headline: `Try move ${index + 1} again`, detail, onMove: (move) => judgeTry(index, move) });
};
