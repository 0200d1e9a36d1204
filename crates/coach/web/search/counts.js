// The assignment's table: the nodes of the whole tree at each depth, with and without cutoffs.

import { html } from "../dom.js";
import { ask } from "../play/api.js";

const DEPTHS = [1, 2, 3, 4];
const COLUMNS = ["Plies", "Expanded", "Visited", "Leaves"];
/** One more ply can multiply the nodes by 288, so after this many it waits to be asked for. */
const MOST_NODES_BEFORE = 1_000_000;

/**
 * @param {HTMLElement} place
 * @param {string} position
 * @param {string[]} engines
 * @param {() => boolean} isWanted
 */
export async function showCounts(place, position, engines, isWanted) {
  /**
   * The row that the reader has asked for. One is counted at a time.
   * @type {HTMLElement | null}
   */
  let running = null;

  /** @type {(row: HTMLElement, ...contents: (Node | string)[]) => void} */
  const say = (row, ...contents) => row.replaceChildren(row.children[0], html("td", { colspan: 3, class: "note" }, ...contents));
  /** @type {(label: string, onclick: () => unknown) => HTMLElement} */
  const button = (label, onclick) => Object.assign(html("button", { class: "link" }, label), { onclick });

  /**
   * @param {HTMLElement} row
   * @param {string} engine
   * @param {number} plies
   * @returns {Promise<number>} The nodes visited, or infinity if the count was given up.
   */
  async function count(row, engine, plies) {
    const patient = running === row;
    const question = { search: { count: { position, engine, plies, patient } } };
    /** @type {number[] | null} */
    const counts = await ask(question, () => isWanted() && (!patient || running === row));
    if (counts) row.replaceChildren(row.children[0], ...counts.map((number) => html("td", {}, number.toLocaleString("en"))));
    return counts?.[1] ?? Infinity;
  }

  /** @type {(row: HTMLElement, engine: string, plies: number) => void} */
  const offer = (row, engine, plies) =>
    say(row, "This may take minutes. ", button("Count", async () => {
      running = row;
      say(row, "Counting… ", button("Stop", () => (running = null)));
      row.querySelector("button")?.focus();
      if ((await count(row, engine, plies)) === Infinity) offer(row, engine, plies);
    }));

  const rows = engines.map(() => DEPTHS.map((plies) => html("tr", {}, html("th", { scope: "row" }, String(plies)))));
  const tables = engines.map((engine, index) => {
    const head = html("tr", {}, ...COLUMNS.map((name) => html("th", { scope: "col" }, name)));
    return html("table", {}, html("caption", {}, engine), html("thead", {}, head), html("tbody", {}, ...rows[index]));
  });
  const explanation =
    "Here every move is searched, from the same position. A node is visited each time that the search " +
    "reaches it, the root included. It is expanded if its moves are generated, and is a leaf if it is scored.";
  place.replaceChildren(html("h2", {}, "Nodes of the whole tree"), html("p", { class: "note" }, explanation), html("div", { class: "tables" }, ...tables));
  for (const row of rows.flat()) say(row, "…");

  const offers = [];
  for (const [index, engine] of engines.entries()) {
    let visited = 0;
    for (const plies of DEPTHS) {
      const row = rows[index][plies - 1];
      visited = visited <= MOST_NODES_BEFORE ? await count(row, engine, plies) : Infinity;
      if (visited === Infinity) offers.push(() => offer(row, engine, plies));
    }
  }
  for (const make of offers) make();
}
