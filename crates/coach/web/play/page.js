// What the views share: which of them is open, the board with its caption, and complaints.

import { find, html } from "../dom.js";
import { pause } from "./api.js";
import { board, showLine } from "./board.js";
import { makeOffer, placedCell } from "./move-input.js";
import { capitalised, other } from "./words.js";
/** @import {Frame, Side} from "./api.js" */
/** @import {Offer} from "./move-input.js" */

/**
 * @typedef {object} Caption
 * @property {Frame[]} frames The last is shown.
 * @property {string} headline
 * @property {string} [detail]
 * @property {Side | "tie" | null} [token] The stone beside the headline.
 * @property {"good" | "bad"} [tone]
 */
/** @typedef {Caption & Offer} Scene */

const BETWEEN_MOVES = 650;
const COMPLAINT_TIME = 6000;

/** @type {Scene | null} */
let scene = null;
let complaintTimer = 0;

export function currentView() {
  return location.hash.slice(1) || "play";
}

/** @param {string} view */
export function openView(view) {
  if (view === currentView()) dispatchEvent(new Event("hashchange"));
  else location.hash = view;
}

/** @param {string} id */
export function part(id) {
  return find(document, `#${id}`, HTMLElement);
}

/** @param {string} id */
export function button(id) {
  return find(document, `#${id}`, HTMLButtonElement);
}

/**
 * Sets a text only if it is new, as a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/**
 * Brings the board to a scene. The caption waits for the moves, so as to give nothing away.
 * @param {Scene} next
 * @returns {Promise<boolean>} Whether it is still the scene to show.
 */
export async function present(next) {
  scene = next;
  const frame = next.frames[next.frames.length - 1];
  if (board.dataset.position !== frame.position) makeOffer(null, {});
  await showLine(next.frames);
  if (scene !== next) return false;
  makeOffer(frame, next);
  caption();
  return true;
}

function caption() {
  if (!scene) return;
  part("status").className = scene.tone ?? "";
  part("turn").className = `token ${scene.token ?? ""}`;
  write("headline", scene.headline);
  write("detail", placedCell() ? "Now twist a block with one of the arrows." : (scene.detail ?? ""));
}

/**
 * Takes steps slowly enough to follow.
 * @param {number} count
 * @param {() => boolean} isWanted
 * @param {(step: number) => unknown} take
 */
export async function playOut(count, isWanted, take) {
  for (let step = 0; step < count; step++) {
    if (step > 0) await pause(BETWEEN_MOVES);
    if (!isWanted()) return;
    await take(step);
  }
}

/**
 * Fills a list with the moves of a line.
 * @param {string} id
 * @param {Frame[]} frames
 * @param {number} current
 * @returns {HTMLElement[]} The button of each move.
 */
export function listMoves(id, frames, current) {
  const hadFocus = part(id).contains(document.activeElement);
  const buttons = frames.slice(1).map(({ move, side }, index) => {
    const token = html("span", { class: `token ${other(side)}` });
    const attributes = { value: index + 1, ...(index + 1 === current && { "aria-current": "step" }) };
    return html("button", attributes, html("small", {}, `${index + 1} `), token, move ?? "");
  });
  part(id).replaceChildren(...buttons.map((entry) => html("li", {}, entry)));
  if (hadFocus) buttons[current - 1]?.focus();
  return buttons;
}

/**
 * @param {string} id Of a list of moves.
 * @param {(number: number) => void} choose
 */
export function onMoveChosen(id, choose) {
  part(id).addEventListener("click", ({ target }) => {
    const entry = target instanceof Element && target.closest("button");
    if (entry) choose(Number(entry.value));
  });
}

/** @param {string} reason */
export function complain(reason) {
  Object.assign(part("complaint"), { hidden: false, textContent: capitalised(reason) });
  clearTimeout(complaintTimer);
  complaintTimer = setTimeout(() => (part("complaint").hidden = true), COMPLAINT_TIME);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @returns {HTMLInputElement} Or a list, or a group of radio buttons, which have a value too.
 */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

board.addEventListener("placement", caption);
