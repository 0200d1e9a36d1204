// Sides, results and ratings in words.

/** @import {Rating, Side} from "./api.js" */

export const SIDE_NAMES = { w: "White", b: "Black" };

/** @param {Side} side */
export function other(side) {
  return side === "w" ? "b" : "w";
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} move Such as "3/6 1L". */
export function moveWords(move) {
  const [block, , cell, , twisted, direction] = move;
  const twist = twisted
    ? `, then block ${twisted} turned ${direction === "R" ? "right (clockwise)" : "left (anticlockwise)"}`
    : "";
  return `${move} means a stone in block ${block}, cell ${cell}${twist}. A block's cells count from 1 to 9, row by row.`;
}

/** @param {Side | "tie"} outcome */
export function outcomeWords(outcome) {
  return outcome === "tie" ? "A tie" : `${SIDE_NAMES[outcome]} has won`;
}

/**
 * An estimate never reads as a certainty.
 * @param {number} share
 */
export function percent(share) {
  return Math.min(99, Math.max(1, Math.round(100 * share)));
}

/**
 * @param {Rating} rating
 * @returns {string} Such as "W5", "T" or "55".
 */
export function ratingSign({ verdict, plies, share = 0 }) {
  return verdict ? capitalised(verdict[0]) + (plies ?? "") : String(percent(share));
}

/**
 * @param {Rating} rating
 * @returns {string} Such as "proved win in 5".
 */
export function ratingWords({ verdict, plies, share = 0 }) {
  return verdict ? `proved ${verdict}${plies ? ` in ${plies}` : ""}` : `estimated ${percent(share)}%`;
}

/**
 * @param {Rating} rating
 * @param {Side} side Whose rating it is.
 */
export function standingWords({ verdict, plies, share = 0 }, side) {
  if (!verdict) return `About ${percent(share)}% for ${SIDE_NAMES[side].toLowerCase()}`;
  if (verdict === "tie") return "A tie with best play";
  return `${SIDE_NAMES[verdict === "win" ? side : other(side)]} wins${plies ? ` in ${plies}` : " with best play"}`;
}

/** @param {{isDefence: boolean, plies: number}} key */
export function puzzleTitle({ isDefence, plies }) {
  return isDefence ? "Find the only defence" : `Win in ${plies}`;
}
