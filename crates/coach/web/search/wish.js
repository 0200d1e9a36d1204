// What the Search tab is to show, and its address.

import { damagedLink, packPosition, unpackPosition } from "../play/address.js";

/** @import { Bookmark } from "../trace.js" */

/**
 * @typedef {object} Wish
 * @property {string} show "trace", "pair" or "exercise".
 * @property {string} position As it was typed, which may be a list of moves.
 * @property {string} engine
 * @property {string} seed Digits, as a number of JavaScript's cannot hold every seed.
 * @property {number} depth Of an exercise, as is `width`.
 * @property {number} width
 * @property {Bookmark} bookmark
 */

/** @type {Wish} */
export const EXAMPLE = {
  show: "trace",
  position: "1/5 1L; 2/5 1L",
  engine: "alphabeta:depth=3,width=3,merge=on,order=heuristic",
  seed: "1",
  depth: 3,
  width: 3,
  bookmark: { step: 0, view: "max", leader: 0 },
};

/** @param {string} text */
export function isSeed(text) {
  return /^\d{1,20}$/.test(text) && BigInt(text) < 2n ** 64n;
}

/**
 * @param {URLSearchParams} link
 * @returns {Wish}
 */
export function readWish(link) {
  /** @type {(key: string, otherwise: string | number, isValid: (text: string) => boolean) => string} */
  const read = (key, otherwise, isValid) => {
    const text = link.get(key) ?? String(otherwise);
    if (!isValid(text)) throw damagedLink(`its ${key} cannot be "${text}"`);
    return text;
  };
  /** @type {(key: string, otherwise: number, most: number) => number} */
  const number = (key, otherwise, most) =>
    Number(read(key, otherwise, (text) => /^[1-9]\d*$/.test(text) && Number(text) <= most));
  /** @type {(key: string, words: string[]) => string} */
  const word = (key, words) => read(key, words[0], (text) => words.includes(text));

  const [show, position] = [word("show", ["trace", "pair", "exercise"]), link.get("position")];
  // Homework must not turn into another exercise because the end of its link was lost.
  if (show === "exercise" && !link.has("seed")) throw damagedLink("it names no seed");
  return {
    show,
    position: position === null ? EXAMPLE.position : unpackPosition(position),
    engine: link.get("ai") ?? link.get("engine") ?? EXAMPLE.engine,
    seed: read("seed", EXAMPLE.seed, isSeed),
    depth: number("depth", EXAMPLE.depth, 255),
    width: number("width", EXAMPLE.width, 255),
    bookmark: {
      step: number("step", 1, Infinity) - 1,
      view: word("values", ["max", "mover"]) === "max" ? "max" : "mover",
      leader: number("follow", 1, 2) - 1,
    },
  };
}

/**
 * @param {Wish} wish Its position is written in rows.
 * @returns {Record<string, string | null>}
 */
export function addressOf({ show, position, engine, seed, depth, width, bookmark: { step, view, leader } }) {
  if (show === "exercise") return { show, depth: String(depth), width: String(width), seed };
  return {
    show,
    position: packPosition(position),
    engine,
    seed: seed === EXAMPLE.seed ? null : seed,
    values: view === "max" ? null : view,
    follow: leader ? String(leader + 1) : null,
    step: step ? String(step + 1) : null,
  };
}
