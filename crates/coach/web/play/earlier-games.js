// The dialog that lists the games before this one.

import { counted, find, html } from "../dom.js";
import { archivedGames, forget } from "./archive.js";
import { game } from "./game.js";
import { openContents } from "./open.js";
import { button, offerFile, part } from "./page.js";
import { capitalised } from "./words.js";
/** @import {Entry} from "./archive.js" */

const dialog = find(document, "#earlier-dialog", HTMLDialogElement);

function listGames() {
  const entries = archivedGames().filter(({ started }) => started !== game.started);
  part("earlier-list").replaceChildren(...entries.map(listGame));
  part("no-earlier").hidden = entries.length > 0;
}

/** @param {Entry} entry */
function listGame(entry) {
  const { started, players, moveCount, result, transcript } = entry;
  const time = new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const [open, download, discard] = ["Open", "Output.txt", "Delete"].map((name) => html("button", {}, name));
  open.onclick = () => {
    dialog.close();
    return openContents(transcript, {});
  };
  download.onclick = () => offerFile("Output.txt", transcript);
  discard.onclick = () => {
    if (!confirm(`Delete the game ${players} of ${time}?`)) return;
    forget(entry);
    listGames();
  };
  const facts = `${time}, ${counted(moveCount, "move")}. ${capitalised(String(result ?? "unfinished."))}`;
  const buttons = html("div", { class: "buttons" }, open, download, discard);
  return html("li", { class: "card" }, html("h3", {}, players), html("p", { class: "note" }, facts), buttons);
}

button("earlier-games").onclick = () => {
  listGames();
  dialog.showModal();
};
