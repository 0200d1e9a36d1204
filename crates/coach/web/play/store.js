// What the browser keeps: for good, or for a reload of this tab. The page works on without either.

import { find } from "../dom.js";

/** Two sites on one host keep apart. */
const FOLDER = new URL("./", location.href).pathname;
/** The program's folder is its secret, which is new each time and must not be left behind. */
const PREFIX = `pentago ${FOLDER.replace(/^\/[0-9a-f]{32}\//, "")} `;

/** The key of the game that is being played, which only the static site stores. */
export const CURRENT_GAME = "current game";

/** @type {Set<string>} The keys whose latest values were refused. */
const refused = new Set();

/** @param {string} key */
export function isRefused(key) {
  return refused.has(key);
}

/**
 * @param {string} key
 * @param {() => void} write
 * @returns {boolean} Whether it was written.
 */
function attempt(key, write) {
  const banner = find(document, "#unstored", HTMLElement);
  try {
    write();
    refused.delete(key);
  } catch (error) {
    refused.add(key);
    banner.textContent =
      error instanceof DOMException && error.name === "QuotaExceededError"
        ? "This browser's store is full, so your latest moves and answers are not kept. Delete some earlier games, or use Save."
        : "This browser blocks the page's store, so games and answers are not kept. Use Save or Copy link to keep a game.";
  }
  banner.hidden = refused.size === 0;
  return !refused.has(key);
}

/**
 * @template T
 * @param {() => T | null} read Fails if the store is blocked, or if a value is damaged.
 * @param {T} otherwise
 */
function readOr(read, otherwise) {
  try {
    return read() ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @returns {string | null}
 */
export function loadText(key) {
  return readOr(() => localStorage.getItem(PREFIX + key), null);
}

/**
 * @param {string} key
 * @param {string} text
 */
export function saveText(key, text) {
  return attempt(key, () => localStorage.setItem(PREFIX + key, text));
}

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function load(key, otherwise) {
  return readOr(() => JSON.parse(loadText(key) ?? "null"), otherwise);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  return saveText(key, JSON.stringify(value));
}

/** @param {string} key */
export function remove(key) {
  attempt(key, () => localStorage.removeItem(PREFIX + key));
}

/** @param {string} start Of the keys to find. */
export function savedKeys(start) {
  const keys = readOr(() => Object.keys(localStorage), []);
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}

/**
 * What this tab has kept for a reload.
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  return readOr(() => JSON.parse(sessionStorage.getItem(FOLDER + key) ?? "null"), otherwise);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  attempt(key, () => sessionStorage.setItem(FOLDER + key, JSON.stringify(value)));
}
