// The board: its cells and arrows, and the motion from one frame to the next.

import { find, html, svg } from "../dom.js";
import { pause } from "./api.js";
import { SIDE_NAMES, other } from "./words.js";
/** @import {Frame, Side} from "./api.js" */

/** A board that is further behind than this jumps. */
const MOST_MOVES_ANIMATED = 2;
const BEFORE_TWIST = 420;
/**
 * Clockwise round the board, with the middle of each arrow in hundredths of its width.
 * @type {Record<string, [number, number]>}
 */
export const ARROWS = {
  "1R": [29, 5.25],
  "2L": [71, 5.25],
  "2R": [94.75, 29],
  "4L": [94.75, 71],
  "4R": [71, 94.75],
  "3L": [29, 94.75],
  "3R": [5.25, 71],
  "1L": [5.25, 29],
};

export const board = find(document, "#board", HTMLElement);
const blocks = [1, 2, 3, 4].map(() => html("div", { class: "block" }));
const fives = svg("svg", { class: "fives", viewBox: "0 0 100 100", "aria-hidden": "true" });

/** @type {Map<string, HTMLButtonElement>} Row by row from the top. */
export const cells = new Map();
for (let row = 0; row < 6; row++) {
  for (let column = 0; column < 6; column++) {
    const block = 2 * Math.floor(row / 3) + Math.floor(column / 3);
    const name = `${block + 1}/${3 * (row % 3) + (column % 3) + 1}`;
    const cell = html("button", { class: "cell", "data-name": name, tabindex: name === "1/5" ? 0 : -1 });
    cell.append(html("span", { class: "stone" }), html("span", { class: "mark" }));
    cells.set(name, blocks[block].appendChild(cell));
  }
}

export const twists = new Map(
  Object.entries(ARROWS).map(([name, [x, y]], place) => {
    const edge = Math.floor(place / 2);
    const transform = `rotate(${90 * edge})${name[1] === "L" ? " scale(-1 1)" : ""}`;
    const arrow = svg(
      "svg",
      { viewBox: "-5 -5 10 10" },
      svg("path", { d: "M-9.5,1.8Q0,-3.6 9.5,1.8m-1.3,-2.8L9.5,1.8l-3.1,.3", transform }),
    );
    const button = html(
      "button",
      { class: edge % 2 ? "twist upright" : "twist", "data-name": name },
      arrow,
      html("span", { class: "mark" }),
    );
    return [name, placedAt(button, x, y)];
  }),
);

const numbers = blocks.map((_, block) =>
  placedAt(
    html("span", { class: "number", "aria-hidden": "true" }, `${block + 1}`),
    block % 2 ? 92 : 8,
    block < 2 ? 8 : 92,
  ),
);
board.append(html("div", { class: "tray" }, ...blocks), fives, ...twists.values(), ...numbers);

/** @type {Frame | null} */
let shown = null;
/** @type {Frame[]} Ends with the frame to be shown. */
let goal = [];
/** @type {Promise<void> | null} */
let motion = null;

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {number} x
 * @param {number} y
 */
function placedAt(element, x, y) {
  Object.assign(element.style, { left: `${x}%`, top: `${y}%` });
  return element;
}

/**
 * Shows the last of the frames, by playing the moves to it if the board shows one just before.
 * @param {Frame[]} frames
 */
export function showLine(frames) {
  goal = frames;
  return (motion ??= moveToGoal().finally(() => (motion = null)));
}

/** Resolves when the board is at rest. */
export async function atRest() {
  await motion;
}

async function moveToGoal() {
  await null; // Of several goals in a row, only the last counts.
  for (;;) {
    if (!isAnimated(goal)) return draw(goal[goal.length - 1]);
    await play(goal[goal.findIndex(isShown) + 1]);
  }
}

/** @param {Frame} frame */
function isShown(frame) {
  return frame.position === shown?.position;
}

/**
 * Whether the board would play moves to reach the last of the frames.
 * @param {Frame[]} frames
 */
export function isAnimated(frames) {
  return frames.slice(-1 - MOST_MOVES_ANIMATED, -1).some(isShown);
}

/** @param {Frame} next */
async function play(next) {
  const [cell, twist] = (next.move ?? "").split(" ");
  if (!cells.get(cell)?.classList.contains("placed")) {
    putStone(cell, other(next.side));
    if (twist && !matchMedia("(prefers-reduced-motion: reduce)").matches) await pause(BEFORE_TWIST);
  }
  turn(twist);
  await Promise.allSettled(blocks.flatMap((block) => block.getAnimations()).map((turning) => turning.finished));
  draw(next);
}

/**
 * Puts down the one stone that is not yet part of the frame, or takes it back.
 * @param {string | null} name
 * @param {Side} side
 */
export function putStone(name, side) {
  for (const [cellName, cell] of cells) {
    const stone = cellName === name ? side : shown?.stones[cellName];
    if (stone) cell.dataset.stone = stone;
    else delete cell.dataset.stone;
    cell.classList.toggle("placed", cellName === name);
    cell.classList.toggle("last", !name && cellName === shown?.lastStone);
  }
  for (const [twist, arrow] of twists) arrow.classList.toggle("last", !name && shown?.move?.split(" ")[1] === twist);
}

/**
 * Turns one block, and any other back.
 * @param {string} [twist]
 */
export function turn(twist) {
  blocks.forEach((block, index) => {
    const degrees = twist?.[0] !== `${index + 1}` ? 0 : twist[1] === "R" ? 90 : -90;
    block.style.setProperty("--turn", `${degrees}deg`);
  });
  for (const [name, arrow] of twists) arrow.classList.toggle("previewed", name === twist);
}

/** @param {Frame} frame */
function draw(frame) {
  if (frame.position === shown?.position && frame.move === shown.move) return;
  shown = frame;
  for (const block of blocks) block.classList.add("still");
  turn();
  putStone(null, frame.side);
  for (const [name, cell] of cells) cell.classList.toggle("five", frame.fives.flat().includes(name));
  // Measuring also makes the blocks stand straight before they may move again.
  const whole = board.getBoundingClientRect();
  fives.replaceChildren(
    ...frame.fives.map((five) => {
      const [[x1, y1], [x2, y2]] = [five[0], five[4]].map((name) => {
        const { x, y, width } = cells.get(name)?.getBoundingClientRect() ?? whole;
        return [x - whole.x, y - whole.y].map((offset) => (100 * (offset + width / 2)) / whole.width);
      });
      return svg("line", { x1, y1, x2, y2, pathLength: 1 });
    }),
  );
  for (const block of blocks) block.classList.remove("still");
  board.dataset.mover = frame.side;
  board.dataset.position = frame.position;
  find(document, "#last-move", HTMLElement).textContent =
    frame.move && `${SIDE_NAMES[other(frame.side)]} played ${frame.move}.`;
}
