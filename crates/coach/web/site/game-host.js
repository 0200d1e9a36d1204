// Holds the game in the browser's store, where every tab finds it, and has its searches made.
// One worker answers calls, so that another can search meanwhile.

import { complain, reasonOf } from "../play/notices.js";
import { CURRENT_GAME, loadText, saveText } from "../play/store.js";
import { Runner } from "./runner.js";
/** @import {Game} from "../play/game.js" */

/** The least time between the moves of two engines. */
const WATCHING_DELAY = 1000;

const [caller, searcher] = [new Runner(), new Runner()];
/** @type {string | null} The game, which only the engine reads. It goes on here if the store refuses it. */
let stored = null;
/** @type {string | null} What the store held when this tab last looked. */
let seen = null;
/** @type {{of: string | null, failure?: string} | null} The search that was last begun. */
let search = null;
/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/**
 * Makes changes one after another, each to the latest game of any tab.
 * @template T
 * @param {() => T | Promise<T>} change
 */
function inTurn(change) {
  const result = lastChange.then(() => {
    const latest = loadText(CURRENT_GAME);
    if (latest !== seen) stored = seen = latest;
    return change();
  });
  lastChange = result.catch(() => {});
  return result;
}

/** @param {string} next */
function store(next) {
  if (next !== stored && saveText(CURRENT_GAME, next)) seen = next;
  stored = next;
}

/** @param {object} call */
async function answer(call) {
  const moment = { seed: Math.floor(1e6 * Math.random()), time: Date.now() };
  const reply = await caller.run({ call: { stored, moment } }, JSON.stringify(call));
  store(reply.stored);
  return reply.answer;
}

/**
 * @param {string} name
 * @param {unknown} details
 */
export function callGame(name, details) {
  return inTurn(async () => {
    const reply = await answer({ [name]: details }).catch((error) => {
      const reason = reasonOf(error);
      if (!reason.startsWith("the stored game")) throw error;
      complain(`${reason}. A new game has begun, and Earlier games may still have the old one.`, Infinity);
      stored = null;
      return answer({ [name]: details });
    });
    if (name === "pause") search = null;
    return reply.revision ? keepSearching(reply) : reply;
  });
}

/**
 * Begins the search that the game waits for, and ends any other.
 * @param {Game} game
 * @returns {Game}
 */
function keepSearching(game) {
  if (search?.of !== stored) {
    if (searcher.isBusy) searcher.stop();
    search = null;
    if (game.isThinking) makeSearch(Object.values(game.players).every((player) => player.opponent !== null));
  }
  return search?.failure ? { ...game, isThinking: false, trouble: search.failure } : game;
}

/** @param {boolean} isWatched */
async function makeSearch(isWatched) {
  /** @type {NonNullable<typeof search>} */
  const mine = (search = { of: stored });
  const delay = new Promise((resolve) => setTimeout(resolve, isWatched ? WATCHING_DELAY : 0));
  try {
    const [next] = await Promise.all([searcher.run({ search: { stored } }, ""), delay]);
    await inTurn(() => search === mine && stored === mine.of && store(next));
  } catch (error) {
    mine.failure = reasonOf(error);
  }
}
