// The dialog that says who plays a new game, from the empty board or after some moves.

import { find, html } from "../dom.js";
import { openView } from "./address.js";
import { written } from "./api.js";
import { isArchived } from "./archive.js";
import { command, game } from "./game.js";
import { focusBoard } from "./move-input.js";
import { button, field, part, write } from "./page.js";
import { SIDES, isStockName, opponents, withStockNames } from "./players.js";
import { IS_SERVED } from "./transport.js";
/** @import {Frame, Players} from "./api.js" */

const dialog = find(document, "#new-game-dialog", HTMLDialogElement);
const form = find(dialog, "form", HTMLFormElement);
/** @type {Frame[] | null} */
let earlierFrames = null;
let onStart = () => {};

/**
 * @param {Players} players Those to propose.
 * @param {Frame[] | null} frames
 * @param {() => void} [whenStarted]
 */
export function proposeGame(players, frames, whenStarted = () => {}) {
  [earlierFrames, onStart] = [frames, whenStarted];
  write("replaced", game.frames.length > 1 ? fateOfGame() : "");
  write("new-game-title", frames ? "Play from here" : "New game");
  part("first").hidden = frames !== null;
  fill(players);
  dialog.showModal();
}

function fateOfGame() {
  const file = IS_SERVED ? " Its transcript stays in its folder, with a number, as in Output-1.txt." : "";
  if (isArchived(game)) return `The present game will be kept under Earlier games.${file}`;
  return `This browser cannot keep the present game, so save it first.${file}`;
}

/** @param {Players} players */
function fill(players) {
  for (const side of SIDES) {
    const { name, opponent } = players[side];
    field(form, side).value = String(opponent ?? "");
    Object.assign(field(form, `${side}-name`), { value: isStockName(name) ? "" : name, hidden: opponent !== null });
  }
}

/** @returns {Players} */
function chosenPlayers() {
  const [w, b] = SIDES.map((side) => {
    const [opponent, name] = [field(form, side).value, field(form, `${side}-name`).value.trim()];
    return opponent === "" ? { name, opponent: null } : { name: "", opponent: Number(opponent) };
  });
  return withStockNames({ w, b });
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
  focusBoard();
  const moves = earlierFrames ? written(earlierFrames) : { start: `start ${field(form, "first").value}`, moves: [] };
  await command("newGame", { game: moves, ...chosenPlayers() });
  onStart();
  openView("play");
});
