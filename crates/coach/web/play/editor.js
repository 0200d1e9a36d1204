// Setting up a position, stone by stone.

import { find } from "../dom.js";
import { openView } from "./address.js";
import { call } from "./api.js";
import { cells } from "./board.js";
import { button, field, present } from "./page.js";
import { keep, recall } from "./store.js";
import { line, study, takeUp } from "./study.js";
/** @import {Side} from "./api.js" */

const form = find(document, "#editor", HTMLFormElement);
/** @type {Record<string, Side>} */
let stones = recall("editor", {});

function rows() {
  return [...cells.keys()]
    .map((name, index) => (index > 0 && index % 6 === 0 ? "/" : "") + (stones[name] ?? "."))
    .join("");
}

function stoneCounts() {
  return ["w", "b"].map((side) => Object.values(stones).filter((stone) => stone === side).length);
}

export function showEditor() {
  keep("editor", stones);
  const [white, black] = stoneCounts();
  return present({
    frames: [
      { position: rows(), side: "w", stones, move: null, lastStone: null, fives: [], winningCells: [], outcome: null },
    ],
    headline: "Set up a position",
    detail: `Each click changes a cell: white, black, empty. Now ${white} white and ${black} black.`,
    onCell(name) {
      const { [name]: stone, ...others } = stones;
      stones = stone === "b" ? others : { ...others, [name]: stone ? "b" : "w" };
      showEditor();
    },
  });
}

button("set-up").onclick = () => {
  const frame = line()[study.at];
  [stones, field(form, "side").value] = [frame.stones, frame.side];
  openView("editor");
};
button("editor-cancel").onclick = () => openView("analysis");
button("editor-clear").onclick = () => {
  stones = {};
  showEditor();
};
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [white, black] = stoneCounts();
  const start = white === black ? `${rows()} ${field(form, "side").value}` : rows();
  takeUp({ players: null, frames: await call("frames", { start, moves: [] }) });
  openView("analysis");
});
