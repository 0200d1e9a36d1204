// The game that analysis and review look at, with a place in it and one variation.

import { find } from "../dom.js";
import { currentView, damagedLink, openView, setAddress } from "./address.js";
import { leadsTo } from "./api.js";
import { framesOf, gameFields, playersOf } from "./game-link.js";
import { game, gameVersion, onGameChange } from "./game.js";
import { proposeGame } from "./new-game.js";
import { button, listMoves, onMoveChosen, part, playOut, write } from "./page.js";
import { opponents, pairing } from "./players.js";
import { keep, recall } from "./store.js";
import { SIDE_NAMES, capitalised, other } from "./words.js";
/** @import {Frame, Players} from "./api.js" */

/**
 * @typedef {object} Study
 * @property {Players | null} players Null for a bare position.
 * @property {Frame[]} frames Of the game itself.
 * @property {string | null} result How the game ended, if it has.
 * @property {string[]} notes What was assumed in reading it.
 * @property {boolean} isLive It is the game that is being played, and no file.
 * @property {string} version Of the game that is being played, when this was taken up.
 * @property {{from: number, frames: Frame[]} | null} variation What follows the frame `from` instead.
 * @property {number} at A place in `line()`.
 * @property {Pick<Study, "variation" | "at"> | null} aside Where analysis was, while review shows its own lines.
 */
/** @typedef {{players: Players | null, frames: Frame[], result?: string | null, notes?: string[]}} Subject */

/** @type {Study} Each change makes a new one, so that work for an old one can tell. */
export let study = recall("study", studyOf(game, true));
/** @type {() => unknown} Draws the view that is open. */
let redraw = () => null;
/** @type {{study: Study, during: number} | null} Review returns to this during the game that was begun from it. */
let bookmark = recall("bookmark", null);

/**
 * @param {Subject} subject
 * @param {boolean} isLive
 * @returns {Study}
 */
function studyOf({ players, frames, result = null, notes = [] }, isLive) {
  const at = frames.length - 1;
  return { players, frames, result, notes, isLive, version: gameVersion(), variation: null, at, aside: null };
}

/** @param {Subject} subject */
export function takeUp(subject) {
  keep("bookmark", (bookmark = null));
  keep("study", (study = studyOf(subject, subject === game)));
}

/** @param {URLSearchParams} link */
export async function followStudyLink(link) {
  const frames = await framesOf(link);
  const at = Number(link.get("at") ?? frames.length - 1);
  if (!frames[at]) throw damagedLink(`its game has no move ${link.get("at")}`);
  takeUp({ players: playersOf(link), frames });
  keep("study", (study = { ...study, at }));
}

/** Takes up the game that is being played, if it has gone on since. */
export function catchUp() {
  if (study.version !== gameVersion()) keep("study", (study = studyOf(game, true)));
}

/** @returns {Partial<Study>} What brings a study of the live game up to date. One who has stepped aside stays there. */
function latestMoves() {
  if (!study.isLive || isCurrentGame()) return {};
  const { frames, variation, at, aside } = study;
  const hasPlace = (variation ?? aside?.variation) || at < frames.length - 1;
  return { ...studyOf(game, true), ...(hasPlace && leadsTo(frames, game.frames) && { variation, at, aside }) };
}

/** @param {() => unknown} draw Shows the study, now and after each change. */
export function analyseWith(draw) {
  redraw = draw;
  study = { ...study, ...latestMoves() };
  return change({ ...(study.aside?.variation && study.aside), aside: null });
}

/**
 * Review is about the game itself, so a variation waits for the return to analysis.
 * @param {() => unknown} draw Shows the study, now and after each change.
 */
export function reviewWith(draw) {
  if (study.isLive && bookmark?.during === game.started)
    study = { ...bookmark.study, isLive: false, version: gameVersion() };
  const { variation, at, aside } = study;
  redraw = draw;
  return change(aside ? {} : { aside: { variation, at }, variation: null, at: Math.min(at, variation?.from ?? at) });
}

function isCurrentGame() {
  return study.isLive && study.version === gameVersion();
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

/** @returns {HTMLElement[]} The button of each move. */
export function showMoves() {
  const [frames, { at, variation, players }] = [line(), study];
  write("subject", players ? pairing(players) : study.frames.length > 1 ? "A game" : "A position");
  write("result", variation ? "" : capitalised(study.result ?? ""));
  write("notes", study.notes.map((note) => `${capitalised(note)}.`).join(" "));
  button("leave-variation").hidden = !variation;
  button("current-game").hidden = isCurrentGame() || variation !== null;
  button("play-from-here").disabled = frames[at].outcome !== null;
  for (const id of ["to-start", "back"]) part(id).ariaDisabled = String(at === 0);
  for (const id of ["forward", "to-end"]) part(id).ariaDisabled = String(at === frames.length - 1);
  find(document, "#position", HTMLInputElement).value = frames[at].position;
  showAddress();
  const buttons = listMoves("study-moves", frames, at);
  for (const entry of variation ? buttons.slice(variation.from) : []) entry.classList.add("variation");
  return buttons;
}

/** A link to a review has the game alone. One to an analysis has the variation in its place. */
function showAddress() {
  const isReview = currentView() === "review";
  const frames = isReview ? study.frames : line();
  const at = isReview ? Math.min(study.at, study.variation?.from ?? Infinity) : study.at;
  setAddress(gameFields(frames, study.players, { at: at < frames.length - 1 ? at : null }), "study");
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
button("play-from-here").onclick = () => {
  const [left, isKept] = [study, study.frames.length > 1 && (currentView() === "review" || !study.isLive)];
  proposeGame(likelyPlayers(), line().slice(0, study.at + 1), () =>
    keep("bookmark", (bookmark = isKept ? { study: left, during: game.started } : null)),
  );
};
button("current-game").onclick = () => {
  takeUp(game);
  openView(currentView());
};
button("review-game").onclick = () => {
  if (!isCurrentGame() || bookmark) takeUp(game);
  openView("review");
};
// A review would begin again with each move, so it only offers the current game.
onGameChange(() => {
  if (currentView() === "analysis" && study.isLive && !isCurrentGame()) change(latestMoves());
  else button("current-game").hidden = isCurrentGame() || study.variation !== null;
});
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
