// A game in a link, as in `count=2&white=Ann&blackLevel=3&moves=381R-243L`. `position` gives its start.

import { damagedLink, packPosition, unpackPosition } from "./address.js";
import { call } from "./api.js";
import { reasonOf } from "./notices.js";
import { SIDES, isStockName, opponents, withStockNames } from "./players.js";
/** @import {Frame, Players} from "./api.js" */
/** @import {Fields} from "./address.js" */

const KEYS = { w: "white", b: "black" };
const NAME_LIMIT = 24;
const USUAL_START = "....../....../....../....../....../...... w";

/**
 * The count comes first and the moves last, so that a link which is cut short can be told.
 * @param {Frame[]} frames
 * @param {Players | null} players
 * @param {Fields} others
 * @returns {Fields}
 */
export function gameFields([start, ...rest], players, others) {
  /** @type {Fields} */
  const fields = { count: rest.length, ...others };
  for (const side of SIDES) {
    const { name = "", opponent = null } = players?.[side] ?? {};
    fields[`${KEYS[side]}Level`] = opponent === null ? null : opponents.list[opponent].key;
    fields[KEYS[side]] = isStockName(name) ? null : name;
  }
  fields.position = start.position === USUAL_START ? null : packPosition(start.position);
  fields.moves = rest.map(({ move }) => move?.replaceAll(/[/ ]/g, "")).join("-");
  return fields;
}

/**
 * @param {URLSearchParams} link
 * @returns {Promise<Frame[]>}
 */
export async function framesOf(link) {
  const packed = link.get("moves")?.split("-") ?? [];
  const count = link.get("count") ?? String(packed.length);
  if (count !== String(packed.length)) throw damagedLink(`it has ${packed.length} of its ${count} moves`);
  if (!["count", "position", "moves"].some((key) => link.has(key)) && !playersOf(link))
    throw damagedLink("it names no game and no position");
  const strange = packed.find((move) => !/^\d\d(\d[LR])?$/i.test(move));
  if (strange !== undefined) throw damagedLink(`"${strange}" is no move`);
  const moves = packed.map((move) => move.replace(/^(\d)(\d)/, "$1/$2 "));
  try {
    return await call("frames", { start: unpackPosition(link.get("position") ?? USUAL_START), moves });
  } catch (error) {
    throw damagedLink(reasonOf(error));
  }
}

/**
 * @param {URLSearchParams} link
 * @returns {Players | null} Null if it names none.
 */
export function playersOf(link) {
  const [w, b] = SIDES.map((side) => {
    const level = link
      .get(`${KEYS[side]}Level`)
      ?.toLowerCase()
      .replace(/^best$/, "10");
    const opponent = level === undefined ? null : opponents.list.findIndex(({ key }) => key === level);
    if (opponent === -1) throw damagedLink(`there is no level "${level}"`);
    return { name: [...(link.get(KEYS[side])?.trim() ?? "")].slice(0, NAME_LIMIT).join(""), opponent };
  });
  return [w, b].some(({ name, opponent }) => name || opponent !== null) ? withStockNames({ w, b }) : null;
}
