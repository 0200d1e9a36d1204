// The game that analysis and review look at, with a place in it and one variation.

import { find } from "../dom.js";
import { keep, recall } from "./api.js";
import { game, opponents } from "./game.js";
import { proposeGame } from "./new-game.js";
import { button, listMoves, onMoveChosen, openView, part, playOut, write } from "./page.js";
import { SIDE_NAMES, capitalised, other } from "./words.js";
/** @import {Frame, Players} from "./api.js" */

/**
 * @typedef {object} Study
 * @property {Players | null} players Null for a bare position.
 * @property {Frame[]} frames Of the game itself.
 * @property {string | null} result How the game ended, if it has.
 * @property {string[]} notes What was assumed in reading it.
 * @property {boolean} isLive It is the game that is being played, and no file.
 * @property {number} revision Of the game that is being played, when this was taken up.
 * @property {{from: number, frames: Frame[]} | null} variation What follows the frame `from` instead.
 * @property {number} at A place in `line()`.
 * @property {Pick<Study, "variation" | "at"> | null} aside Where analysis was, while review shows its own lines.
 */
/** @typedef {{players: Players | null, frames: Frame[], result?: string | null, notes?: string[]}} Subject */

/** @type {Study} Each change makes a new one, so that work for an old one can tell. */
export let study = recall("study", studyOf(game, true));
/** @type {() => unknown} Draws the view that is open. */
let redraw = () => null;

/**
 * @param {Subject} subject
 * @param {boolean} isLive
 * @returns {Study}
 */
function studyOf({ players, frames, result = null, notes = [] }, isLive) {
  const at = frames.length - 1;
  return { players, frames, result, notes, isLive, revision: game.revision, variation: null, at, aside: null };
}

/** @param {Subject} subject */
export function takeUp(subject) {
  keep("study", (study = studyOf(subject, subject === game)));
}

/** Takes up the game that is being played, if it has gone on since. */
export function catchUp() {
  if (study.revision !== game.revision) takeUp(game);
}

/** @param {() => unknown} draw Shows the study, now and after each change. */
export function analyseWith(draw) {
  redraw = draw;
  return change({ ...(study.aside?.variation && study.aside), aside: null });
}

/**
 * Review is about the game itself, so a variation waits for the return to analysis.
 * @param {() => unknown} draw Shows the study, now and after each change.
 */
export function reviewWith(draw) {
  const { variation, at, aside } = study;
  redraw = draw;
  return change(aside ? {} : { aside: { variation, at }, variation: null, at: Math.min(at, variation?.from ?? at) });
}

function isCurrentGame() {
  return study.isLive && study.revision === game.revision;
}

/** @param {Partial<Study>} changes */
export function change(changes) {
  keep("study", (study = { ...study, ...changes }));
  return redraw();
}

/** The game, or the variation with the moves before it. */
export function line() {
  const { frames, variation } = study;
  return variation ? [...frames.slice(0, variation.from + 1), ...variation.frames] : frames;
}

/**
 * Goes on from the present frame with others, of which `steps` are taken at once.
 * @param {Frame[]} frames
 * @param {number} steps
 */
export function branch(frames, steps) {
  const whole = [...line().slice(0, study.at + 1), ...frames];
  const from = whole.findIndex((frame, index) => frame.position !== study.frames[index]?.position) - 1;
  return change({ variation: from < 0 ? null : { from, frames: whole.slice(from + 1) }, at: study.at + steps });
}

/**
 * Steps to the end of the line, unless the person takes over.
 * @param {() => boolean} isOpen
 */
export function playToTheEnd(isOpen) {
  let expected = study;
  return playOut(
    line().length - 1 - study.at,
    () => study === expected && isOpen(),
    () => {
      const shown = change({ at: study.at + 1 });
      expected = study;
      return shown;
    },
  );
}

/** @param {Players["w"]} player */
function withLevel({ name, opponent }) {
  return opponent === null ? name : `${name} (${opponents.list[opponent].name})`;
}

/** @returns {HTMLElement[]} The button of each move. */
export function showMoves() {
  const [frames, { at, variation, players }] = [line(), study];
  write("subject", players ? `${withLevel(players.w)} – ${withLevel(players.b)}` : "A position");
  write("result", variation ? "" : capitalised(study.result ?? ""));
  write("notes", study.notes.map((note) => `${capitalised(note)}.`).join(" "));
  button("leave-variation").hidden = !variation;
  button("current-game").hidden = isCurrentGame() || variation !== null;
  button("play-from-here").disabled = frames[at].outcome !== null;
  for (const id of ["to-start", "back"]) part(id).ariaDisabled = String(at === 0);
  for (const id of ["forward", "to-end"]) part(id).ariaDisabled = String(at === frames.length - 1);
  find(document, "#position", HTMLInputElement).value = frames[at].position;
  const buttons = listMoves("study-moves", frames, at);
  for (const entry of variation ? buttons.slice(variation.from) : []) entry.classList.add("variation");
  return buttons;
}

/** @param {number} at */
function goTo(at) {
  change({ at: Math.max(0, Math.min(at, line().length - 1)) });
}

/** The study's own players, or where it names none, a person to move against the AI. */
function likelyPlayers() {
  const { players } = study;
  if (players && (players.w.name !== SIDE_NAMES.w || players.b.name !== SIDE_NAMES.b)) return players;
  const person = { name: "", opponent: null };
  return { w: person, b: person, [other(line()[study.at].side)]: { name: "", opponent: opponents.usual } };
}

button("to-start").onclick = () => goTo(0);
button("back").onclick = () => goTo(study.at - 1);
button("forward").onclick = () => goTo(study.at + 1);
button("to-end").onclick = () => goTo(Infinity);
button("leave-variation").onclick = () =>
  change({ variation: null, at: Math.min(study.at, study.variation?.from ?? 0) });
button("play-from-here").onclick = () => proposeGame(likelyPlayers(), line().slice(0, study.at + 1));
button("current-game").onclick = () => change(studyOf(game, true));
button("review-game").onclick = () => {
  if (!isCurrentGame()) takeUp(game);
  openView("review");
};
onMoveChosen("study-moves", goTo);
onMoveChosen("game-moves", (at) => {
  keep("study", (study = { ...studyOf(game, true), at }));
  openView("analysis");
});

addEventListener("keydown", (event) => {
  const id = { Home: "to-start", ArrowLeft: "back", ArrowRight: "forward", End: "to-end" }[event.key];
  const isForAnother =
    event.defaultPrevented ||
    event.altKey ||
    event.metaKey ||
    (event.target instanceof Element && event.target.closest("input, dialog"));
  if (!id || isForAnother || !part(id).checkVisibility()) return;
  event.preventDefault();
  part(id).click();
});
