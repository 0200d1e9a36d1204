// Who can play, and what they are called.

import { call } from "./api.js";
import { other } from "./words.js";
/** @import {Players} from "./api.js" */

export const SIDES = /** @type {const} */ (["w", "b"]);

/** @type {{list: {key: string, name: string, description: string, spec: string}[], usual: number}} */
export const opponents = await call("opponents");

/**
 * Whether nobody chose a name. Such names are given anew, to fit the players.
 * @param {string} name
 */
export function isStockName(name) {
  return /^((Human|AI)( [12])?|White|Black|)$/.test(name);
}

/**
 * Names the players that have no name.
 * @param {Players} players
 * @returns {Players}
 */
export function withStockNames(players) {
  const [w, b] = SIDES.map((side, index) => {
    const { name, opponent } = players[side];
    const number = (opponent === null) === (players[other(side)].opponent === null) ? ` ${index + 1}` : "";
    return { name: name || (opponent === null ? "Human" : "AI") + number, opponent };
  });
  return { w, b };
}

/**
 * @param {Players} players
 * @returns {string} Such as "Ann – AI (Level 3)".
 */
export function pairing(players) {
  const withLevel = (/** @type {Players["w"]} */ { name, opponent }) =>
    opponent === null ? name : `${name} (${opponents.list[opponent].name})`;
  return `${withLevel(players.w)} – ${withLevel(players.b)}`;
}
