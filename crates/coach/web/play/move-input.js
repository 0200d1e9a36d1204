// Making a move on the board, by pointer or by keyboard: first a cell, then an arrow.

import { find } from "../dom.js";
import { currentView } from "./address.js";
import { ARROWS, atRest, board, cells, putStone, turn, twists } from "./board.js";
import { keep, recall } from "./store.js";
import { SIDE_NAMES, ratingSign, ratingWords } from "./words.js";
/** @import {Frame, Rating} from "./api.js" */

/**
 * @typedef {object} Offer What the board takes, and what it shows to help.
 * @property {(move: string) => Promise<unknown>} [onMove]
 * @property {string} [occasion] A stone that waits is dropped when this changes.
 * @property {(cell: string) => void} [onCell] In place of moves.
 * @property {Record<string, Rating>} [ratings] By cell and by move.
 * @property {string | null} [best] The move that is rated highest.
 * @property {string | null} [advice] A move or a cell to point at.
 */

/** @type {Record<string, [number, number]>} */
const KEY_STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** @type {Frame | null} Null while the board is not at rest on it. */
let frame = null;
/** @type {Offer} */
let offer = {};
/** @type {{where: string, cell: string | null}} The stone that waits for its twist. */
let waiting = recall("waiting", { where: "", cell: null });

/** A stone that is tried in analysis must not turn up in the game, nor one of this game in the next. */
function where() {
  return `${currentView()} ${offer.occasion} ${frame?.position}`;
}

/** @returns {string | null} The cell of a stone that waits for its twist. */
export function placedCell() {
  return offer.onMove && waiting.where === where() ? waiting.cell : null;
}

/**
 * @param {Frame | null} atRestOn
 * @param {Offer} newOffer
 */
export function makeOffer(atRestOn, newOffer) {
  [frame, offer] = [atRestOn, newOffer];
  if (frame) putStone(placedCell(), frame.side);
  if (frame && !placedCell()) turn();
  label();
}

/** @param {string | null} cell */
export function place(cell) {
  keep("waiting", (waiting = { where: where(), cell }));
  turn();
  makeOffer(frame, offer);
  board.dispatchEvent(new Event("placement"));
}

function label() {
  const placed = placedCell();
  const [[bestCell, bestTwist], [advisedCell, advisedTwist]] = [offer.best, offer.advice].map(
    (move) => move?.split(" ") ?? [],
  );
  if (!placed && document.activeElement?.matches(".twist")) focusBoard();
  [...cells].forEach(([name, cell], index) => {
    const stone = /** @type {"w" | "b" | undefined} */ (cell.dataset.stone);
    const words = `${name}, row ${Math.floor(index / 6) + 1}, column ${(index % 6) + 1}, ${stone ? SIDE_NAMES[stone].toLowerCase() : "empty"}`;
    cell.setAttribute("aria-disabled", String(!offer.onCell && !(offer.onMove && (!stone || name === placed))));
    annotate(cell, words, placed ? "" : name, !placed && bestCell === name, !placed && advisedCell === name);
  });
  for (const [name, arrow] of twists) {
    arrow.disabled = !placed;
    const words = `Twist block ${name[0]} ${name[1] === "R" ? "right, clockwise" : "left, anticlockwise"}`;
    annotate(
      arrow,
      words,
      `${placed} ${name}`,
      bestCell === placed && bestTwist === name,
      advisedCell === (placed ?? advisedCell) && advisedTwist === name,
    );
  }
}

/**
 * @param {HTMLElement} button
 * @param {string} words
 * @param {string} rated Its key among the ratings.
 * @param {boolean} isBest
 * @param {boolean} isAdvised
 */
function annotate(button, words, rated, isBest, isAdvised) {
  const rating = offer.ratings?.[rated];
  const mark = find(button, ".mark", HTMLElement);
  if (rating) rate(mark, rating);
  else mark.replaceChildren();
  mark.classList.toggle("best", isBest);
  button.classList.toggle("advised", isAdvised);
  button.setAttribute(
    "aria-label",
    [words, rating && ratingWords(rating), isAdvised && "the hint"].filter(Boolean).join(", "),
  );
}

/**
 * Makes an element show a rating.
 * @param {HTMLElement} mark
 * @param {Rating} rating
 */
export function rate(mark, rating) {
  mark.className = `mark ${rating.verdict ?? "guess"}`;
  mark.style.setProperty("--share", String(rating.share ?? 0));
  mark.textContent = ratingSign(rating);
  return mark;
}

/** @param {string} move */
async function commit(move) {
  const [before, beforeOffer] = [frame, offer];
  keep("waiting", (waiting = { where: "", cell: null }));
  makeOffer(null, {});
  board.dispatchEvent(new Event("placement"));
  try {
    await beforeOffer.onMove?.(move);
  } finally {
    await atRest();
    // A move that was refused has brought no new frame.
    if (!frame) makeOffer(before, beforeOffer);
  }
}

/** @param {HTMLElement} cell */
function focusCell(cell) {
  for (const each of cells.values()) each.tabIndex = each === cell ? 0 : -1;
  cell.focus({ preventScroll: true });
}

export function focusBoard() {
  find(board, '.cell[tabindex="0"]', HTMLElement).focus({ preventScroll: true });
}

/**
 * The neighbour of an arrow that lies furthest in a direction, or the arrow itself if none does.
 * @param {string} name
 * @param {[number, number]} step
 */
function arrowTowards(name, [down, right]) {
  const ring = Object.keys(ARROWS);
  const reach = (/** @type {string} */ arrow) => right * ARROWS[arrow][0] + down * ARROWS[arrow][1];
  const near = [0, -1, 1].map((step) => ring[(ring.indexOf(name) + step + ring.length) % ring.length]);
  return near.reduce((best, arrow) => (reach(arrow) > reach(best) ? arrow : best));
}

for (const [name, cell] of cells) {
  cell.addEventListener("click", ({ detail: clickCount }) => {
    focusCell(cell);
    if (offer.onCell) return offer.onCell(name);
    if (!frame || !offer.onMove || frame.stones[name]) return;
    // The second half of a double click does not take the stone back.
    place(placedCell() === name && clickCount < 2 ? null : name);
    if (frame.winningCells.includes(name)) commit(name);
  });
}

for (const [name, arrow] of twists) {
  const endPreview = () => placedCell() && arrow.classList.contains("previewed") && turn();
  for (const event of ["pointerenter", "focus"]) arrow.addEventListener(event, () => placedCell() && turn(name));
  arrow.addEventListener("blur", endPreview);
  // A finger leaves an arrow just before its tap counts.
  arrow.addEventListener("pointerleave", () => setTimeout(endPreview, 60));
  arrow.addEventListener("click", () => placedCell() && commit(`${placedCell()} ${name}`));
}

board.addEventListener("keydown", (event) => {
  const name = event.target instanceof HTMLElement ? (event.target.dataset.name ?? "") : "";
  const [placed, step] = [placedCell(), KEY_STEPS[event.key]];
  if (event.key === "Escape") place(null);
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (placed) {
    const next = twists.has(name)
      ? arrowTowards(name, step)
      : [...twists.keys()].find((twist) => twist[0] === placed[0]);
    twists.get(next ?? "")?.focus();
  } else {
    const index = [...cells.keys()].indexOf(name);
    const [row, column] = [Math.floor(index / 6) + step[0], (index % 6) + step[1]].map((line) => (line + 6) % 6);
    focusCell([...cells.values()][6 * row + column]);
  }
});
