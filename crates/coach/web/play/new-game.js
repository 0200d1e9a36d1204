// The dialog that says who plays a new game, from the empty board or after some moves.

import { find, html } from "../dom.js";
import { written } from "./api.js";
import { command, game, opponents } from "./game.js";
import { button, field, openView, part, write } from "./page.js";
import { other } from "./words.js";
/** @import {Frame, Players, Side} from "./api.js" */

const SIDES = /** @type {const} */ (["w", "b"]);
/** Names that nobody chose. They are given anew, to fit the players. */
const STOCK_NAME = /^((Human|AI)( [12])?|White|Black)$/;

const dialog = find(document, "#new-game-dialog", HTMLDialogElement);
const form = find(dialog, "form", HTMLFormElement);
/** @type {Frame[] | null} */
let earlierFrames = null;

/**
 * @param {Players} players Those to propose.
 * @param {Frame[] | null} frames
 */
export function proposeGame(players, frames) {
  earlierFrames = frames;
  write("new-game-title", frames ? "Play from here" : "New game");
  part("first").hidden = frames !== null;
  fill(players);
  dialog.showModal();
}

/** @param {Players} players */
function fill(players) {
  for (const side of SIDES) {
    const { name, opponent } = players[side];
    field(form, side).value = String(opponent ?? "");
    Object.assign(field(form, `${side}-name`), { value: STOCK_NAME.test(name) ? "" : name, hidden: opponent !== null });
  }
}

/** @returns {Players} */
function chosenPlayers() {
  const isPerson = (/** @type {Side} */ side) => field(form, side).value === "";
  const [w, b] = SIDES.map((side, index) => {
    const number = isPerson(side) === isPerson(other(side)) ? ` ${index + 1}` : "";
    if (!isPerson(side)) return { name: `AI${number}`, opponent: Number(field(form, side).value) };
    return { name: field(form, `${side}-name`).value.trim() || `Human${number}`, opponent: null };
  });
  return { w, b };
}

for (const side of SIDES) {
  const engines = opponents.list.map(({ name, description }, value) =>
    html("option", { value }, `${name}: ${description}`),
  );
  field(form, side).append(
    html("option", { value: "" }, "A person"),
    html("optgroup", { label: "The AI" }, ...engines),
  );
  field(form, side).onchange = () => fill(chosenPlayers());
}
button("new-game").onclick = () => proposeGame(game.players, null);
button("swap").onclick = () => {
  const { w, b } = chosenPlayers();
  fill({ w: b, b: w });
};
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  dialog.close();
  const moves = earlierFrames ? written(earlierFrames) : { start: `start ${field(form, "first").value}`, moves: [] };
  await command("newGame", { game: moves, ...chosenPlayers() });
  openView("play");
});
