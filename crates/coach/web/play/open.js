// The dialog that opens a file, a pasted text or a pasted link.

import { find } from "../dom.js";
import { currentView, openView } from "./address.js";
import { reasonOf } from "./notices.js";
import { field, write } from "./page.js";
import { takeUp } from "./study.js";
import { upload } from "./transport.js";
import { capitalised } from "./words.js";

const dialog = find(document, "#open-dialog", HTMLDialogElement);
const form = find(dialog, "form", HTMLFormElement);

/**
 * Shows a game or a position in analysis or review.
 * @param {Blob | string} contents
 * @param {Record<string, string>} choices Those that are empty are left open.
 */
export async function openContents(contents, choices) {
  const query = new URLSearchParams(Object.entries(choices).filter(([, value]) => value));
  takeUp(await upload(contents, String(query)));
  openView(currentView() === "review" ? "review" : "analysis");
}

for (const opener of document.querySelectorAll("button.open")) {
  opener.addEventListener("click", () => {
    form.reset();
    write("open-problem", "");
    dialog.showModal();
  });
}

// Of a file and a text, the later one counts.
field(form, "file").onchange = () => (field(form, "text").value = "");
field(form, "text").oninput = () => (field(form, "file").value = "");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [text, game, first] = ["text", "game", "first"].map((name) => field(form, name).value);
  // A link to another copy of this page is followed here.
  const link = /^https?:\S*?#(\S+)$/.exec(text.trim());
  try {
    if (link) openView(link[1]);
    else await openContents(field(form, "file").files?.[0] ?? text, { game, first });
    dialog.close();
    scrollTo(0, 0);
  } catch (error) {
    write("open-problem", capitalised(reasonOf(error)));
  }
});
