// Calls to the engine, which has all the rules. See crates/coach/src/answers for the other side.

import { send } from "./transport.js";

/** @typedef {"w" | "b"} Side */

/**
 * @typedef {object} Frame A position, and the move that led to it.
 * @property {string} position
 * @property {Side} side To move.
 * @property {Record<string, Side>} stones By cell.
 * @property {string | null} move
 * @property {string | null} lastStone Where the twist has left the stone of that move.
 * @property {string[][]} fives The cells of each five in a row.
 * @property {string[]} winningCells A stone on these ends the game, with no twist.
 * @property {Side | "tie" | null} outcome
 */

/** @typedef {Record<Side, {name: string, opponent: number | null}>} Players A person is no opponent. */

/**
 * @typedef {object} Rating Proved, with a verdict, or else an estimated share of the point.
 * @property {"win" | "tie" | "loss"} [verdict]
 * @property {number} [plies]
 * @property {number} [share]
 */

const ASKING_INTERVAL = 80;

/** @type {string[]} The questions that are being asked, each as often as it is. */
const asked = [];

/**
 * @param {string} name
 * @param {unknown} details
 */
export function call(name, details = {}) {
  return send(name, details);
}

/**
 * A line of play as the program reads it.
 * @param {Frame[]} frames
 */
export function written([start, ...rest]) {
  return { start: start.position, moves: rest.map((frame) => frame.move) };
}

/**
 * Whether a line of play is the start of another, or all of it.
 * @param {Frame[]} frames
 * @param {Frame[]} longer
 */
export function leadsTo(frames, longer) {
  return frames.every(
    ({ position, move }, index) => position === longer[index]?.position && move === longer[index].move,
  );
}

/**
 * @param {Frame} frame
 * @param {string} move
 * @returns {Promise<Frame>}
 */
export async function frameAfter(frame, move) {
  return (await call("frames", { start: frame.position, moves: [move] }))[1];
}

/**
 * Asks for slow work until it is done. The work is ended once it is not wanted.
 * @param {object} question
 * @param {() => boolean} isWanted
 * @param {(soFar: any) => void} [onProgress]
 * @returns {Promise<any>} The answer, or null if it is no longer wanted.
 */
export async function ask(question, isWanted, onProgress) {
  const text = JSON.stringify(question);
  asked.push(text);
  try {
    for (let fresh = true; isWanted(); fresh = false) {
      const { isDone, answer } = await call("ask", { question, fresh });
      if (!isWanted()) break;
      if (isDone) return answer;
      if (answer !== null) onProgress?.(answer);
      await pause(ASKING_INTERVAL);
    }
  } finally {
    asked.splice(asked.indexOf(text), 1);
  }
  if (!asked.includes(text)) await call("cancel", question);
  return null;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
