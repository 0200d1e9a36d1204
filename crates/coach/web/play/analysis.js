// Analysis: every move of a position rated, and the best lines.

import { html } from "../dom.js";
import { currentView, linkTo, packPosition } from "./address.js";
import { ask, frameAfter } from "./api.js";
import { game } from "./game.js";
import { rate } from "./move-input.js";
import { button, part, present, write } from "./page.js";
import { opponents } from "./players.js";
import { branch, change, line, showMoves, study } from "./study.js";
import { SIDE_NAMES, outcomeWords, ratingWords, standingWords } from "./words.js";
/** @import {Frame, Rating} from "./api.js" */

/**
 * @typedef {object} Findings
 * @property {string | null} memoryNote
 * @property {Rating} rating
 * @property {Record<string, Rating>} ratings
 * @property {{rating: Rating, frames: Frame[]}[]} lines
 */

/** Counts the searches, so that an old one can tell. */
let searches = 0;

export async function showAnalysis() {
  const [mine, { position, outcome }] = [++searches, line()[study.at]];
  showMoves();
  linkToSearches();
  showSearching(outcome ? "done" : "searching");
  show(null);
  if (outcome) return;
  let [drawn, findings] = ["", null];
  const update = (/** @type {Findings} */ soFar) => drawn !== (drawn = JSON.stringify(soFar)) && show(soFar);
  try {
    findings = await ask({ analysis: position }, () => mine === searches && currentView() === "analysis", update);
    if (findings) update(findings);
  } finally {
    if (mine === searches) showSearching(findings ? "done" : "stopped");
  }
}

function linkToSearches() {
  const { position, outcome } = line()[study.at];
  part("search-here").hidden = outcome !== null;
  part("search-here").setAttribute("href", linkTo("search", { position: packPosition(position) }));

  const { frames, players, seed } = game;
  const before = frames.slice(0, -1).findLast(({ side }) => players[side].opponent !== null);
  part("trace").hidden = !study.isLive || !before;
  if (!before) return;
  const ai = opponents.list[Number(players[before.side].opponent)].spec;
  part("trace").setAttribute("href", linkTo("search", { position: packPosition(before.position), ai, seed }));
}

/** @param {"searching" | "stopped" | "done"} state */
function showSearching(state) {
  part("searching").hidden = state !== "searching";
  button("analyse-again").hidden = state !== "stopped";
}

/** @param {Findings | null} findings */
function show(findings) {
  const frames = line().slice(0, study.at + 1);
  const { side, outcome } = frames[study.at];
  part("lines").replaceChildren(...(findings?.lines ?? []).map(listLine));
  write("analysis-memory", findings?.memoryNote ?? "");
  if (outcome)
    return present({
      frames,
      headline: outcomeWords(outcome),
      token: outcome,
      detail: "Step back to see what each move was worth.",
    });
  const mover = `${SIDE_NAMES[side]} to move`;
  const certainty = findings?.rating.verdict ? "Proved" : "An estimate";
  return present({
    frames,
    headline: findings ? standingWords(findings.rating, side) : mover,
    detail: findings ? `${certainty}. ${mover}: choose a cell to see what each twist is worth.` : "",
    token: side,
    ratings: findings?.ratings,
    best: findings?.lines[0].frames[0].move,
    onMove: tryMove,
  });
}

/** @param {string} move */
async function tryMove(move) {
  const [frame, next] = line().slice(study.at);
  if (next?.move === move) change({ at: study.at + 1 });
  else branch([await frameAfter(frame, move)], 1);
}

/** @param {{rating: Rating, frames: Frame[]}} expected */
function listLine({ rating, frames }) {
  const moves = frames.map((frame, index) => {
    const entry = html("button", index > 0 ? { tabindex: -1 } : {}, frame.move ?? "");
    entry.onclick = () => branch(frames, index + 1);
    return entry;
  });
  return html("li", {}, rate(html("span", { role: "img", "aria-label": ratingWords(rating) }), rating), ...moves);
}

button("stop-analysis").onclick = () => {
  searches++;
  showSearching("stopped");
};
button("analyse-again").onclick = showAnalysis;
