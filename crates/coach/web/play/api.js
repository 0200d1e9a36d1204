// Calls to the program, which has all the rules. See crates/coach/src/answers for the other side.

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

/**
 * @param {string} path
 * @param {BodyInit} body
 * @returns {Promise<any>}
 */
export async function post(path, body) {
  const response = await fetch(path, { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @param {string} name
 * @param {unknown} details
 */
export function call(name, details = {}) {
  return post("call", JSON.stringify({ [name]: details }));
}

/**
 * A line of play as the program reads it.
 * @param {Frame[]} frames
 */
export function written([start, ...rest]) {
  return { start: start.position, moves: rest.map((frame) => frame.move) };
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
 * Asks for slow work until it is done.
 * @param {object} question
 * @param {() => boolean} isWanted
 * @param {(soFar: any) => void} [onProgress]
 * @returns {Promise<any>} The answer, or null if it is no longer wanted.
 */
export async function ask(question, isWanted, onProgress) {
  for (let fresh = true; isWanted(); fresh = false) {
    const { isDone, answer } = await call("ask", { question, fresh });
    if (!isWanted()) break;
    if (isDone) return answer;
    if (answer !== null) onProgress?.(answer);
    await pause(ASKING_INTERVAL);
  }
  return null;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * What this tab has kept for a reload.
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  return JSON.parse(sessionStorage.getItem(location.pathname + key) ?? "null") ?? otherwise;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  sessionStorage.setItem(location.pathname + key, JSON.stringify(value));
}
