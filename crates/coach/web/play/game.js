// The game that is being played. It lives behind the transport, and every tab follows it.

import { call, pause } from "./api.js";
import { archive, isArchived } from "./archive.js";
import { announce, complain, reasonOf } from "./notices.js";
import { part } from "./page.js";
import { IS_SERVED } from "./transport.js";
/** @import {Frame, Players, Side} from "./api.js" */

/**
 * @typedef {object} Game
 * @property {number} started It tells one game from another.
 * @property {number} revision
 * @property {string} seed
 * @property {Players} players
 * @property {Frame[]} frames
 * @property {Side | "tie" | null} outcome
 * @property {string | null} result
 * @property {boolean} isThinking
 * @property {boolean} isPaused
 * @property {{words: string, line: Frame[]} | null} hint
 * @property {string | null} trouble
 */

const WHILE_THINKING = 80;
const WHILE_IDLE = 600;

/** @type {Game} */
export let game = await call("game");
/** The game's files are fetched ahead, so that they can be saved after the program has ended. */
export let files = await fetchFiles();
/** @type {(() => unknown)[]} */
const listeners = [];
/** @type {Promise<unknown>} Calls go one at a time, so that no answer overtakes another. */
let lastCall = Promise.resolve();

/** @returns {Promise<{saved: string, transcript: string}>} */
async function fetchFiles() {
  return { saved: await call("save"), transcript: await call("transcript") };
}

/** @param {() => unknown} listener */
export function onGameChange(listener) {
  listeners.push(listener);
}

/**
 * @param {string} name
 * @param {unknown} [details]
 */
export function command(name, details) {
  const done = lastCall.then(async () => {
    const [before, latest] = [game, await call(name, details)];
    if (JSON.stringify(latest) === JSON.stringify(before)) return;
    if (latest.started !== before.started && before.frames.length > 1 && isArchived(before))
      announce("The game before this one is kept under Earlier games.");
    [game, files] = [latest, await fetchFiles()];
    archive(game, files.transcript);
    for (const listener of listeners) listener();
  });
  lastCall = done.catch(() => {});
  return done;
}

/** Keeps up with the engines, and with other tabs. */
export async function followGame() {
  archive(game, files.transcript);
  for (let asked = 0; ; await pause(WHILE_THINKING)) {
    if (!game.isThinking && Date.now() - asked < WHILE_IDLE) continue;
    asked = Date.now();
    const failure = await command("game").catch(reasonOf);
    if (failure && !IS_SERVED) complain(failure);
    part("gone").hidden = !failure || !IS_SERVED;
    part("how-to-resume").hidden = game.outcome !== null || !game.frames.some(hasStones);
  }
}

/** @param {Frame} frame */
function hasStones(frame) {
  return Object.keys(frame.stones).length > 0;
}

/** Changes with every move, and with every new game. */
export function gameVersion() {
  return `${game.started} ${game.revision}`;
}
