// The board, as every page draws it.

import { svg } from "./dom.js";

const CELL = 30;
const BLOCK = 3 * CELL + 8;
const BLOCK_GAP = 4;
/** Room around the blocks for their numbers and a twist's arrow. */
const RIM = 20;
const BOARD_SIZE = 2 * (RIM + BLOCK) + BLOCK_GAP;

/** @typedef {{block: number, row: number, column: number}} Place Each counts from 0. */

/**
 * @param {number} block
 * @returns {[number, number]}
 */
function blockCorner(block) {
  const step = BLOCK + BLOCK_GAP;
  return [RIM + step * (block % 2), RIM + step * Math.floor(block / 2)];
}

/**
 * @param {Place} place
 * @returns {{cx: number, cy: number}}
 */
function cellCentre({ block, row, column }) {
  const [x, y] = blockCorner(block);
  return { cx: x + BLOCK / 2 + CELL * (column - 1), cy: y + BLOCK / 2 + CELL * (row - 1) };
}

/**
 * Reads `3/8 1R`, `3/8` or `1R`.
 * @param {string} move
 * @returns {{stone: Place | null, twist: {block: number, isRight: boolean} | null}} The stone is
 *   where the twist has left it.
 */
function readMove(move) {
  const [cell, turn] = [/(\d)\/(\d)/.exec(move), /(\d)([LR])/.exec(move)];
  const twist = turn && { block: Number(turn[1]) - 1, isRight: turn[2] === "R" };
  if (!cell) return { stone: null, twist };
  const [block, offset] = [Number(cell[1]) - 1, Number(cell[2]) - 1];
  let [row, column] = [Math.floor(offset / 3), offset % 3];
  if (twist?.block === block) [row, column] = twist.isRight ? [column, 2 - row] : [2 - column, row];
  return { stone: { block, row, column }, twist };
}

/**
 * An arrow round the outer corner of a block.
 * @param {{block: number, isRight: boolean}} twist
 * @returns {SVGElement}
 */
function twistArrow({ block, isRight }) {
  const middle = BOARD_SIZE / 2;
  const turn = `rotate(${[0, 90, 270, 180][block]} ${middle} ${middle})`;
  const mirror = isRight ? "" : " matrix(0 1 1 0 0 0)";
  const d = "M10,56V36Q10,10 36,10H56m-8,-6l8,6l-8,6";
  return svg("path", { class: "twist", d, transform: turn + mirror });
}

/**
 * @param {string} position Rows from the top, joined by `/`.
 * @param {string} lastMove The move that led here, or "".
 * @returns {SVGElement}
 */
export function drawBoard(position, lastMove) {
  const rows = position.slice(0, 41).split("/");
  const board = svg("svg", { class: "board", viewBox: `0 0 ${BOARD_SIZE} ${BOARD_SIZE}`, role: "img" });
  /** @type {Record<string, string[]>} */
  const cells = { w: [], b: [], ".": [] };
  for (let block = 0; block < 4; block++) {
    const [x, y] = blockCorner(block);
    const number = { x: x + BLOCK / 2, y: block < 2 ? y - 6 : y + BLOCK + 15 };
    board.append(svg("rect", { x, y, width: BLOCK, height: BLOCK, rx: 9 }), svg("text", number, `${block + 1}`));
    for (let offset = 0; offset < 9; offset++) {
      const [row, column] = [Math.floor(offset / 3), offset % 3];
      const stone = rows[3 * Math.floor(block / 2) + row][3 * (block % 2) + column];
      const look = stone === "." ? { class: "empty", r: 3 } : { class: stone, r: 12 };
      board.append(svg("circle", { ...cellCentre({ block, row, column }), ...look }));
      cells[stone].push(`${block + 1}/${offset + 1}`);
    }
  }
  const { stone, twist } = readMove(lastMove);
  if (stone) board.append(svg("circle", { ...cellCentre(stone), class: "last", r: 4.5 }));
  if (twist) board.append(twistArrow(twist));
  const [white, black] = [cells.w, cells.b].map((list) => list.join(", ") || "none");
  board.setAttribute("aria-label", `White stones: ${white}. Black stones: ${black}.`);
  return board;
}
