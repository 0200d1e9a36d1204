// Analysis: every move of a position rated, and the best lines.

import { html } from "../dom.js";
import { ask, frameAfter } from "./api.js";
import { game } from "./game.js";
import { rate } from "./move-input.js";
import { currentView, part, present } from "./page.js";
import { branch, change, line, showMoves, study } from "./study.js";
import { SIDE_NAMES, other, outcomeWords, ratingWords, standingWords } from "./words.js";
/** @import {Frame, Rating} from "./api.js" */

/**
 * @typedef {object} Findings
 * @property {Rating} rating
 * @property {Record<string, Rating>} ratings
 * @property {{rating: Rating, frames: Frame[]}[]} lines
 */

export async function showAnalysis() {
  const [mine, { position, outcome }] = [study, line()[study.at]];
  showMoves();
  const hasAiMoved =
    study.isLive && game.frames.slice(1).some((frame) => game.players[other(frame.side)].opponent !== null);
  part("trace").hidden = !hasAiMoved;
  part("searching").hidden = outcome !== null;
  show(null);
  if (outcome) return;
  let drawn = "";
  const update = (/** @type {Findings} */ findings) => drawn !== (drawn = JSON.stringify(findings)) && show(findings);
  const findings = await ask({ analysis: position }, () => study === mine && currentView() === "analysis", update);
  if (!findings) return;
  update(findings);
  part("searching").hidden = true;
}

/** @param {Findings | null} findings */
function show(findings) {
  const frames = line().slice(0, study.at + 1);
  const { side, outcome } = frames[study.at];
  part("lines").replaceChildren(...(findings?.lines ?? []).map(listLine));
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
