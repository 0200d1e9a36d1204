// What the views share: the board with its caption, and lists of moves.

import { find, html } from "../dom.js";
import { pause } from "./api.js";
import { board, isAnimated, showLine } from "./board.js";
import { makeOffer, placedCell } from "./move-input.js";
import { moveWords, other } from "./words.js";
/** @import {Frame, Side} from "./api.js" */
/** @import {Offer} from "./move-input.js" */

/**
 * @typedef {object} Caption
 * @property {string} headline
 * @property {string} [detail]
 * @property {Side | "tie" | null} [token] The stone beside the headline.
 * @property {"good" | "bad"} [tone]
 */
/** @typedef {Caption & Offer & {frames: Frame[], meanwhile?: Caption}} Scene The last frame is shown. */

const BETWEEN_MOVES = 650;

/** @type {Scene | null} */
let scene = null;
/** @type {Caption | null} */
let caption = null;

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
 * Brings the board to a scene. Its caption waits for the moves, so as to give nothing away, and
 * `meanwhile` stands in for it.
 * @param {Scene} next
 * @returns {Promise<boolean>} Whether it is still the scene to show.
 */
export async function present(next) {
  scene = next;
  const frame = next.frames[next.frames.length - 1];
  if (board.dataset.position !== frame.position) makeOffer(null, {});
  if (next.meanwhile && isAnimated(next.frames)) showCaption(next.meanwhile);
  await showLine(next.frames);
  if (scene !== next) return false;
  makeOffer(frame, next);
  showCaption(next);
  return true;
}

/** @param {Caption} next */
export function showCaption(next) {
  caption = next;
  part("status").className = next.tone ?? "";
  part("turn").className = `token ${next.token ?? ""}`;
  write("headline", next.headline);
  write(
    "detail",
    placedCell() ? "Now twist a block with an arrow, or choose the stone again to take it back." : (next.detail ?? ""),
  );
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
 * Fills a list with the moves of a line, and says beneath it how to read one.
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
  write(`${id}-key`, moveWords(frames[current]?.move ?? frames[1]?.move ?? "3/6 1L"));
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

/**
 * Has the browser download a text.
 * @param {string} name
 * @param {string} text
 */
export function offerFile(name, text) {
  html("a", { href: URL.createObjectURL(new Blob([text], { type: "text/plain" })), download: name }).click();
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @returns {HTMLInputElement} Or a list, or a group of radio buttons, which have a value too.
 */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

board.addEventListener("placement", () => caption && showCaption(caption));
