// Every game that has been played on this page, each under a key of its own in the browser's store.

import { pairing } from "./players.js";
import { isRefused, load, remove, save, savedKeys } from "./store.js";
/** @import {Game} from "./game.js" */

/**
 * @typedef {object} Entry
 * @property {number} started In milliseconds since 1970.
 * @property {string} players
 * @property {number} moveCount
 * @property {string | null} result
 * @property {string} transcript
 */

/** @param {number} started */
const keyOf = (started) => `game ${started}`;

/**
 * @param {Game} game
 * @param {string} transcript
 */
export function archive({ started, players, frames, result }, transcript) {
  if (frames.length === 1 && !load(keyOf(started), null)) return;
  save(keyOf(started), { started, players: pairing(players), moveCount: frames.length - 1, result, transcript });
}

/** @param {Game} game */
export function isArchived({ started }) {
  return !isRefused(keyOf(started));
}

/** @returns {Entry[]} The newest first. */
export function archivedGames() {
  const entries = savedKeys("game ").map((key) => /** @type {Entry} */ (load(key, {})));
  const isWhole = (/** @type {Entry} */ { started, moveCount, transcript }) =>
    Number.isInteger(started) && Number.isInteger(moveCount) && typeof transcript === "string";
  return entries.filter(isWhole).sort((a, b) => b.started - a.started);
}

/** @param {Entry} entry */
export function forget({ started }) {
  remove(keyOf(started));
}
